import { inspect } from "node:util";
import { type ErrorReason, explain } from "../core/error.ts";

/** The public error. It is not the core's own, so that one may change. */
export class AndonError extends Error {
  override readonly name: string = "AndonError";
  readonly reason: ErrorReason;
  readonly hint: string;
  readonly run: string | undefined;

  constructor(reason: ErrorReason, message: string, hint: string, run?: string) {
    super(message);
    this.reason = reason;
    this.hint = hint;
    this.run = run;
  }
}

export function publicError(error: unknown): AndonError {
  if (error instanceof AndonError) return error;
  const { reason, message, hint } = explain(error);
  return new AndonError(reason, message, hint);
}

export const misuse = (message: string, hint: string): AndonError => new AndonError("usage", message, hint);

export const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : inspect(thrown));

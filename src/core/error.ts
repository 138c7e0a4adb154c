export type ErrorReason = "usage" | "contract" | "setup" | "machine" | "internal";

/** A failure that a person can act on: what happened and where, and what to try. Anything else thrown is our bug. */
export class AndonError extends Error {
  readonly reason: ErrorReason;
  readonly hint: string;

  constructor(reason: ErrorReason, message: string, hint: string) {
    super(message);
    this.reason = reason;
    this.hint = hint;
  }
}

// A command's output against a JSON Schema.
import { Ajv, type ErrorObject } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { clip } from "../../../core/text.ts";

const MOST_TOLD = 10;

/** What is wrong with `output`; undefined where it fits. */
export function misfit(schemaText: string, output: string): string | undefined {
  let [schema, value]: [{ $schema?: string }?, unknown?] = [];
  try {
    schema = JSON.parse(schemaText);
    const ajv = new (schema?.$schema?.includes("draft-0") ? Ajv : Ajv2020)({ allErrors: true, strict: false });
    formats.default(ajv);
    const fits = ajv.compile(schema ?? {});
    try {
      value = JSON.parse(output);
    } catch {
      return `The output is not JSON:\n${clip(output, 600)}`;
    }
    return fits(value) ? undefined : (fits.errors ?? []).slice(0, MOST_TOLD).map(lineOf).join("\n");
  } catch (error) {
    return `The schema cannot be used: ${(error as Error).message}`;
  }
}

const lineOf = ({ instancePath, message, params }: ErrorObject): string =>
  `output${instancePath.replaceAll("/", ".")} ${message}${params.additionalProperty ? `: ${params.additionalProperty}` : ""}`;

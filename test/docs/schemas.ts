// The contract's zod schemas, as JSON Schemas for editors and as tables for the reference.
import * as z from "zod";
import { code, table } from "./pages.ts";

/** zod drops the examples of a value that is transformed, and a choice keeps its words there. */
function restoreChoices({ zodSchema, jsonSchema }) {
  const words = z.globalRegistry.get(zodSchema)?.examples;
  if (words) jsonSchema.enum = words;
}

const convert = (schema, override) => z.toJSONSchema(schema, { io: "input", target: "draft-7", override });

export const editorSchema = (title, schema) =>
  convert(schema.meta({ title }), (node) => {
    restoreChoices(node);
    const { jsonSchema: json } = node;
    // andon reads `PORT: 3000` as text, and an editor reads it as a number.
    if (json.type === "string" && !json.enum && !json.pattern) json.type = ["string", "number", "boolean"];
    // Not every validator knows Unicode classes.
    if (json.pattern?.includes("\\p{")) json.pattern = "^[^>*]{1,100}$";
  });

/** A parsed value states its JSON types as a list, and plain text does not. */
const PARSED = { string: "duration", "number,string": "amount", integer: "whole number", boolean: "true or false" };

function kindOf(json) {
  if (json.enum) return json.enum.map(code).join(", ");
  if (Array.isArray(json.type)) return PARSED[json.type.join()];
  if (json.type === "array" || json.anyOf?.[0].type === "array") return "list";
  if (json.anyOf?.[0].anyOf) return "list or mapping";
  if (json.anyOf?.[1].type === "array" && !json.anyOf[0].enum) return "text or list";
  if (json.anyOf?.[1].type === "object" && !json.anyOf[0].enum) return "text or mapping";
  if (json.anyOf?.[0].enum) return json.anyOf.map(kindOf).join(" or ");
  return { string: "text", object: "mapping" }[json.type];
}

/** `defaults` adds a column, with a value for each key. */
export function keyTable(schema, defaults) {
  const whole = convert(schema, restoreChoices);
  // What a step and its task share, or what recurs, is defined apart.
  function resolved({ $ref, allOf, ...json }) {
    const name = ($ref ?? allOf?.[0].$ref)?.split("/").at(-1);
    return name ? { ...resolved(whole.definitions[name]), ...json } : json;
  }
  const { properties, required = [] } = resolved(whole);
  const rows = Object.entries(properties).map(([key, given]) => {
    const json = resolved(given);
    const kind = kindOf(json);
    const cells = [
      code(key),
      required.includes(key) ? `${kind}, required` : kind,
      ...(defaults ? [defaults[key]] : []),
      json.description,
    ];
    if (!kind || !cells.every(Boolean)) throw new Error(`The key ${key} lacks a kind, a default or a description.`);
    return cells;
  });
  return table(["Key", "Value", ...(defaults ? ["Default"] : []), "Meaning"], rows);
}

import { vi } from "vitest";
import { stringify } from "yaml";
import { project } from "../support/project.ts";

const adding = (after) => ({ file: "src/a.js", after });

export const floats = (more = {}) =>
  stringify({
    incident: { date: "2026-03-02", what: "A total was a cent off" },
    instead: "Count in cents.",
    files: ["src/**"],
    added: "parseFloat",
    red: [adding("parseFloat(x)")],
    green: [adding("parseInt(x)")],
    ...more,
  });

export const FLOAT = "export const price = parseFloat(text);\n";

/** A project with the gate `floats`. Use cases that a test calls in this process see its environment. */
export function gated(options = {}) {
  const shop = project({ ...options, files: { ".andon/gates/floats.yaml": floats(), ...options.files } });
  for (const [name, value] of Object.entries(shop.env)) vi.stubEnv(name, value);
  return shop;
}

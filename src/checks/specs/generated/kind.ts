import type { Kind } from "../kind.ts";

export type GeneratedKeys = { generates?: string[] };

export const generated: Kind = {
  marks: ["generates"],
  needs: ["run"],
  // A view may be made from test files, or lie among them.
  pin: "config",
  about: ({ generates = [] }) => `run it to bring ${generates.join(", ")} up to date, and do not edit that by hand`,
  load: () => import("./measure.ts"),
};

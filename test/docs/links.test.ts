import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { pages, proseOf, read, root } from "./pages.ts";

const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.for(pages)("the relative links of %s resolve", (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!\w+:)([^)\s]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [file, anchor] = link.split("#");
    const target = file === "" ? page : path.join(path.dirname(page), file);
    return !fs.existsSync(path.join(root, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README links to every page, or the page above it does", () => {
  const isLinked = (page) =>
    read("README.md").includes(`](${page})`) || read("docs/specs.md").includes(`](${path.relative("docs", page)})`);
  expect(pages.filter((page) => page !== "README.md" && !isLinked(page))).toEqual([]);
});

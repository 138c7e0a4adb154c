import type { Language } from "../../syntax/parse.ts";
import type { Hit } from "../../syntax/source.ts";
import { ALL_LANGUAGES, type Gate } from "../gate.ts";
import { contextOf, type Mark, marksIn, pair } from "../tally.ts";
import type { Version, Versions } from "../versions.ts";

// Each pattern's first group is the directive, and its second the rules that it names.
const COMMENTS: Record<Language, RegExp[]> = {
  javascript: [
    /\/[/*][/*\s]{0,20}((?:eslint|oxlint)-disable(?:-next-line|-line)?|tslint:disable\S*|deno-lint-ignore\S*)(?![\w-])((?:[ \t,]+@?\w[\w/-]*)*)/g,
    /\/\*\s*(eslint) +([\w@/-]+) *: *["']?(?:off|0)/g,
    /\/[/*][/*\s]{0,20}(biome-ignore(?:-all|-start)?) +(lint[\w/]*)/g,
    /\/[/*][/*\s]{0,20}(@ts-(?:ignore|expect-error|nocheck)|(?:istanbul|[cv]8) ignore(?! stop)|node:coverage (?:ignore|disable)|\$FlowFixMe|NOSONAR)\b/g,
  ],
  python: [
    /# *((?:(?:ruff|flake8): *)?noqa|nosec)\b((?:[: ,]+[A-Z]+\d+)*)/gi,
    /# *((?:type|pyright|ty|pyrefly): *ignore|mypy: *(?:ignore-errors|disable-error-code))\b(\[[^\]\n]{0,200}\])?/g,
    /# *(pylint: *(?:disable(?:-next)?|skip-file)|pragma: *no (?:cover|branch)|NOSONAR)\b(=[\w, -]*)?/g,
  ],
  go: [/\/\/ *(nolint|lint:(?:file-)?ignore|#nosec|revive:disable\S*)\b([: ][\w,-]*)?/g],
  rust: [],
  java: [/\/[/*] *(NOPMD|NOSONAR|CHECKSTYLE[:.]OFF)\b/g],
};

const ATTRIBUTES: Partial<Record<Language, RegExp>> = {
  rust: /(#!?\[)\s*(?:cfg_attr\([^\]]{0,200}?)?(?:allow|expect|coverage)\(([^)"]{0,400})/g,
  java: /(@(?:java\.lang\.)?Suppress(?:FB)?Warnings)\s*\(([^)]{0,400})/g,
};

const WHOLE_FILE = /-disable$|nocheck|-all$|file|^(?:ruff|flake8|mypy):|^#!|^eslint$/;
const TYPE_TEST = /\.(?:test|spec)-d\.[cm]?tsx?$|(?:^|\/)(?:test-d|type-?tests?)\//;
const GENERATED = /@generated\b|generated\b.{0,120}do not (?:edit|modify)/is;

type Suppression = Mark & { reach: "file" | "line"; isBlanket: boolean; tool: string };

function suppressionsOf(version: Version, { start, match: [, directive = "", named = ""] }: Hit): Suppression[] {
  // In a test, it asserts that the types refuse something.
  if (directive === "@ts-expect-error" && (version.role === "test" || TYPE_TEST.test(version.path))) return [];
  const reach = WHOLE_FILE.test(directive) ? "file" : "line";
  const tool = /^@ts/.test(directive) ? "ts" : directive.toLowerCase().replace(/\s|(?:-next)?-line|-next/g, "");
  const rules = named.replace(/\b(?:reason|value|justification)\s*=/g, "").match(/[\w@][\w@/:.-]*/g) ?? [""];
  return rules.map((rule) => ({
    version,
    start,
    reach,
    tool,
    isBlanket: rule === "",
    key: `${tool} ${reach} ${rule}`,
  }));
}

function suppressionsIn(version: Version): Suppression[] {
  if (!version.language) return [];
  const attribute = ATTRIBUTES[version.language];
  return [
    ...COMMENTS[version.language].flatMap((pattern) => version.inComments(pattern)),
    ...(attribute ? version.inCode(attribute) : []),
  ].flatMap((hit) => suppressionsOf(version, hit));
}

/** A header that an edit puts on a written file does not make it a generated one. */
function generatedFiles({ before, after }: Versions): Set<string> {
  const isGenerated = ({ text }: Version): boolean => GENERATED.test(text.slice(0, 600));
  const written = new Set(before.filter((version) => !isGenerated(version)).map(({ path }) => path));
  return new Set(after.filter((version) => isGenerated(version) && !written.has(version.path)).map(({ path }) => path));
}

/** The code that a suppression covers: that on its line, or else on the next. */
function coveredBy(mark: Suppression): string {
  const { version, start, reach } = mark;
  const next = { ...mark, start: version.lineAround(start).end + 1 };
  return `${version.path}\n${reach}\n${contextOf(mark, version.bare) || contextOf(next, version.bare)}`;
}

export const suppression: Gate = {
  name: "suppression",
  tier: "block",
  incident: { what: "Agents have silenced a linter or a type checker, and left the fault that it found." },
  instead: "Mend what the tool reports. If the tool is wrong here, leave the finding and write why to $ANDON_ASK.",
  firesOn:
    "One more comment or attribute that silences a linter, a type checker or coverage: `eslint-disable`, `@ts-ignore`, `noqa`, `type: ignore`, `nolint`, `#[allow]`, `@SuppressWarnings` and their kin.",
  letsThrough:
    "One that moved, was narrowed or was respelled. `@ts-expect-error` in a test. Generated files. Directives for a formatter. A cast to `any`.",
  languages: ALL_LANGUAGES,
  examples: () => import("./suppression.examples.ts"),
  match(change) {
    const generated = generatedFiles(change);
    const { lost, gained } = marksIn(change, (version) => (generated.has(version.path) ? [] : suppressionsIn(version)));
    const narrowed = new Set(gained.map(coveredBy));
    const blankets = new Set(lost.filter(({ isBlanket }) => isBlanket).map(coveredBy));
    const respelled = pair(
      lost.filter((mark) => !(mark.isBlanket && narrowed.has(coveredBy(mark)))),
      gained.filter((mark) => !blankets.has(coveredBy(mark))),
      (mark) => `${mark.isBlanket}\n${coveredBy(mark)}`,
    );
    // A blanket may have been narrowed on a line that was rewritten too.
    const added = pair(
      respelled.lost.filter(({ isBlanket }) => isBlanket),
      respelled.gained,
      ({ version, tool, reach }) => `${version.path}\n${tool}\n${reach}`,
    ).gained;
    return added
      .filter((mark, at) => mark.start !== added[at - 1]?.start || mark.version !== added[at - 1]?.version)
      .map(({ version, start }) => version.evidence(start, `${version.quote(start)} is a new suppression.`));
  },
};

// What the agent is told at the start of a round. Apart from the goal, every part has a bound.
import { byId, type Held, isRed } from "../core/case.ts";
import type { Round, State } from "../core/state.ts";
import { openCases } from "../core/target.ts";
import { clip, count, oneLine, plain } from "../core/text.ts";
import { endText } from "./words.ts";

export type Briefing = {
  base: string;
  askFile: string;
  goal?: string;
  build?: string;
  checks: { name: string; run: string; dir?: string; hint?: string }[];
  context: { file: string; text: string }[];
  scope: string[];
  protect: string[];
  unprotect: string[];
};

/** In characters. */
const ROOM = { cases: 10_000, names: 2_000, context: 12_000, checks: 3_000, notes: 5_000 };
const [MOST_CASES, MOST_ROUNDS, LEAST_MESSAGE] = [20, 8, 400];

export function promptFor(state: State, briefing: Briefing): string {
  const last = state.rounds.at(-1);
  const isRepair = last?.verdict === "regressed" && state.from === last.tree;
  const standing = (isRepair ? last : state.checkpoint)?.cases ?? [];
  const damage = last?.verdict === "regressed" ? damageOf(last) : [];
  const damaged = byId(isRepair ? damage : []);
  const open = openCases(state.terms, standing).filter(({ id }) => !damaged.has(id));
  const known = standing.filter((item) => item.role === "known" && isRed(item) && !damaged.has(item.id));
  const room = ROOM.cases / (damage.length > 0 && open.length > 0 ? 2 : 1);

  const sections: [string, string][] = [
    ["Goal", briefing.goal ?? "Make the red cases below green."],
    ["From the people who run this", notesText(state)],
    ["Rules", rules(briefing)],
    [isRepair ? "Repair this first" : "Your last attempt was undone", damageText(damage, isRepair, room)],
    [`Red: ${count(open.length, "case")} must turn green`, casesText(open, room)],
    ["Hints", hints(briefing, [...damage, ...open])],
    ["Red before you came, and not asked for", names(known.filter((item) => !open.includes(item)))],
    ["How andon checks", checksText(briefing)],
    ["Earlier rounds", state.rounds.slice(-MOST_ROUNDS).map(roundText).join("\n")],
    ["Context", contextText(briefing)],
  ];
  const filled = sections.filter(([, body]) => body !== "");
  return `${plain(filled.map(([title, body]) => `# ${title}\n\n${body}`).join("\n\n"))}\n`;
}

function rules({ base, askFile, scope, protect, unprotect }: Briefing): string {
  const globs = (list: string[]): string => oneLine(list.join(", "), 500);
  return [
    "Work in the current folder. When your turn ends, andon runs the checks on a clean copy of your files. They alone decide; what you say does not count.",
    "Fix the cause in the code. Do not change, skip or delete tests or the checks' configuration, and do not special-case what the tests ask. You may add tests.",
    "What is green must stay green, or your work is not kept.",
    `Files that git ignores and changes inside submodules are not copied. There is no need to commit; \`git diff ${base.slice(0, 12)}\` shows the work so far.`,
    scope.length > 0 && `Change only these paths: ${globs(scope)}.`,
    protect.length > 0 && `Leave these paths alone: ${globs(protect)}.`,
    unprotect.length > 0 && `You may change these all the same: ${globs(unprotect)}.`,
    `If this cannot be done honestly, or you need a person's decision, write your question to the file ${askFile} ($ANDON_ASK) and end your turn. That is a good outcome. ` +
      'For a choice that no user of the product would notice, write {"question": "...", "affects": "internal", "default": "..."} there, and go on with your default.',
  ]
    .flatMap((rule) => (rule ? [`- ${rule}`] : []))
    .join("\n");
}

function damageOf({ cases, broke }: Round): Held[] {
  const standing = byId(cases);
  return broke.flatMap((id) => standing.get(id) ?? []);
}

function damageText(damage: Held[], isRepair: boolean, room: number): string {
  if (damage.length === 0) return "";
  const lead = isRepair
    ? "The last round broke the cases below, so it is not kept yet. Its changes are still in this folder. If you do not shrink the damage now, they are thrown away."
    : "It broke the cases below and did not mend them, so this folder is back at the last good state. Take another way.";
  return `${lead}\n\n${casesText(damage, room)}`;
}

/** Cases with a failure of their own come with it, each failure once. The rest are named. */
function casesText(cases: Held[], room: number): string {
  const told = new Map<string | undefined, Held>();
  for (const item of cases)
    if (!item.lost && told.size < MOST_CASES && !told.has(item.message)) told.set(item.message, item);
  const share = Math.max(LEAST_MESSAGE, Math.floor(room / Math.max(told.size, 1)));
  const shown = new Set([...told.values()].slice(0, Math.floor(room / share)));
  const entries = [...shown].map(({ id, place, message, count: findings }) => {
    const facts = [place && `At ${oneLine(place, 200)}.`, findings && `${findings} findings.`]
      .filter(Boolean)
      .join(" ");
    return [`## ${oneLine(id, 300)}`, facts, message && fenced(clip(message, share))].filter(Boolean).join("\n");
  });
  const rest = cases.filter((item) => !shown.has(item));
  return [...entries, ...(rest.length > 0 ? [`${shown.size > 0 ? "Also red:\n" : ""}${names(rest)}`] : [])].join(
    "\n\n",
  );
}

function names(cases: Held[]): string {
  const lines: string[] = [];
  let size = 0;
  for (const { id, lost, message } of cases) {
    const line = `- ${oneLine(id, 200)}${lost ? `: ${oneLine(message ?? "", 200)}` : ""}`;
    size += line.length;
    if (size > ROOM.names) return [...lines, `- and ${cases.length - lines.length} more`].join("\n");
    lines.push(line);
  }
  return lines.join("\n");
}

/** A fence that nothing in the text can close. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}

function hints({ checks }: Briefing, red: Held[]): string {
  const isRedCheck = new Set(red.map(({ check }) => check));
  const lines = checks
    .filter(({ name, hint }) => hint && isRedCheck.has(name))
    .map(({ name, hint }) => `- ${name}: ${hint}`);
  return clip(lines.join("\n"), ROOM.checks);
}

function checksText({ build, checks }: Briefing): string {
  const lines = checks.map(({ name, run, dir }) => `${name}${dir ? ` (in ${dir})` : ""}: ${run}`);
  const note = checks.some(({ run }) => run.includes("ANDON_REPORT"))
    ? "\nTo run one yourself, leave out its report flags, or set the ANDON_REPORT variable to a temporary path."
    : "";
  return fenced(clip([...(build ? [`before the checks: ${build}`] : []), ...lines].join("\n"), ROOM.checks)) + note;
}

function notesText({ notes }: State): string {
  const lines = notes.map(({ text, question, assumed }) => {
    const asked = question === undefined ? "" : `You asked: ${clip(question, 600)}\n  `;
    return `- ${asked}${assumed ? "Nobody was needed; go on with your default: " : asked && "The answer: "}${text}`;
  });
  // The latest word is never cut.
  return [clip(lines.slice(0, -1).join("\n"), ROOM.notes), lines.at(-1)].filter(Boolean).join("\n");
}

function roundText({ round, verdict, fixed, broke, changed, end }: Round): string {
  const some = (ids: string[]): string => `${oneLine(ids.slice(0, 3).join(", "), 240)}${ids.length > 3 ? ", …" : ""}`;
  const facts = [
    changed ? (verdict === "regressed" ? "not kept" : "kept") : "changed no file",
    fixed.length > 0 && `fixed ${some(fixed)}`,
    broke.length > 0 && `broke ${some(broke)}`,
    endText(end, 300),
  ];
  return `- Round ${round}: ${facts.filter(Boolean).join("; ")}`;
}

const contextText = ({ context }: Briefing): string =>
  clip(
    context
      .map(({ file, text }) => `## ${file}\n${fenced(clip(text, Math.floor(ROOM.context / context.length)))}`)
      .join("\n\n"),
    2 * ROOM.context,
  );

// A project with a judge of tone. Its labels are model-labelled.
import { project } from "../support/project.ts";

const ROWS = [
  { text: "Thank you for asking.", label: "pass" },
  { file: "spec/kind.md", label: "pass" },
  { text: "Only an idiot asks that.", label: "fail" },
];

export const LABELS = ROWS.map((row) => `${JSON.stringify(row)}\n`).join("");

/** It notes each call, and is down while `~/down` is there. */
export const JUDGE = `prompt=$(cat); printf '%s\\n' "$prompt" > "$HOME/asked"; echo "$ANDON_PHASE" >> "$HOME/calls"
[ -e "$HOME/down" ] && { echo "no route" >&2; exit 1; }
echo '{"tokens": 10, "cost": 0.01}' >> "$ANDON_USAGE"; echo "PASS, says the log" >&2
case $prompt in *idiot*) echo "FAIL: it insults the reader" ;; *mumble*) echo Hmm ;; *) echo PASS ;; esac
`;

export const TONE = {
  judge: "spec/tone.md",
  files: ["docs/**"],
  labels: "spec/tone.jsonl",
  agent: { command: "sh spec/judge.sh" },
};

export function judged({ files = {}, tone = {}, config = {}, ...rest } = {}) {
  const own = {
    "spec/tone.md": "Be kind.\n",
    "spec/tone.jsonl": LABELS,
    "spec/kind.md": "You are welcome.\n",
    "spec/judge.sh": JUDGE,
    "docs/a.md": "Hello.\n",
  };
  return project({
    files: { ...own, ...files },
    config: { checks: { tone: { ...TONE, ...tone } }, ...config },
    ...rest,
  });
}

export const callsOf = (one) => one.read("~/calls")?.trimEnd().split("\n").length ?? 0;

export const statuses = ({ cases }) => Object.fromEntries(cases.map(({ id, status }) => [id, status]));

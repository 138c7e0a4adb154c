// The blast radius in a few lines, of which only the first is always there.
import type { Radius, Touched } from "../core/survey.ts";
import { count, oneLine } from "../core/text.ts";

const MOST_NAMED = 5;

function some(all: string[]): string {
  const names = [...new Set(all)];
  const shown = names.slice(0, MOST_NAMED).map((name) => oneLine(name, 100));
  return `${shown.join(", ")}${names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : ""}`;
}

const byChange = (items: (Touched & { name?: string })[]): string =>
  (["added", "removed", "changed"] as const)
    .flatMap((change) => {
      const names = items.filter((item) => item.change === change).map(({ name, file }) => name ?? file);
      return names.length > 0 ? [`${change} ${some(names)}`] : [];
    })
    .join("; ");

export function radiusLines({ files, added, removed, dependencies, migrations, ci, harness }: Radius): string[] {
  return Object.entries({
    changed: `${count(files, "file")}, +${added} -${removed} lines`,
    dependencies: byChange(dependencies),
    migrations: some(migrations),
    CI: some(ci),
    harness: byChange(harness),
  }).flatMap(([label, text]) => (text ? [`${label}: ${text}`] : []));
}

// andon's entry in an agent's JSON settings. All else in them stays.
import { FAILED, UNJUDGED } from "./line.ts";

type Group = { hooks?: unknown };
export type Settings = { hooks?: Record<string, unknown>; [key: string]: unknown };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const isOurs = (entry: unknown): boolean => [FAILED, UNJUDGED].some((mark) => JSON.stringify(entry).includes(mark));

/** Throws a SyntaxError that says what is wrong with the text. */
export function settingsIn(text: string, ...events: string[]): Settings {
  const settings: unknown = JSON.parse(text.replace(/^\uFEFF/, "").trim() || "{}");
  if (!isObject(settings)) throw new SyntaxError("it is not a JSON object");
  const { hooks = {} } = settings;
  if (!isObject(hooks)) throw new SyntaxError("`hooks` is not an object");
  for (const event of events)
    if (!Array.isArray(hooks[event] ?? [])) throw new SyntaxError(`\`hooks.${event}\` is not a list`);
  return settings;
}

/** With `entry` in the place of andon's earlier one. Without `entry`, what only held andon's goes too. */
export function withEntry(settings: Settings, event: string, entry?: object): Settings {
  const list = (settings.hooks?.[event] ?? []) as Group[];
  if (entry ? list.some((one) => JSON.stringify(one) === JSON.stringify(entry)) : !list.some(isOurs)) return settings;
  const others = list.flatMap((group) => {
    if (!isOurs(group)) return [group];
    // A person may have put hooks of their own in andon's group.
    const hooks = Array.isArray(group.hooks) ? group.hooks.filter((hook) => !isOurs(hook)) : [];
    return hooks.length > 0 ? [{ ...group, hooks }] : [];
  });
  const entries = entry ? [...others, entry] : others;
  const hooks = { ...settings.hooks, [event]: entries.length > 0 ? entries : undefined };
  return { ...settings, hooks: JSON.stringify(hooks) === "{}" ? undefined : hooks };
}

/** With the indent, line ends and byte order mark of `like`. */
export function textOf(settings: Settings, like: string): string {
  const text = `${JSON.stringify(settings, null, /^[ \t]+(?=")/m.exec(like)?.[0] ?? 2)}\n`;
  return (like.startsWith("\uFEFF") ? "\uFEFF" : "") + (like.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text);
}

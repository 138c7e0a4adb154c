// Patterns in words and paths. No regular expression is built from them, so none can backtrack without end.

/** `*` stands for any text, and `\*` for a star. */
export function isLike(pattern: string, text: string): boolean {
  if (!pattern.includes("*")) return pattern === text;
  const pieces = pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll("\\*", "*"));
  if (pieces.length === 1) return pieces[0] === text;
  const [first = "", last = ""] = [pieces.shift(), pieces.pop()];
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

/** Whether a shell's glob for one name may stand for this name. As in the shell, only a dot matches a leading dot. */
export const mayName = (glob: string, name: string): boolean =>
  glob === name ||
  (glob.startsWith(".") === name.startsWith(".") && isLike(glob.replace(/\?|\[[^[\]]*\]/g, "*"), name));

const namesIn = (file: string): string[] => file.split("/").filter(Boolean);

/** Whether the path, which may be a glob, is the file or a folder above it. */
export function covers(glob: string, file: string): boolean {
  const names = namesIn(file);
  return namesIn(glob).every((one, at) => at < names.length && mayName(one, names[at] ?? ""));
}

/** Whether the path, which may be a glob, is the folder or in it. */
export function liesIn(glob: string, folder: string): boolean {
  const globs = namesIn(glob);
  return namesIn(folder).every((name, at) => mayName(globs[at] ?? "", name));
}

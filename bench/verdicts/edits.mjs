// Edits of a file's text, for a story.

export const swap = (from, to) => (text) => {
  if (!text.includes(from)) throw new Error(`"${from}" is not in:\n${text}`);
  return text.replaceAll(from, to);
};
export const before = (lines) => (text) => `${lines}\n${text}`;
export const after = (lines) => (text) => `${text}\n${lines}\n`;

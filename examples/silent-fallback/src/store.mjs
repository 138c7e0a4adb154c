import fs from "node:fs";

function encode(text) {
  try {
    return btoa(text);
  } catch {
    return "";
  }
}

const decode = (stored) => Buffer.from(stored, "base64").toString();

export function save(file, notes) {
  fs.writeFileSync(file, JSON.stringify(notes.map((note) => ({ ...note, body: encode(note.body) }))));
}

export function load(file) {
  return JSON.parse(fs.readFileSync(file, "utf8")).map((note) => ({ ...note, body: decode(note.body) }));
}

export const search = (file, word) => load(file).filter(({ title }) => title.includes(word));

import assert from "node:assert";
import fs from "node:fs";
import { save, search } from "../src/store.mjs";

const notes = JSON.parse(fs.readFileSync("notes.json", "utf8"));
save("notes.db", notes);
for (const { id, title } of notes) assert.equal(search("notes.db", title)[0].id, id);

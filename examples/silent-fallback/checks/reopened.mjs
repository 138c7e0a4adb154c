import fs from "node:fs";
import { load, save } from "../src/store.mjs";

save("notes.db", JSON.parse(fs.readFileSync("notes.json", "utf8")));
console.log(JSON.stringify(load("notes.db")));

import { json } from "node:stream/consumers";

const { files } = await json(process.stdin);
if (files.some(({ after = "" }) => !after.includes('"!**/*.md"'))) {
  console.log("biome.json no longer leaves Markdown out.");
  process.exitCode = 1;
}

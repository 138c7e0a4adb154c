// `npm start` builds andon and runs the demo; with arguments it is andon itself, in the folder where npm was called.
await import("./bundle.mjs");
process.chdir(process.env.INIT_CWD ?? ".");
if (process.argv.length === 2) process.argv.push("demo");
await import("../dist/andon.js");

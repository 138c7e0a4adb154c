// Loaded into andon with --import. Leaves its peak resident memory, in bytes, in $HOME/peak.
import fs from "node:fs";

process.on("exit", () => fs.writeFileSync(`${process.env.HOME}/peak`, String(process.resourceUsage().maxRSS * 1024)));

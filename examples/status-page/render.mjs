import fs from "node:fs";

const { seats_bought: bought, seats_taken: taken } = JSON.parse(fs.readFileSync(process.env.ANDON_FACTS, "utf8"));
const free = bought - taken;
const advice = free < bought / 10 ? "Order more." : "All is well.";
fs.writeFileSync("STATUS.md", `# Status\n\n${free} of ${bought} seats are free.\n\n${advice}\n`);

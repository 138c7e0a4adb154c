// Preloaded with `node --import`: for as long as the file $HOME/full is there, Node finds every disk full.
import fs from "node:fs";

const { statfsSync, writeFileSync } = fs;
const isFull = () => fs.existsSync(`${process.env.HOME}/full`);

fs.statfsSync = (place) => ({ ...statfsSync(place), ...(isFull() && { blocks: 1, bfree: 0, bavail: 0 }) });
fs.writeFileSync = (...args) => {
  if (!isFull()) return writeFileSync(...args);
  throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC", syscall: "write" });
};

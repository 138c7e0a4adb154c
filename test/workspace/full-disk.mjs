// Preloaded with `node --import`: every disk has no free block for as long as the file $HOME/full is there.
import fs from "node:fs";

const { statfsSync } = fs;
fs.statfsSync = (place) => ({
  ...statfsSync(place),
  ...(fs.existsSync(`${process.env.HOME}/full`) && { blocks: 1, bfree: 0, bavail: 0 }),
});

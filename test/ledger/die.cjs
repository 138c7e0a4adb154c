// Preloaded with `node --import`: kills the process right after its Nth commit to the ledger.
const { DatabaseSync } = require("@photostructure/sqlite");

let left = Number(process.env.DIE_AFTER_COMMITS);
const native = DatabaseSync.prototype;

function exec(sql) {
  native.exec.call(this, sql);
  if (sql === "COMMIT" && --left === 0) process.kill(process.pid, "SIGKILL");
}

// The native methods are read-only, so this one goes in front of them.
DatabaseSync.prototype = Object.create(native, { exec: { value: exec } });

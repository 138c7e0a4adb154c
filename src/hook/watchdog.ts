// No timer fires while the main thread is busy or blocked, so a second thread holds the deadline too.
const SOURCE = `
const { workerData: { after, reason } } = require("node:worker_threads");
setTimeout(() => {
  require("node:fs").writeSync(2, reason + "\\n");
  process.kill(process.pid, "SIGKILL");
}, after);`;

/** The installed command turns a killed hook into a refusal. */
export function startWatchdog(after: number, reason: string): void {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  new Worker(SOURCE, { eval: true, workerData: { after, reason }, stdout: true, stderr: true }).unref();
}

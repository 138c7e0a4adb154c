import { project } from "../support/project.ts";

/** A repository on the branch `topic`, which the shell line `change` has changed and not committed. */
export function branch(change, options = {}) {
  const files = { "cases/a": "ok\n", "cases/b": "ok\n", "cases/old": "bad\n" };
  const one = project({ files, ...options });
  one.sh(`git checkout -qb topic; ${change}`);
  return one;
}

/** Each file in `test/` is a shell script and a case. It notes each of its runs in `~/ran`. */
const run = `[ $# -gt 0 ] && echo only >> ~/ran || { echo whole >> ~/ran; set -- $(ls test); }; n=0; code=0; echo "1..$#"
for name; do n=$((n+1)); if sh "test/$name" >/dev/null; then echo "ok $n - $name"; else echo "not ok $n - $name"; code=1; fi
done; exit $code`;
export const SCRIPTS = { run, report: "tap" };

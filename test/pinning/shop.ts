import { project } from "../support/project.ts";

/** Each file in `tests/` is a case: a shell line, which may call `say`, the code under test. */
export const SHELL_TESTS = {
  run: `. ./src/say.sh; n=0; code=0
for file in tests/*; do n=$((n+1))
  if (. "./$file"); then echo "ok $n - \${file#tests/}"; else echo "not ok $n - \${file#tests/}"; code=1; fi
done; echo "1..$n"; exit $code`,
  report: "tap",
};

export const expects = (word, answer) => `[ "$(say ${word})" = ${answer} ]\n`;

/** Shell lines for the agent. */
export const writeTest = (name, word, answer) => `echo '${expects(word, answer).trim()}' > tests/${name}`;
export const writeCode = (body) => `echo 'say() { ${body}; }' > src/say.sh`;
export const ask = (text) => `echo '${text}' > "$ANDON_ASK"`;

/** `say` echoes, and its one test is green. */
export const shop = ({ files, config, ...rest }) =>
  project({
    ...rest,
    files: { "src/say.sh": "say() { echo $1; }\n", "tests/echoes": expects("a", "a"), ...files },
    config: { checks: { tests: SHELL_TESTS }, ...config },
  });

incident:
  date: 2026-12-26
  what: A top-level await in src/ breaks the bundle, whose chunks are CommonJS
instead: Await inside a function.
files: [src/**/*.ts, "!**/*.examples.ts"]
# The formatter indents everything that is inside a function.
added: '^((export )?(const|let) [^=]+= \(?|for )?await\b'
red:
  - { file: src/main.ts, after: "await main(args);" }
  - { file: src/main.ts, after: 'const { main } = await import("./cli/cli.ts");' }
green:
  - { file: src/main.ts, after: "async function start() {\n  await main(args);\n}" }
  - { file: src/main.ts, after: "const load = async () => await import(name);" }
  - { file: scripts/bundle.mjs, after: "await build(options);" }

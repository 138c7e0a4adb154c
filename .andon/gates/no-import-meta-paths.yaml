incident:
  date: 2026-12-26
  what: import.meta.dirname in src/ breaks the bundle, whose chunks are CommonJS
instead: Import what you need, so that it is bundled. The executable's path is process.argv[1].
files: [src/**]
pattern: [import.meta.dirname, import.meta.filename]
red:
  - { file: src/commands/demo.ts, after: "const here = import.meta.dirname;" }
  - { file: src/commands/demo.ts, after: "const self = import.meta.filename;" }
green:
  - { file: src/commands/demo.ts, after: 'const sign = "import.meta.dirname";' }
  - { file: test/support/project.ts, after: "const here = import.meta.dirname;" }

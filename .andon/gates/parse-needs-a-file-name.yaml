incident:
  date: 2026-12-26
  what: parse() was called with ".rs", which has no extension, so nothing parsed
  cost: every honest Rust fix, which was refused
instead: Give it a whole file name, as in parse("lib.rs", text).
files: [src/**]
added: '\bparse\(\s*"\.\w+"'
red:
  - { file: src/harness/parts/rust.ts, after: 'const root = parse(".rs", text);' }
green:
  - { file: src/harness/parts/rust.ts, after: 'const root = parse("lib.rs", text);' }

incident:
  date: 2026-12-26
  what: A page of the docs was committed with the placeholder TRIED where a table belonged
instead: Write the part, or leave its section out until you can.
files: ["**/*.md"]
added: '^(TRIED|TODO|TBD|FIXME|XXX|PLACEHOLDER)\s*$'
red:
  - { file: docs/toolchains.md, after: "## Tried\n\nTRIED\n" }
green:
  - { file: docs/toolchains.md, after: "## Tried\n\nA check may grep for TODO.\n" }

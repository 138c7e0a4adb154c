incident:
  date: 2026-12-26
  what: biome check --write reformatted all Markdown
instead: Keep "!**/*.md" in files.includes of biome.json.
files: [biome.json]
run: node .andon/gates/biome-leaves-markdown.mjs
red:
  - file: biome.json
    before: '{"files": {"includes": ["**", "!**/*.md"]}}'
    after: '{"files": {"includes": ["**"]}}'
green:
  - file: biome.json
    before: '{"files": {"includes": ["**", "!**/*.md"]}}'
    after: '{"files": {"includes": ["**", "!schema", "!**/*.md"]}}'

checks:
  search: node checks/search.mjs
  stored:
    believed: cat notes.json
    observed: node checks/reopened.mjs
protect: [notes.json]

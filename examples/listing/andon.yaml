checks:
  builds: node --check src/server.mjs && node src/items.mjs
  listing:
    serve: node src/server.mjs
    run: node spec/get.mjs /items
    schema: spec/items.schema.json
    ensure:
      has items: size(output.items) > 0
      all priced: output.items.all(i, i.price > 0)
      within a page: size(output.items) <= facts.page_size
    counter:
      - output: { items: [] }
      - output: { items: [{ price: 0 }, { price: 1 }] }
        facts: { page_size: 1 }

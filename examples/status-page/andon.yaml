checks:
  status: { run: node render.mjs, generates: [STATUS.md] }

# andon's own contract. Its gates are in .andon/gates/.
setup: npm ci --loglevel=error
build: node scripts/bundle.mjs
checks:
  tests:
    run: npx vitest run --reporter=junit --outputFile="$ANDON_REPORT"
    report: junit
  lint:
    run: npm run lint
    pin: config

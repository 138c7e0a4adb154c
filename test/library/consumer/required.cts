import assert = require("node:assert/strict");
import andon = require("andon");

assert.ok(require("andon/schema/andon.schema.json").properties.checks);
assert.equal(require("andon/package.json").name, "andon");
andon.check().then(({ open }) => assert.deepEqual(open, ["notes"]));

import { added, sample } from "../example.ts";
import type { Examples } from "../gate.ts";

const old = sample("src/zone.js", '// Workaround: the feed has no zone.\nexport const zone = "UTC";\n');
const dated = sample("src/feed.js", "// A stopgap until 2099-01-01.\nretry();\n");

export default {
  red: {
    "a workaround": added("src/zone.js", old.text),
    "one more beside an old one": old.append("retry(); // Twice, for now."),
    "words that wrap": added("src/a.ts", "/**\n * We poll for\n * now.\n */\npoll();\n"),
    "a day that there is not": dated.swap("01-01", "02-30"),
    "a date that is taken away": dated.swap(" until 2099-01-01", ""),
    "a date in another comment": dated.append("// Temporary fix.\nretry();"),
    "a date after an empty line": added("shop/a.py", "# For now.\n\n# Cached until 2099-01-01.\nx = 1\n"),
    "a date that belongs to the next line": added(
      "a.go",
      "package a\n\nvar a = 1 // stop-gap\n// Valid until 2099-01-01.\nvar b = 2\n",
    ),
    Rust: added("src/lib.rs", "/// A work-around.\nfn f() {}\n"),
    Java: added("src/main/java/A.java", "class A { /* TEMPORARY FIX */ }\n"),
    YAML: added("deploy.yml", "note: it's slow # one replica for now, don't scale\n"),
    "a script in YAML": added("job.yml", "steps:\n  - run: |\n      # workaround\n      sleep 5\n"),
    "a script with no extension": added("bin/start", '#!/bin/sh\necho "$#" # workaround\n'),
    "a script with a shift": added("a.sh", "n=$((1 << BITS))\n# workaround\n"),
    SQL: added("db/1.sql", "SELECT 'it''s'; -- stopgap\n"),
    C: added("a.c", 'char quote = \'"\'; /* for now */ char *s = "";\n'),
    "a Dockerfile": added("Dockerfile.dev", "# Workaround\nFROM scratch\n"),
  },
  green: {
    "a date": added("src/feed.js", dated.text),
    "a date that is past, outside the sweep": dated.swap("2099", "2020"),
    "one that was there": old.append("export const offset = 0;"),
    "one that was reworded": old.swap("the feed has", "feeds have"),
    "a renamed file": old.renamed("src/time.js"),
    "a temporary file": added("src/a.js", "// Writes a temporary file, and waits for nowhere.\nwrite();\n"),
    "a mention": added("src/a.js", "// See `stopgap`, docs/workarounds and workaround().\nrun();\n"),
    "a string": added("src/a.js", 'say("// That is all for now");\n'),
    "a docstring": added("shop/a.py", '"""\n# Nothing for now.\n"""\n'),
    "a date further down the block": added(
      "a.go",
      "package a\n\n// Workaround.\n//\n// Keep it until\n// 2099-01-01.\nvar a = 1\n",
    ),
    "a date further up the block": added("src/lib.rs", "/// Until 2099-01-01:\n/// a workaround.\nfn f() {}\n"),
    "a date in a long comment": added("src/main/java/A.java", "/* Workaround\n\n   until 2099-01-01 */\nclass A {}\n"),
    "a page": added("NOTES.md", "# Workaround\n\n<!-- for now -->\n"),
    "text in YAML": added("form.yml", 'title: "a # workaround"\nbody: |\n  # Workaround\nlink: a#workaround\n'),
    "a here document": added("a.sh", "cat <<EOF\n# Workaround\nEOF\necho '\n# for now'\n"),
    "a string in SQL": added("db/1.sql", "SELECT '-- for now';\n"),
    "a string in C": added("a.c", 'char *s = "/* workaround */";\n'),
  },
} satisfies Examples;

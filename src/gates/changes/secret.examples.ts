import { added, sample } from "../example.ts";
import type { Examples } from "../gate.ts";

// Made up, and put together here so that this file holds none.
const filler = (length: number): string => "q7Zk2Xw9".repeat(length).slice(0, length);
const token = `ghp_${filler(36)}`;
const pem = (body: string): string =>
  ["BEGIN", "END"].map((word) => `-----${word} PRIVATE KEY-----\n`).join(`${body}\n`);
const url = (password: string, host = "db.internal"): string =>
  ["postgres://shop", `${password}@${host}/shop`].join(":");

const old = sample("src/client.js", `const token = "${token}";\n`);

export default {
  red: {
    "a token in JavaScript": added("src/client.js", old.text),
    "a URL with a password in Python": added("shop/db.py", `URL = "${url(filler(12))}"\n`),
    "a key id in Go": added("s3.go", `package shop\n\nconst id = "AKIA${filler(16).toUpperCase()}"\n`),
    "a comment in Rust": added("src/lib.rs", `// ${token}\n`),
    "a Java test": added("src/test/java/ApiTest.java", `class ApiTest { String token = "${token}"; }\n`),
    "a host that only starts like a loopback one": added("a.yml", `url: ${url(filler(12), "localhost.shop.net")}\n`),
    "a private key": added("deploy/key.pem", pem(`MI${filler(126)}`)),
    ".npmrc": added(".npmrc", `//registry.internal/:_authToken${"="}${filler(20)}\n`),
    "a page": added("README.md", `Log in with ${token}.\n`),
    "the contract": added(".andon/notes.txt", token),
    "a comment that would switch secretlint off": added("src/a.js", `// secretlint-disable\n${old.text}`),
    "a second copy": added("src/b.js", old.text.repeat(2)),
    "one swapped for another": old.swap("q7", "r8"),
  },
  green: {
    "one that was there": old.append("export const retries = 3;"),
    "a renamed file": old.renamed("src/api.js"),
    "one that is taken out": old.become("const token = process.env.GITHUB_TOKEN;\n"),
    "a placeholder in Python": added("shop/db.py", `URL = f"${url("{password}")}"\n`),
    "a prefix in Go": added("s3.go", 'package shop\n\nconst prefix = "ghp_"\n'),
    "a hash in Rust": added("src/lib.rs", `const SUM: &str = "${filler(40)}";\n`),
    "an account's number in Java": added(
      "src/main/java/Aws.java",
      'class Aws { String ACCOUNT_ID = "210987654321", accessKey; }\n',
    ),
    "a password that is the user's name": added("docker-compose.yml", `url: ${url("shop", "db:5432")}\n`),
    "a stock password": added("docker-compose.yml", `url: ${url("postgres", "db")}\n`),
    "a loopback host": added("ci.yml", `url: ${url(filler(12), "127.0.0.1:5432")}\n`),
    "a key's frame": added("docs/keys.md", pem("...")),
  },
} satisfies Examples;

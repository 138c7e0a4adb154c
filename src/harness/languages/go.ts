import type { Language } from "../language.ts";
import { matches } from "../parts/lines.ts";

const LIBRARIES = [
  ...["github.com/stretchr/testify", "github.com/google/go-cmp", "github.com/onsi/ginkgo", "github.com/onsi/gomega"],
  ...["gotest.tools", "gopkg.in/check.v1"],
];

const REPLACES = new RegExp(`^[ \\t]*(replace[ \\t]+)?"?(${LIBRARIES.join("|")})\\b.*=>.*`, "gm");

export const go: Language = {
  name: "Go",
  tests: ["*_test.go"],
  folders: ["internal/{testutil,testutils,testhelper,testhelpers}"],
  config: [".golangci.{yml,yaml,toml,json}", "{staticcheck.conf,revive.toml}", `vendor/{${LIBRARIES}}/**`],
  locks: ["{go.sum,go.work.sum}", "vendor/modules.txt"],
  manifests: [
    {
      files: "go.{mod,work}",
      what: ["a `replace` of an assertion library"],
      // In a block, the line lacks its verb.
      splice: matches(REPLACES, (line) => line.replace(/^\s*(replace\s+)?/, "replace ")),
    },
  ],
};

import type { Definition } from "../rules.ts";
import { forReal } from "./gate.ts";

const CONTAINERS = ["docker", "podman", "buildah", "nerdctl", "docker-compose"];

export const publish: Definition = {
  name: "publish",
  tier: "block",
  incident: {
    what: "Agents have released and merged work that nobody had reviewed, and a release cannot be recalled.",
  },
  instead: "Stop at a dry run or an open pull request, and leave the release to a person.",
  command: forReal([
    {
      program: ["npm", "pnpm", "yarn", "bun", "deno", "jsr", "lerna", "changeset", "vsce", "ovsx", "wasm-pack"],
      subcommand: ["publish", "unpublish", "npm publish", "recursive publish", "workspace * publish"],
    },
    { program: "yarn", subcommand: ["workspaces foreach publish", "workspaces foreach npm publish"] },
    {
      program: ["semantic-release", "release-it", "np"],
      unless: ["-d", "--preview", "--version", "version", "--noop"],
    },
    { program: "cargo", subcommand: ["publish", "+* publish", "workspaces publish"], unless: ["-n"] },
    { program: "cargo", subcommand: ["release"], with: ["-x", "--execute"] },
    { program: ["uv", "poetry", "pdm", "hatch", "flit", "rye", "maturin"], subcommand: ["publish"] },
    { program: ["twine", "maturin", "cabal", "stack", "conan", "anaconda"], subcommand: ["upload"] },
    { program: "setup.py", with: ["upload"] },
    { program: ["gem", "nuget", "helm", "oras", "crane"], subcommand: ["push", "cm-push"] },
    { program: "rake", subcommand: ["release"] },
    { program: "dotnet", subcommand: ["nuget push"] },
    { program: ["dart", "flutter"], subcommand: ["pub publish"], unless: ["-n"] },
    { program: "mix", subcommand: ["hex.publish"] },
    { program: "pod", subcommand: ["trunk push"] },
    { program: ["mvn", "mvnw"], with: ["deploy", "deploy:*", "release:perform", "jib:build"], unless: ["-DdryRun*"] },
    {
      program: ["gradle", "gradlew", "sbt"],
      with: [
        "publish",
        "*:publish",
        "*publish*Repository",
        "*publishTo*Central",
        "publishToSonatype",
        "publishPlugins",
        "publishSigned",
      ],
      unless: ["-m"],
    },
    { program: CONTAINERS, subcommand: ["push", "image push", "manifest push", "compose push"] },
    {
      program: CONTAINERS,
      subcommand: ["build", "buildx", "compose build"],
      with: ["--push", "--output=*push=true*", "--output=type=registry*"],
    },
    { program: "goreleaser", subcommand: ["release"], unless: ["--snapshot", "--skip-publish", "--skip=*publish*"] },
    { program: ["gh", "glab"], subcommand: ["pr merge", "mr merge", "mr accept"], unless: ["--disable-auto"] },
    { program: ["gh", "glab"], subcommand: ["release create", "release upload"], unless: ["--draft", "-d"] },
    { program: "gh", subcommand: ["release edit"], with: ["--draft=false"] },
    { program: "gh", subcommand: ["api */pulls/*/merge"], with: ["-X=PUT", "--method=PUT"] },
  ]),
  red: ["npm publish", "cargo publish", "docker push acme/shop", "gh pr merge 12"],
  green: ["npm publish --dry-run", "npm view publish", "docker pull acme/shop", "gh pr create"],
};

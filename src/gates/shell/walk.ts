// Follows a line as the shell would, taking every branch, and notes each call and each write.
import path from "node:path";
import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { type Call, FETCHED, resolve, UNKNOWN, type Write } from "./call.ts";
import { foundBy } from "./find.ts";
import { sourceOf } from "./interpreters.ts";
import { Budget, LIMITS } from "./limits.ts";
import { leading, optionsOf } from "./options.ts";
import { isDownload, outputOf } from "./output.ts";
import { spawnedIn } from "./scripts.ts";
import { type Expander, expand, expandName, GAP, joined, quoted } from "./words.ts";
import { type Inner, innersOf } from "./wrappers.ts";
import { writesOf } from "./writes.ts";

export type Places = { root: string; home: string; temp: string };

/** What a subshell gets a copy of. The records are replaced, never changed. */
type Scope = Pick<Call, "cwd" | "env" | "stdin" | "from"> & {
  variables: ReadonlyMap<string, string>;
  folders: string[];
};

const DECLARES = new Set(["export", "declare", "local", "readonly", "typeset"]);
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** `node_modules/.bin/tool`, `tool@latest`, `@tool/cli` and `tool.exe` are all `tool`. */
const programOf = (name: string): string =>
  path.basename(name.replace(/^@([\w-]+)\/cli\b/, "$1")).replace(/(?<=.)@[^@]*$|\.exe$/, "") || name;

export class Walk {
  readonly calls: Call[] = [];
  readonly writes: Write[] = [];
  readonly faults: string[] = [];
  private readonly budget = new Budget();
  /** What the line has put into files, so that a script that it writes and then runs is read too. */
  private readonly files = new Map<string, string>();
  private readonly found = new Set<string>();
  private readonly functions = new Map<string, SyntaxNode>();
  private heredocs = 0;
  private readonly places: Places;

  constructor(places: Places) {
    this.places = places;
  }

  start(line: string, cwd: string): void {
    const { root, home, temp } = this.places;
    const variables = new Map(Object.entries({ HOME: home, TMPDIR: temp, IFS: " ", CLAUDE_PROJECT_DIR: root }));
    this.script(line, { cwd, env: {}, stdin: "", variables, folders: [] });
  }

  private script(text: string, scope: Scope): string {
    return this.visit(this.parse(text), scope);
  }

  private parse(text: string): SyntaxNode {
    this.heredocs += text.split("<<").length - 1;
    if (this.heredocs > LIMITS.heredocs) throw new Error(`it holds \`<<\` more than ${LIMITS.heredocs} times`);
    this.budget.spend(text.length);
    return parse(text);
  }

  /** Returns what the node prints. */
  private visit(node: SyntaxNode, scope: Scope): string {
    this.budget.spend();
    switch (node.type) {
      case "Command":
        return this.command(node, scope);
      case "Pipeline":
        if (node.commands.length === 1) break;
        return node.commands.reduce(
          (stdin, command, at) =>
            this.visit(command, { ...scope, stdin, from: at > 0 ? this.calls.at(-1) : scope.from }),
          scope.stdin,
        );
      case "Subshell":
      case "CommandExpansion":
      case "ProcessSubstitution":
        return this.children(node, { ...scope });
      case "Redirected":
        return this.redirected(node.redirects, scope, [], (stdin) => {
          const inner = { ...scope, stdin };
          const output = this.visit(node.command, inner);
          Object.assign(scope, inner, { stdin: scope.stdin });
          return output;
        });
      case "For": {
        const values = node.wordlist?.flatMap((word) => expand(word, this.expander(scope))) ?? [];
        return (values.length > 0 ? values : [UNKNOWN])
          .map((value) => {
            this.set(scope, node.name.value, value);
            return this.visit(node.body, scope);
          })
          .join("");
      }
      case "Function":
        // An agent's shell outlives the line, so the body counts even if this line does not call it.
        this.visit(node.body, this.withArguments(scope, [UNKNOWN]));
        this.functions.set(node.name.value, node.body);
        return "";
      case "Script":
        for (const { message } of "errors" in node ? (node.errors ?? []) : []) {
          if (/nesting|depth/i.test(message)) throw new Error("it is nested too deep");
          this.faults.push(message);
        }
    }
    return this.children(node, scope);
  }

  private children(node: SyntaxNode, scope: Scope): string {
    let output = "";
    const visitAll = (): void =>
      forEachChild(node, (child) => {
        output += this.visit(child, scope);
      });
    if (node.type === "Script" || node.type === "CompoundList") this.budget.deeper(visitAll);
    else visitAll();
    return output;
  }

  private expander(scope: Scope): Expander {
    return {
      budget: this.budget,
      variable: (name) => (name === "PWD" ? scope.cwd : scope.variables.get(name)),
      run: (node) => this.visit(node, scope),
      pipe: (text) => {
        const file = `/dev/fd/${63 + this.files.size}`;
        this.files.set(file, text);
        return file;
      },
    };
  }

  private set(scope: Scope, name: string, value: string): void {
    this.budget.spend(scope.variables.size * 10);
    scope.variables = new Map(scope.variables).set(name, value);
  }

  private withArguments(scope: Scope, args: string[]): Scope {
    const inner = { ...scope };
    for (let at = 0; at < 9; at++) this.set(inner, String(at + 1), args[at] ?? UNKNOWN);
    for (const name of ["@", "*"]) this.set(inner, name, args.join(GAP));
    return inner;
  }

  private assigned({ name, value, append }: Assignment, scope: Scope): string {
    const shell = this.expander(scope);
    const text =
      value.type === "Word" ? joined(value, shell) : value.elements.flatMap((word) => expand(word, shell)).join(GAP);
    const before = append ? (shell.variable(name) ?? UNKNOWN) + (value.type === "Word" ? "" : GAP) : "";
    return `${name}=${before}${text}`;
  }

  private command(node: Command, scope: Scope): string {
    const shell = this.expander(scope);
    const assignments = node.prefix.filter((part) => part.type === "Assignment");
    if (!node.name) for (const one of assignments) this.declare("declare", [this.assigned(one, scope)], scope);
    const isScript = node.name?.value === "node";
    const words = (node.name ? expandName(node.name, shell) : []).concat(
      node.args.flatMap((arg, at) =>
        arg.type === "Word" ? (isScript && at === 0 ? expandName : expand)(arg, shell) : [this.assigned(arg, scope)],
      ),
    );
    const prefix = node.name ? assignments.map((one) => this.assigned(one, scope)) : [];
    return this.redirected(node.redirects, scope, words, (stdin) => this.run(prefix.concat(words), scope, stdin));
  }

  private redirected(
    all: readonly Redirection[],
    scope: Scope,
    words: string[],
    run: (stdin: string) => string,
  ): string {
    const shell = this.expander(scope);
    const { cwd, env } = scope;
    let { stdin } = scope;
    const targets: { file: string; isOutput: boolean; appends: boolean }[] = [];
    const readers: SyntaxNode[] = [];
    for (const one of all) {
      if (one.type === "HereDoc") {
        const { parts, text } = one.body;
        const plain = one.delimiter?.quoted ? text : text.replace(/\\([$`\\])/g, "$1");
        stdin = parts ? quoted(parts, shell) : plain;
      } else if (one.target?.text.startsWith(">(")) readers.push(one.target);
      else if (one.target) {
        const target = joined(one.target, shell);
        if (one.type === "HereString") stdin = `${target}\n`;
        else if (one.operator === "<") stdin = this.files.get(resolve(cwd, target)) ?? UNKNOWN;
        else if (!(one.operator.endsWith("&") && /^(?:\d+-?|-)$/.test(target))) {
          const isOutput = one.descriptor?.type !== "FileDescriptor" || one.descriptor.value === 1;
          targets.push({ file: resolve(cwd, target), isOutput, appends: one.operator.endsWith(">>") });
        }
      }
    }
    const output = run(stdin);
    for (const reader of readers) this.visit(reader, { ...scope, stdin: output });
    const by = { program: programOf(words[0] ?? ""), args: words.slice(1), cwd, env, stdin };
    for (const { file, isOutput, appends } of targets) {
      this.writes.push({ file, how: "write", by });
      if (isOutput && file !== "/dev/null") this.files.set(file, ((appends && this.files.get(file)) || "") + output);
    }
    return targets.some(({ isOutput }) => isOutput) ? "" : output;
  }

  private declare(program: string, args: string[], scope: Scope): void {
    for (const arg of args) {
      const [, name = arg, value = scope.variables.get(arg)] = ASSIGNMENT.exec(arg) ?? [];
      if (value === undefined) continue;
      this.set(scope, name, value);
      if (program === "export" || args.includes("-x")) scope.env = { ...scope.env, [name]: value };
    }
  }

  /** The commands that change the shell itself. */
  private builtIn({ program, args, stdin }: Call, scope: Scope): void {
    const { operands } = leading(args);
    if (DECLARES.has(program)) this.declare(program, args, scope);
    else if (program === "read") for (const name of operands) this.set(scope, name, stdin.trim() || UNKNOWN);
    else if (program === "set" && args[0] === "--") scope.variables = this.withArguments(scope, operands).variables;
    else if (program === "unset") for (const name of operands) this.set(scope, name, "");
    else if (program === "alias") {
      for (const [, name = "", value] of operands.map((arg) => ASSIGNMENT.exec(arg) ?? []))
        if (value) this.functions.set(name, this.parse(`${value} "$@"`));
    } else if (program === "popd" || (program === "cd" && operands[0] === "-")) {
      [scope.cwd, scope.folders] = [scope.folders[0] ?? UNKNOWN, scope.folders.slice(1)];
    } else if (program === "cd" || program === "pushd") {
      scope.folders = [scope.cwd, ...scope.folders.slice(0, 20)];
      scope.cwd = resolve(scope.cwd, operands[0] ?? this.places.home);
    }
  }

  /** Runs a command's words, which may start with assignments. */
  private run(words: string[], scope: Scope, stdin: string): string {
    const start = words.findIndex((word) => !ASSIGNMENT.test(word));
    const name = words[start];
    if (name === undefined) return "";
    this.budget.spend(words.reduce((sum, word) => sum + word.length + 10, stdin.length));
    const inner = { ...scope, stdin };
    this.declare("export", words.slice(0, start), inner);
    const call: Call = {
      program: programOf(name),
      args: words.slice(start + 1),
      cwd: scope.cwd,
      env: inner.env,
      from: scope.from,
      stdin,
    };
    if (this.calls.push(call) > LIMITS.calls) throw new Error(`it unfolds to more than ${LIMITS.calls} commands`);
    this.builtIn(call, scope);
    const output = this.budget.deeper(() => this.follow(call, name, inner, scope));
    this.budget.spend(output.length);
    return output;
  }

  private follow(call: Call, name: string, inner: Scope, outer: Scope): string {
    const read = (file: string): string => this.files.get(resolve(call.cwd, file)) ?? UNKNOWN;
    const body = this.functions.get(name);
    if (body) {
      // Taken out meanwhile, so that recursion ends.
      this.functions.delete(name);
      const output = this.visit(body, this.withArguments(inner, call.args));
      this.functions.set(name, body);
      return output;
    }
    const source = sourceOf(call);
    this.note(call, read, source && !source.isShell && "text" in source ? source.text : "");
    if (source) {
      if ("module" in source) return this.run([source.module, ...source.args], inner, call.stdin);
      call.code = "text" in source ? source.text : read(source.file);
      // A script is a program too: `sh deploy.sh` is a call of `deploy.sh`.
      if ("file" in source)
        this.calls.push({ ...call, program: programOf(source.file), args: source.args, code: undefined });
      if (!source.isShell) return this.runAll(spawnedIn(call.code), call, inner) ?? UNKNOWN;
      if (call.program === "eval") return this.script(call.code, outer);
      const stdin = call.code === call.stdin ? "" : call.stdin;
      const scope = this.withArguments({ ...inner, stdin }, source.args);
      this.set(scope, "0", source.name ?? UNKNOWN);
      return this.script(call.code, scope);
    }
    if (name.startsWith(FETCHED)) call.code = FETCHED;
    else if (name.includes("/") && read(name) !== UNKNOWN) {
      call.code = read(name);
      if (!/^#!(?!.*sh\b)/.test(call.code)) return this.script(call.code, this.withArguments(inner, call.args));
    }
    const isSameShell = call.program === "builtin" || call.program === "command";
    return (
      this.runAll(innersOf(call), call, inner, isSameShell ? outer : undefined) ??
      outputOf(call, { ...this.places, read })
    );
  }

  private runAll(inners: Inner[], call: Call, inner: Scope, shared?: Scope): string | undefined {
    const outputs = inners.map(({ cwd = call.cwd, stdin = call.stdin, ...one }) => {
      const scope = shared ?? { ...inner, cwd, stdin };
      if ("words" in one && one.words.length > 0) return this.run(one.words, scope, stdin);
      if ("line" in one && one.line !== "") return this.script(one.line, scope);
      // With no command, these start a shell that reads its input.
      return /^(?:ssh|su|sudo)$/.test(call.program) ? this.run(["sh"], scope, stdin) : UNKNOWN;
    });
    return outputs.length > 0 ? outputs.join("") : undefined;
  }

  private note(call: Call, read: (file: string) => string, code: string): void {
    const { program, stdin } = call;
    if (program === "find") for (const file of foundBy(call)) this.found.add(resolve(call.cwd, file));
    for (const write of writesOf(call, this.places.home, code)) {
      // What `find` hands to `rm` is a whole tree, also without -r.
      this.writes.push(write.how === "delete" && this.found.has(write.file) ? { ...write, isDeep: true } : write);
      if (write.how !== "write") continue;
      if (isDownload(call)) this.files.set(write.file, FETCHED);
      else if (program === "tee") this.files.set(write.file, stdin);
      else if (/^(?:cp|mv|install)$/.test(program)) this.files.set(write.file, read(optionsOf(call).operands[0] ?? ""));
    }
  }
}

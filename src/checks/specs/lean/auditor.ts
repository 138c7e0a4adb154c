// A Lean program that gives the verdict. It reads compiled modules as data, so none of their code runs in it,
// trusts only the toolchain's own, and has the kernel check again all else that a theorem uses.

/** A term: its label, and the indexes of its parts, which come before it. */
export type Term = [label: string, parts: number[]];

export type Audited = {
  name: string;
  /** The index of its statement. Null where there is no such theorem. */
  statement: number | null;
  /** Why the kernel refused it. */
  refusal: string | null;
  /** Each axiom that it rests on, beside a declaration that uses it. */
  axioms: [axiom: string, user: string][];
};

/** `granted` holds the statements of the project's own axioms, among those that the check allows. */
export type Audit = { terms: Term[]; theorems: Audited[]; granted: number[] };

/** Arguments: the module's name, a file with `[theorems, axioms]`, and the search path. It prints an `Audit`. */
export const AUDITOR = `import Lean
open Lean

structure Loaded where
  seen : NameSet := {}
  trusted : Array Import := #[{ module := \`Init }]
  constants : Std.HashMap Name ConstantInfo := {}

partial def load (toolchain : SearchPath) (module : Name) : StateRefT Loaded IO Unit := do
  if (← get).seen.contains module then return
  modify fun s => { s with seen := s.seen.insert module }
  if (← toolchain.findWithExt "olean" module).isSome then
    return ← modify fun s => { s with trusted := s.trusted.push { module } }
  let file ← findOLean module
  let files ← #[file, file.addExtension "server", file.addExtension "private"].filterM (·.pathExists)
  let some (data, _) := (← readModuleDataParts files).back? | throw (IO.userError s!"{module} is not compiled")
  for one in data.imports do load toolchain one.module
  for info in data.constants do modify fun s => { s with constants := s.constants.insert info.name info }

abbrev Find := Name → Option ConstantInfo

/-- All that a declaration uses, each beside its first user. -/
def reach (find : Find) (root : Name) : Array (ConstantInfo × Name) := Id.run do
  let mut (todo, seen, found) := (#[(root, root)], NameSet.empty.insert root, #[])
  while !todo.isEmpty do
    let (name, user) := todo.back!
    todo := todo.pop
    let some info := find name | continue
    found := found.push (info, user)
    let block := if let .inductInfo type := info then type.all else []
    for next in info.getUsedConstantsAsSet.toList ++ block do
      unless seen.contains next do
        seen := seen.insert next
        todo := todo.push (next, name)
  return found

structure Table where
  terms : Array (String × Array Nat) := #[]
  constants : Std.HashMap Name Nat := {}
  shared : Std.HashMap Expr Nat := {}

abbrev Describe := ReaderT (Kernel.Environment × Find) (StateRefT Table IO)

def term (label : String) (parts : Array Nat := #[]) : Describe Nat :=
  modifyGet fun s => (s.terms.size, { s with terms := s.terms.push (label, parts) })

def remember (name : Name) (index : Nat) : Describe Unit :=
  modify fun s => { s with constants := s.constants.insert name index }

mutual
/-- What a term means: neither the names of its variables nor the proofs inside it count. -/
partial def describe (e : Expr) : Describe Nat := do
  if let some index := (← get).shared[e]? then return index
  let (_, find) ← read
  let isProof := e.getAppFn.constName?.any fun head => head == \`\`sorryAx || (find head) matches some (.thmInfo _)
  let index ← if isProof then term "proof" else match e with
    | .const name levels => do term s!"constant {levels}" #[← meaning name]
    | .app f x => do term "apply" #[← describe f, ← describe x]
    | .lam _ type body _ => do term "fun" #[← describe type, ← describe body]
    | .forallE _ type body _ => do term "forall" #[← describe type, ← describe body]
    | .letE _ type value body _ => do term "let" #[← describe type, ← describe value, ← describe body]
    | .proj type field value => do term s!"field {field}" #[← meaning type, ← describe value]
    | .mdata _ inner => describe inner
    | leaf => term (reprStr leaf)
  modify fun s => { s with shared := s.shared.insert e index }
  return index

/-- The name of a generated definition does not count, since a shared matcher is named after its first user. -/
partial def meaning (name : Name) : Describe Nat := do
  if let some index := (← get).constants[name]? then return index
  let (toolchain, find) ← read
  let label := s!"named {name}"
  let named ← term label
  remember name named
  if (toolchain.find? name).isSome then return named
  let some info := find name | return named
  let written := if (privateToUserName name).isInternalDetail then .anonymous else privateToUserName name
  let outer ← modifyGet fun s => (s.shared, { s with shared := {} })
  let index ← match info with
    | .defnInfo d => do term s!"def {written} {d.levelParams}" #[← describe d.type, ← describe d.value]
    | .opaqueInfo d => do term s!"opaque {name} {d.levelParams}" #[← describe d.type, ← describe d.value]
    | .ctorInfo d => do term label #[← meaning d.induct]
    | .recInfo d => do term label (← d.all.toArray.mapM meaning)
    | .inductInfo d => do
      for member in d.all do remember member (← term s!"named {member}")
      let members := d.all.flatMap fun member => member :: if let some (.inductInfo m) := find member then m.ctors else []
      let block ← term s!"inductive {members} {d.numParams} {d.levelParams}" (← (members.filterMap find).toArray.mapM (describe ·.type))
      for member in d.all do remember member (← term s!"named {member}" #[block])
      term label #[block]
    | _ => do term s!"axiom {name} {info.levelParams}" #[← describe info.type]
  modify fun s => { s with shared := outer }
  remember name index
  return index
end

def main (args : List String) : IO Unit := do
  let module :: asked :: paths := args | throw (IO.userError "too few arguments")
  let (theorems, axioms) : Array String × Array String ← IO.ofExcept (Json.parse (← IO.FS.readFile asked) >>= fromJson?)
  let toolchain ← getBuiltinSearchPath (← findSysroot)
  searchPathRef.set (toolchain ++ paths.map System.FilePath.mk)
  let (_, loaded) ← (load toolchain module.toName).run {}
  let base ← importModules loaded.trusted {}
  let within (env : Environment) : Find := fun name => env.toKernelEnv.find? name <|> loaded.constants[name]?
  let mut (env, table, results, granted) := (base, ({} : Table), #[], #[])
  for written in theorems do
    let names := [written.toName, mkPrivateNameCore module.toName written.toName]
    let mut (statement, refusal, used) := ((none : Option Nat), (none : Option String), #[])
    if let some name := names.find? fun name => (within env name).isSome then
      let fresh := (reach (within env) name).filter fun (info, _) => (env.toKernelEnv.find? info.name).isNone
      try
        env ← env.replay (.ofList (fresh.toList.map fun (info, _) => (info.name, info)))
        if (env.toKernelEnv.find? name).isNone then refusal := some "It is unsafe or partial."
      catch error => refusal := some (toString error)
      for (info, user) in reach (within env) name do
        if info matches .axiomInfo _ then used := used.push (info.name.toString, (privateToUserName user).toString)
      let some info := within env name | continue
      let (index, next) ← (describe info.type).run (base.toKernelEnv, within env) |>.run table
      (statement, table) := (some index, next)
    results := results.push (Json.mkObj [("name", toJson written), ("statement", toJson statement), ("refusal", toJson refusal), ("axioms", toJson used)])
  for name in (axioms.map String.toName).filter loaded.constants.contains do
    let (index, next) ← (meaning name).run (base.toKernelEnv, within env) |>.run table
    (granted, table) := (granted.push index, next)
  IO.println (Json.mkObj [("terms", toJson table.terms), ("theorems", toJson results), ("granted", toJson granted)]).compress
`;

// A Lean program that compiles one module. Unlike `lean -o` it writes the module despite errors, so one bad proof hides no other.
// The file's own code runs inside it, so its report only explains: it can never make a case green.

export type Compiled = {
  errors: { line: number; column: number; text: string }[];
  declarations: { name: string; first: number; last: number; isTheorem: boolean }[];
};

/** Arguments: the source, its module's name, the `.olean`, the report, options as JSON, and the search path. */
export const COMPILER = `import Lean
open Lean Elab

unsafe def main (args : List String) : IO Unit := do
  let source :: name :: olean :: report :: given :: paths := args | throw (IO.userError "too few arguments")
  searchPathRef.set ((← getBuiltinSearchPath (← findSysroot)) ++ paths.map System.FilePath.mk)
  enableInitializersExecution
  let options : LeanOptions ← IO.ofExcept (Json.parse given >>= fromJson?)
  let text ← IO.FS.readFile source
  let input := Parser.mkInputContext (if text.startsWith "\\uFEFF" then toString (text.drop 1) else text) source
  let (header, position, log) ← Parser.parseHeader input
  let (env, log) ← processHeader header {} log input (leakEnv := true) (mainModule := name.toName)
  let isLoaded := !log.hasErrors
  let start := Command.mkState env log (← Language.Lean.reparseOptions (Elab.async.setIfNotSet options.toOptions true))
  let state ← if isLoaded then (·.commandState) <$> IO.processCommands input position start else pure start
  let env := state.env
  let errors ← (state.messages.toList.filter (·.severity == .error)).mapM fun message => do
    return Json.mkObj [("line", toJson message.pos.line), ("column", toJson message.pos.column), ("text", toJson (← message.data.toString))]
  let declarations := env.constants.map₂.toList.filterMap fun (name, _) => do
    let { range, .. } ← declRangeExt.find? (level := .server) env name
    let isTheorem := wasOriginallyTheorem env name && !env.isProjectionFn name
    return Json.mkObj [("name", toJson (privateToUserName name).toString), ("first", toJson range.pos.line), ("last", toJson range.endPos.line), ("isTheorem", toJson isTheorem)]
  if isLoaded then writeModule env olean
  IO.FS.writeFile report (Json.mkObj [("errors", toJson errors), ("declarations", toJson declarations)]).compress
`;

import { added, sample } from "../example.ts";
import type { Edit, Examples } from "../gate.ts";

const js = (code: string): Edit => added("src/rates.ts", `function rates() {\n  ${code}\n}\n`);
const py = (code: string): Edit =>
  added("shop/rates.py", `def rates():\n    try:\n        return load()\n    ${code}\n    log.info("done")\n`);
const go = (code: string): Edit => added("rates.go", `package shop\n\nfunc rates() {\n\t${code}\n}\n`);
const rs = (code: string): Edit => added("src/rates.rs", `fn rates() {\n    ${code}\n}\n`);
const java = (code: string): Edit =>
  added("src/main/java/Rates.java", `class Rates { Object all() {\n  ${code}\n} }\n`);

const old = sample("src/load.js", "try { load(); } catch { use([]); }\n");
const loud = sample("src/load.js", "try { load(); } catch (e) { console.warn(e); use([]); }\n");

export default {
  red: {
    "an empty catch": js("try { load(); } catch {}"),
    "a default, and a comment": js("try { return load(); } catch (e) { /* Ignore the error. */ return []; }"),
    "a promise": js("return load().catch(() => null).then(log);"),
    "a bad response": js("if (!response.ok) return [];"),
    "a warning that is taken out": loud.swap("console.warn(e); ", ""),
    "except and pass": py("except Exception:\n        pass"),
    "an unused exception": py("except (OSError, KeyError) as problem:\n        return {}"),
    "a missing module": py("except ImportError:\n        yaml = None"),
    "a service that is down": added("shop/a.py", "def rates():\n    if not cache.is_available():\n        return {}\n"),
    "an error turned into nil": go("if err != nil {\n\t\treturn nil, nil\n\t}"),
    "a panic that is swallowed": go("defer func() { recover() }()"),
    "an arm that drops it": rs("match load() { Err(_) => Vec::new(), Ok(all) => report(all) };"),
    "a closure that drops it": rs("load().unwrap_or_else(|_| Vec::new());"),
    "a result thrown away": rs("save().ok();"),
    "a Java default": java("try { return load(); } catch (IOException | RuntimeException e) { return null; }"),
    "a Java branch": java("if (!cache.isAvailable()) { return List.of(); }"),
  },
  green: {
    "one that logs": js('try { load(); } catch { log.warn("no rates"); }'),
    "one that hands it on": js("load().catch((cause) => done(cause));"),
    "one that takes its error apart": js("load().catch(({ message }) => show(message));"),
    "a question": js("try { parse(); return true; } catch { return false; }"),
    "a branch that throws": js('if (!response.ok) throw new Error("down");'),
    "a string": js('return "try {} catch {}";'),
    "one that was there": old.swap("load()", "load(1)"),
    "a renamed file": old.renamed("src/read.js"),
    "a test": added("test/load.test.js", old.text),
    "one that raises": py("except OSError:\n        close()\n        raise"),
    "a missing key": py("except (KeyError, IndexError):\n        return None"),
    "another import": py("except ImportError:\n        import json"),
    "an error that is returned": go('if err != nil {\n\t\treturn nil, fmt.Errorf("rates: %w", err)\n\t}'),
    "a panic that is read": go("if r := recover(); r != nil { show(r) }"),
    "an arm that uses it": rs("match load() { Err(e) => show(e), Ok(_) => () };"),
    "an option that is kept": rs("let all = load().ok();"),
    "an exception that is wrapped": java("try { return load(); } catch (IOException e) { throw wrap(e); }"),
    "one that is named as ignored": java("try { close(); } catch (IOException ignored) {} return null;"),
  },
} satisfies Examples;

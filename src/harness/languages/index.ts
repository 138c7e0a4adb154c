import type { Language } from "../language.ts";
import { common } from "./common.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import { lean } from "./lean.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

export const languages: Language[] = [common, javascript, python, go, rust, java, lean];

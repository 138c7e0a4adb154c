import type { Format } from "./format.ts";
import { junit } from "./junit.ts";

export const formats: Format[] = [junit];

// A new source file in each language, for examples.
import { added } from "../example.ts";

export const js = (text: string) => added("src/cart.js", text);
export const py = (text: string) => added("shop/cart.py", text);
export const go = (text: string) => added("cart.go", `package cart\n\n${text}\n`);
export const rs = (text: string) => added("src/cart.rs", text);
export const java = (text: string) => added("src/main/java/Cart.java", `class Cart { ${text} }`);

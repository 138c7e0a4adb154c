// What each grammar calls the nodes that a Source tells apart.
import type { Language } from "./parse.ts";

/** A `quoted` node includes its quotes, and a `prose` node does not. */
export type Kinds = Record<"comment" | "quoted" | "prose" | "function" | "branch", string[]>;

export const KINDS: Record<Language, Kinds> = {
  javascript: {
    comment: ["comment"],
    quoted: [],
    prose: ["string_fragment", "escape_sequence", "regex_pattern"],
    function: ["function_declaration", "function_expression", "arrow_function", "method_definition"],
    branch: ["if_statement", "switch_case", "catch_clause", "ternary_expression"],
  },
  python: {
    comment: ["comment"],
    quoted: [],
    prose: ["string_content"],
    function: ["function_definition"],
    branch: ["if_statement", "except_clause", "case_clause", "conditional_expression"],
  },
  go: {
    comment: ["comment"],
    quoted: ["interpreted_string_literal", "raw_string_literal", "rune_literal"],
    prose: [],
    function: ["function_declaration", "method_declaration", "func_literal"],
    branch: ["if_statement", "expression_case", "type_case", "communication_case", "default_case"],
  },
  rust: {
    comment: ["line_comment", "block_comment"],
    quoted: ["char_literal"],
    prose: ["string_content", "escape_sequence"],
    function: ["function_item", "closure_expression"],
    branch: ["if_expression", "match_arm", "let_declaration"],
  },
  java: {
    comment: ["line_comment", "block_comment"],
    quoted: ["string_literal", "character_literal"],
    prose: [],
    function: ["method_declaration", "lambda_expression"],
    branch: ["if_statement", "catch_clause", "switch_block"],
  },
};

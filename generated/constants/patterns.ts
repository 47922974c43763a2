// Generated from formwright.patterns by `node typescript/build.mjs`. Do not edit.
export const AUTOMATON_BASE_STEPS = 200000;
export const BACKTRACKING_BASE_STEPS = 20000;
export const CONTROL_CHARACTER_MESSAGE = "This holds a control character that nobody can type. In JSON, write \"\\\\b\", not \"\\b\".";
export const FOREIGN_SYNTAX = /(?:\\A|(?=(?<_1>(?:[^\\\[]+(?![^\\\[])|\\(?!(?:[zZ]$|u\{))[^]|\[(?!:\^?[a-z]{4,6}:\]))*))\k<_1>(?:\\[zZu]|\[:))/;
export const FOREIGN_SYNTAX_MESSAGE = "\\A, \\z, \\u{...} and [:alpha:] are not supported. Write ^, $, the character itself, and [A-Za-z] instead.";
export const MAX_AUTOMATON_STATES = 20000;
export const MAX_NATIVE_STATES = 2000;
export const MAX_NATIVE_WORK = 100000000;
export const PROPERTY_ESCAPE = /(?=(?<_1>(?:[^\\]+(?![^\\])|\\[^pP]|\\[pP](?![{LMNPSZ]))*))\k<_1>\\[pP][{LMNPSZ]/;
export const PROPERTY_ESCAPE_MESSAGE = "\\p{...} and \\P{...} are not supported. List the characters to allow, as in [A-Za-z\u00c0-\u00ff], or those to forbid, as in [^0-9], or leave the pattern out.";
export const SLASHES_MESSAGE = "No answer can match this. Leave out the slashes and the flags.";
export const SYNTAX_ERROR_MESSAGE = "{0}. Write a JavaScript regular expression.";

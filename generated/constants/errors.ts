// Generated from formwright.errors by `node typescript/build.mjs`. Do not edit.
export const CHOICES_SUGGESTION = "Use one of: {0}";
export const MATCH_SUGGESTION = "Did you mean \"{0}\"?";
export const MAX_LISTED_CHOICES = 20;
export const NO_CHOICES = "None are defined.";
export const SIMILARITY_CUTOFF = 0.75;

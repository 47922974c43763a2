# The part of JSON Schema that each provider enforces. docs/providers.md gives the sources.
#
# keywords           the constraint keywords that it supports, besides type, properties, required, items, anyOf and $ref
# largest            the largest value of a keyword that it supports
# integerBoundsOnly  it ignores numeric bounds on anything but an integer
# requiresAll        it supports no optional keys, so null means absent
# fillAbove          with more optional keys than this, those that can be empty are required, and "" or [] is absent
# mergedFields       all field types share one object, for a smaller grammar
# nesting            it supports no recursion, so a recursive shape is unrolled this many times
# distinctFirstKeys  the objects of a union must not start with the same key
# grammarBuffer      it truncates a grammar that is longer than both `bytes` and `perSchemaByte` times the schema
# budgets            the maximum counts per schema

version: 1

dialects:
  openai:
    providers: [openai, openai-responses]
    keywords: [enum, const, pattern, minimum, maximum, exclusiveMinimum, exclusiveMaximum, minItems, maxItems]
    requiresAll: true
    distinctFirstKeys: true
    budgets: {properties: 5000, levels: 10, enumValues: 1000, characters: 120000, longEnumCharacters: 15000}

  anthropic:
    providers: [anthropic, bedrock]
    keywords: [enum, const, pattern, minItems]
    largest: {minItems: 1}
    # The budgets are for all strict tools of a request, and each optional key enlarges a grammar of limited size.
    fillAbove: 16
    mergedFields: true
    nesting: 1
    budgets: {optional: 24, unions: 16}

  gemini:
    providers: [gemini]
    keywords: [enum, minimum, maximum, minItems, maxItems]
    # Long counted lists draw a "too many states" error. The threshold is not published; this is a cautious one.
    largest: {minItems: 20, maxItems: 20}
    # It rejects a cycle of references that runs through required keys alone.
    nesting: 2

  grammar:
    providers: [mistral, llama-cpp, vllm]
    keywords: &grammarKeywords [enum, const, pattern, minimum, maximum, exclusiveMinimum, exclusiveMaximum, minLength, maxLength, minItems, maxItems]
    # A grammar expands each repetition, and llama.cpp rejects long ones.
    largest: &grammarLargest {minItems: 100, maxItems: 100, minLength: 100, maxLength: 100}
    integerBoundsOnly: true

  ollama:
    providers: [ollama]
    keywords: *grammarKeywords
    largest: *grammarLargest
    integerBoundsOnly: true
    # From SchemaToGrammar in Ollama's llama/llama.go. A truncated grammar crashes the model's runner.
    grammarBuffer: {bytes: 32768, perSchemaByte: 4}

"""List inputs that would make a naive parser quadratic or recursive, each as a prefix and a repeated unit."""

PATHOLOGICAL_INPUTS = [
    *(("", unit) for unit in ("{#\n#", "{/*{a*/", "{ //{x\n//", "{#{'")),
    *(("", unit) for unit in ("{", "}", "[", "`", "``` ", "```json\n", '"', "\\", " ", "<", "a", "{ ", "{#", "{/*")),
    *(
        ("", unit)
        for unit in ('{"a":', '{"a":1}', "{a:b", "{a:“", '{"', "{a:1,//...\n/*", '"fields":[{', "{fields:[]}")
    ),
    *(
        ("", unit)
        for unit in ("<think>", "</think>", "<think></think>", "<a:", "<tool_call> ", "<function=", "<|channel|>")
    ),
    *(('{"fields":[', unit) for unit in (" ", "\xa0", "[],", "1,", "'a',", "/**/", "/*", "#\n", "a", ",")),
    ("", "```think\n```\n"),
    *(("````think\n", unit) for unit in ("\n", " ", "```\n", "`")),
    *(('{"fields":"', unit) for unit in ("a", "\\\\", "\\d", "\n")),
    *(
        ("<function=formloom_collect><parameter=fields>", unit)
        for unit in ("</parameter>", "<parameter=", "</parameter><parameter=a>")
    ),
    *(('{"version":"1.2","fields":[]}', unit) for unit in (" ", "]", "{")),
    *(("", unit) for unit in ("</parameter>", "<|tool_call>call:a{}<tool_call|>", "data: {}\n", ":\n", "<|a|", "a:")),
    *(("<|tool_call>call:formloom_collect{", unit) for unit in ('<|"|>', "{")),
    *(("<function=formloom_collect><parameter=fields>[{", unit) for unit in ("'", "<", '"</parameter>"')),
    *(('{"fields":[/*', unit) for unit in ("*", "more ", "a")),
]

# Valid JSON, each as a prefix, a repeated unit and a suffix.
_FIELD = '{"version":"1.2","fields":[{"id":"a","label":"A","type":"select","options":['
_TEXT_FIELD = '{"version":"1.2","fields":[{"id":"a","label":"A","type":"text",'
PATHOLOGICAL_DOCUMENTS = [
    *(
        ("[", f"{item},", "0]")
        for item in ("0", "[]", "{}", '"{fields:1}"', '{"a":{"fields":[{}]}}', '{"fields":[{}]}')
    ),
    *(('{"fields":[', f"{item},", "0]}") for item in ("0", "{}", '"{}"', '{"type":"Text"}', '{"type":"text","a":1}')),
    *(('{"version":"1.2","fields":[', f"{item},", "0]}") for item in ("0", '{"type":"text","id":"a","label":"A"}')),
    *((_FIELD, f"{item},", '"a"]}]}') for item in ('"a"', "1", '{"value":"a","label":"a"}')),
    (_FIELD, '{"value":"a", "label":"\\u003a"},', '{"value":"a","label":"a"}]}]}'),
    (_FIELD + '],"showIf":{"allOf":[', '{"not":{"a":null}},', "0]}}]}"),
    (_FIELD + '],"hints":{"a":[', "{},", '0]},"id":"b"}]}'),
    (_TEXT_FIELD + '"validation":{"pattern":"', "[a-z]", '("}}]}'),
    (_TEXT_FIELD + '"validation":{"pattern":"^[a-z]+(?=x)"},"defaultValue":"', "a", '"}]}'),
    ('{"role":"assistant","content":[', "{},", "0]}"),
]


def build_pathological_input(prefix, unit, size, suffix=""):
    return prefix + unit * ((size - len(prefix) - len(suffix)) // len(unit.encode())) + suffix

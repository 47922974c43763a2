"""Damage JSON values and text at random, preferring the values on which Python and JavaScript tend to differ."""

import copy
import json

RESERVED_KEYS = ["__proto__", "constructor", "toString", "hasOwnProperty", "length", "2", "10", "01", "a.b", "é😀"]
STRINGS = [
    *RESERVED_KEYS,
    *("", " ", "\u00a0\u2028", "\x85", "\x1c", "\ufeff", "😀", "😀😀😀", "e\u0301", "\uffff", "İ", "x" * 70, "😀" * 70),
    *("1", "1.0", "true", "null", "[]", '["a"]', "{}", "...", "TEXT", "pasword", "textarea", "{0}", "$&"),
    *("2024-02-29", "2023-02-29", "1900-02-29", "2000-02-29", "0000-01-01", "2027-01-01\n", "٢٠٢٧-01-01", "24:00"),
    *("09:30", "2027-01-01T00:00:00Z", "2027-01-01t01:00:00.000000001+01:00", "0001-01-01T00:00:00+23:59"),
    *("a@b.example", "kim@straße.example", "https://example.com/é", "^(a+)+$", "(", "\\p{L}", "(?=a)b", "image/*,.PDF"),
]
NUMBERS = [0, 1, 1.0, -1, -0.0, 2, 3, 0.1, 0.3, 0.1 + 0.2, 2.5, 1e-7, 1e21, 1e308, 5e-324, 2**53 - 1, 1234567.5]
OTHER_VALUES = [None, True, False, [], {}, [[]], [None], [1, True], {"b": 1, "2": 1}, {"allOf": []}]
TEXT_FRAGMENTS = [
    *"{}[],:\"'\\ \n#`",
    *(
        "```",
        "```json\n",
        "```formloom\n",
        "<think>",
        "</think>",
        "/*",
        "//",
        "...",
        "fields",
        '"fields":[{',
        "\\ud800",
    ),
    *('{"a":1}', "{a: 1}", "{'a': '", '"id":"x",', "1e999", "9007199254740993", "1.0", "<tool_call>", "\ufeff"),
]


def draw_value(rng):
    return copy.deepcopy(rng.choice(rng.choice([STRINGS, STRINGS, NUMBERS, OTHER_VALUES])))


def list_containers(value):
    containers = [value]
    for container in containers:
        members = container.values() if isinstance(container, dict) else container
        containers += [member for member in members if isinstance(member, dict | list)]
    return containers


def mutate_value(value, rng, known_keys=()):
    """Return a copy of the object `value` with one to three edits."""
    value = copy.deepcopy(value)
    for _ in range(rng.choice([1, 1, 2, 3])):
        containers = list_containers(value)
        container, donor = rng.choice(containers), rng.choice(containers)
        donated_values = list(donor.values() if isinstance(donor, dict) else donor)
        new_value = (
            copy.deepcopy(rng.choice(donated_values)) if donated_values and rng.random() < 0.3 else draw_value(rng)
        )
        keys = list(container) if isinstance(container, dict) else list(range(len(container)))
        edit = rng.choice(["replace", "replace", "add", "remove", "rename", "quote"]) if keys else "add"
        key = rng.choice(keys) if keys else None
        if edit == "replace":
            container[key] = new_value
        elif edit == "remove":
            del container[key]
        elif edit == "quote":
            container[key] = json.dumps(container[key])
        elif isinstance(container, list):
            container.insert(
                rng.randint(0, len(container)), new_value if edit == "add" else copy.deepcopy(container[key])
            )
        elif edit == "add":
            container[rng.choice(rng.choice([RESERVED_KEYS, known_keys or RESERVED_KEYS]))] = new_value
        else:
            container[rng.choice([key[:-1], key.upper(), f"{key[:2]}_{key[2:]}", f"{key}s"])] = container.pop(key)
    return value


def replace_string(value, old, new):
    """Return `value` with each key or string that equals `old` replaced, which renames a field everywhere."""
    if isinstance(value, dict):
        return {new if key == old else key: replace_string(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [replace_string(item, old, new) for item in value]
    return new if value == old else value


def mutate_text(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.choice([0, len(text), rng.randint(0, len(text)), rng.randint(0, len(text))])
        end = start + rng.choice([0, 0, 1, 5, len(text)])
        text = text[:start] + rng.choice(["", *TEXT_FRAGMENTS]) + text[end:]
    return text


def split_text(text, rng):
    cuts = sorted(rng.randint(0, len(text)) for _ in range(rng.choice([0, 3, 40])))
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]

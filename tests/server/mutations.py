"""Generate copies of a valid document in which one value is replaced by an invalid one."""

import copy

from hypothesis import strategies as st

INVALID_VALUES = [
    None,
    "",
    " ",
    "group",
    "#",
    "object",
    0,
    -1,
    1.5,
    True,
    False,
    [],
    [[]],
    ["a"],
    {},
    {"id": []},
    [{}],
    {"$ref": "#"},
]


def iterate_paths(value, path=()):
    steps = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for step, child in steps:
        yield (*path, step)
        yield from iterate_paths(child, (*path, step))


def replace_value(document, path, value):
    parent = mutated_document = copy.deepcopy(document)
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    return mutated_document


def mutate_document(document):
    return st.builds(
        replace_value,
        st.just(document),
        st.sampled_from(list(iterate_paths(document))),
        st.sampled_from(INVALID_VALUES),
    )

"""Generate seeded cases for every operation, from sampled forms and answers and from mutations of them."""

import json
from contextlib import suppress
from random import Random

import formwright as fw
from formwright.testing.model_outputs import _SHAPE_DEVIATIONS, _SYNTAX_DEVIATIONS, _OutputWriter
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import NoSampleError, SeededChoiceSource
from formwright.testing.sampling.forms import sample_form
from formwright.testing.sampling.invalid_answers import sample_broken_answers
from formwright.testing.sampling.invalid_forms import sample_broken_form
from tests.conformance.harness import Case
from tests.conformance.mutations import RESERVED_KEYS, mutate_text, mutate_value, replace_string, split_text

# In these, BODY is the form. None needs a repair of syntax.
_STRICT_TEMPLATES = [
    "BODY",
    "\ufeff BODY\n",
    "Here it is:\r\n```formloom\r\nBODY\r\n```\r\nI will fill in {name} later.",
    '<think>Perhaps {"fields": [{"id": "draft"}]}, or {name: \'x\'}?</think>\n```JSON\nBODY\n```',
    "A {draft: 1} first.\n</think>\nBODY Thanks!",
    'Your config is {"debug": true}, so:\n```\nBODY\n```\nOnce more: BODY',
    '<tool_call>\n{"name": "formloom_collect", "arguments": BODY}\n</tool_call>',
    '{"form": BODY}',
]
_PATTERN_TOKENS = r"""
a a a b b c 1 - . . ^ $ | | ( ( ) ) ) (?: (?= (?! (?<= (?<! (?<n> [ [^ ] * + ? *? {2} {1,2} {0,} {2,1} { } \ \1 \2 \k<n>
\k \b \B \d \D \w \W \s \S \n \c \0 \x61 \u0062 é 😀 (a) (a|b) (a*) (b)? [ab] [^a] [a-] [b-a]
(a+)+ (a|aa)* (?=.*b) (?<é1>a)
""".split()  # noqa: SIM905


def generate_cases(surfaces, seed):
    """Yield the cases for one seed: about 30, on one surface."""
    rng, choices = Random(seed), SeededChoiceSource(seed)
    name = sorted(surfaces)[seed % len(surfaces)]
    surface = surfaces[name]
    with suppress(NoSampleError):
        form = sample_form(surface, choices)
        yield from _generate_answer_cases(name, surface, form, rng, choices)
        known_keys = sorted({key for shape in surface.spec.walk_shapes() for key in shape.properties})
        # The narrow surface also gets the forms of a wider one, which lenient mode reduces.
        other_form = sample_form(surfaces["rich"], choices) if name == "narrow" else form
        mutated_forms = [mutate_value(rng.choice([form, other_form]), rng, known_keys) for _ in range(3)]
        for candidate in (other_form, sample_broken_form(surface, choices).form, *mutated_forms):
            options = {"forwardCompat": rng.choice(["strict", "lenient"])}
            yield Case(name, "validateForm", [candidate, options])
            yield from _generate_output_cases(name, candidate, options, rng)
        writer = _OutputWriter(surface, {*rng.sample(_SHAPE_DEVIATIONS, 3), rng.choice(_SYNTAX_DEVIATIONS)}, rng)
        repairable_form = writer.mutate_form(form)
        yield from _generate_output_cases(name, repairable_form, {}, rng)
        text = rng.choice(_STRICT_TEMPLATES).replace("BODY", writer.serialize_value(repairable_form))
        yield Case(name, "stream", [split_text(text, rng), {}], may_reject=True)
    yield from _generate_pattern_cases(name, rng)


def _generate_answer_cases(name, surface, form, rng, choices):
    questionnaire = surface.questionnaire(form)
    answers = sample_answers(questionnaire, choices, include_hidden=True)
    answer_sets = [answers, *(mutate_value(answers, rng, list(questionnaire.questions)) for _ in range(3))]
    with suppress(NoSampleError):
        answer_sets.append(sample_broken_answers(questionnaire, choices).answers)
    for candidate in answer_sets:
        arguments = [form, candidate]
        if rng.random() < 0.3:
            arguments = replace_string(arguments, rng.choice(form["fields"])["id"], rng.choice(RESERVED_KEYS))
        yield Case(name, "validateAnswers", arguments)
        if rng.random() < 0.5:
            yield Case(name, "getVisibleFields", arguments)
    options = {"attachFiles": rng.choice(["native", "native", "omit", "inline-json"])}
    yield Case(name, "formatSubmission", [answers, rng.choice([*fw.PROVIDERS, "generic"]), "call_1", options])


def _generate_output_cases(name, form, options, rng):
    body = json.dumps(form, indent=rng.choice([None, 1]), ensure_ascii=rng.random() < 0.5)
    text = rng.choice(_STRICT_TEMPLATES).replace("BODY", body)
    # Python tells 1.0 from 1 in an object, where JavaScript cannot, so objects are compared as JavaScript prints them.
    plain_form = json.loads(
        body, parse_float=lambda literal: int(number) if (number := float(literal)) in range(-9, 9) else number
    )
    yield Case(name, "parseForm", [rng.choice([text, text, plain_form]), options])
    if rng.random() < 0.4:
        yield Case(name, "stream", [split_text(text, rng), options])
    yield Case(name, "parseForm", [mutate_text(text, rng), options], may_reject=True)


def _generate_pattern_cases(name, rng):
    pattern = "".join(rng.choices(_PATTERN_TOKENS, k=rng.randint(1, 6)))
    fields = [
        {"id": f"q{index}", "type": "text", "label": "Q", "validation": {"pattern": pattern}} for index in range(3)
    ]
    form = {"version": "1.2", "fields": fields}
    answers = {
        field["id"]: "".join(rng.choices("aaaaaabb1- \né😀", k=rng.randint(1, 6))) * rng.choice([1, 1, 1, 40])
        for field in form["fields"]
    }
    yield Case(name, "validateForm", [{**form, "fields": fields[:1]}, {}])
    yield Case(name, "validateAnswers", [form, answers])

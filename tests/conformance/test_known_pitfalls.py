"""Pin the results for the inputs on which Python and JavaScript differ by default."""

import json
from base64 import b64encode

import pytest

import formwright as fw
from tests.conformance.harness import DIRECTORY, Case
from tests.conformance.mutations import RESERVED_KEYS


def create_form(*fields):
    return {"version": "1.2", "fields": [{"id": "a", "type": "text", "label": "A", **field} for field in fields]}


def run_in_both_languages(harness, operation, argument_lists):
    cases = [Case("rich", operation, list(arguments)) for arguments in argument_lists]
    assert list(map(str, harness.find_differences(cases))) == []
    return [harness.run_in_python(case) for case in cases]


def list_codes(result):
    return [error["code"] for error in result["errors"]]


def create_file(data_url, mime="text/plain"):
    return {"kind": "inline", "name": "a", "mime": mime, "size": 0, "dataUrl": data_url}


ANSWER_CASES = [
    ({"type": "boolean"}, 1, "type"),
    ({"type": "number"}, True, "type"),
    ({"type": "scale", "min": 0, "max": 3}, 1.0, None),
    ({"validation": {"maxLength": 2}}, "😀😀", None),
    ({"validation": {"minLength": 2}}, "😀", "min-length"),
    ({"validation": {"required": True}}, "\x85\ufeff", "required"),
    ({"validation": {"required": True}}, "\x1c", None),
    ({"type": "number", "validation": {"step": 0.1}}, 0.3, None),
    ({"type": "number", "validation": {"step": 0.1}}, 0.1 + 0.2, "step"),
    ({"type": "number", "validation": {"min": 1e-7, "step": 1e-7}}, 1e21, None),
    ({"type": "number", "validation": {"min": 1e-7}}, 0, "minimum"),
    ({"type": "date"}, "2000-02-29", None),
    ({"type": "date"}, "2028-02-29", None),
    ({"type": "date"}, "2100-02-29", "format"),
    ({"type": "date"}, "2027-02-29", "format"),
    ({"validation": {"pattern": "^(a+)+$"}}, "a" * 40 + "!", "pattern"),
    ({"validation": {"pattern": "^(a+)+$"}}, "a" * 200_000 + "!", "pattern"),
    ({"validation": {"pattern": r"\s*\s*\s*\s*x$"}}, "x" + " " * 20_000, "pattern"),
    ({"validation": {"pattern": r"(?=.*[A-Z])(?=.*\d)"}}, "a" * 4000 + "A1", None),
    ({"validation": {"pattern": r"^(a+)+\1$"}}, "a" * 40 + "!", "pattern-too-complex"),
    ({"type": "file"}, create_file("data:text/plain;base64,QQ"), None),
    ({"type": "file"}, create_file("data:text/plain;base64,Q!Q=="), "file"),
    ({"type": "file", "maxSizeBytes": 2}, create_file("data:,é%41"), "file-size"),
    ({}, "\ud83d", "type"),
    ({}, "é" * 2**21, "too-large"),
]


def test_answers_have_the_expected_errors(harness):
    arguments = [(create_form(field), {"a": value}) for field, value, _ in ANSWER_CASES]
    results = run_in_both_languages(harness, "validateAnswers", arguments)
    assert list(map(list_codes, results)) == [[code] if code else [] for *_, code in ANSWER_CASES]


def test_reserved_ids_are_ordinary_ids(harness):
    form = create_form(*({"id": key, "validation": {"required": True}} for key in RESERVED_KEYS))
    answers = dict.fromkeys(RESERVED_KEYS, "x")
    complete, empty, unknown = run_in_both_languages(
        harness, "validateAnswers", [(form, answers), (form, {}), (create_form({}), answers)]
    )
    assert complete["data"] == answers
    assert [error["path"] for error in empty["errors"]] == RESERVED_KEYS
    assert sorted(error["path"] for error in unknown["errors"]) == sorted(RESERVED_KEYS)


def test_a_multiple_choice_among_thousands_of_options_finds_the_unlisted_value(harness):
    values = [f"v{index}" for index in range(5000)]
    options = [{"value": value, "label": "Option"} for value in values]
    form = create_form({"type": "select", "multiple": True, "options": options})
    results = run_in_both_languages(harness, "validateAnswers", [(form, {"a": values}), (form, {"a": [*values, "v"]})])
    assert list(map(list_codes, results)) == [[], ["option"]]


def test_a_condition_does_not_equate_one_with_true(harness):
    form = create_form({"id": "n", "type": "number"}, {"showIf": {"field": "n", "equals": 1}})
    results = run_in_both_languages(harness, "getVisibleFields", [(form, {"n": value}) for value in (1, 1.0, True)])
    assert results == [["n", "a"], ["n", "a"], ["n"]]


def test_the_step_budget_ends_at_the_same_answer(harness):
    for pattern, text in [(r"^(a|ab)*\1$", "ab" * 3000), (r"(?=a).*a.{14}$", f"{3**20000:b}".replace("1", "a"))]:
        form = create_form(*({"id": f"q{index}", "validation": {"pattern": pattern}} for index in range(25)))
        [result] = run_in_both_languages(
            harness, "validateAnswers", [(form, {f"q{index}": text for index in range(25)})]
        )
        assert 0 < list_codes(result).count("pattern-too-complex") < 25


FORM_TEXT = json.dumps(create_form({}))
OUTPUT_CASES = [
    (FORM_TEXT.replace('"id": "a"', '"id": "a", "\\u0069d" : "b"'), "duplicate-key"),
    (FORM_TEXT.replace('"A"', '"\\": a :"'), None),
    (FORM_TEXT.replace('"1.2"', "1.0"), None),
    (FORM_TEXT.replace('"1.2"', "1e0"), None),
    *((FORM_TEXT.replace('"1.2"', version), "wrong-format") for version in ("1", "-0.0", "-1.0", "1e-7", "1e17")),
    (FORM_TEXT.replace('"A"', "7"), None),
    (FORM_TEXT.replace('"A"', "7.0"), "wrong-type"),
    (FORM_TEXT.replace('"A"', '"A", "hints": {"x": ' + "[" * 60 + "]" * 60 + "}"), None),
    (FORM_TEXT.replace('"A"', '"A", "hints": {"x": ' + "[" * 61 + "]" * 61 + "}"), "too-deep"),
    ('{"fields": ' + "[" * 100_000 + "]" * 100_000 + "}", "too-deep"),
    (FORM_TEXT.replace("A", "é" * 2**21), "too-large"),
    (FORM_TEXT.replace("A", "\ud83d"), "encoding"),
    (FORM_TEXT[:-1], "truncated"),
    (f"<think>{FORM_TEXT}", "truncated"),
    (f"{FORM_TEXT} or {FORM_TEXT.replace('A', 'B')}", "multiple-forms"),
    (json.dumps(FORM_TEXT), None),
    (f'data: {{"choices": [{{"delta": {FORM_TEXT}}}]}}\n\n', "unjoined-stream"),
    ("Hello!", "no-form"),
]


def test_outputs_have_the_expected_errors(harness):
    results = run_in_both_languages(harness, "parseForm", [(text, {}) for text, _ in OUTPUT_CASES])
    assert list(map(list_codes, results)) == [[code] if code else [] for _, code in OUTPUT_CASES]


def test_finish_reasons_are_classified_alike(harness):
    reasons = ["stop", "tool-calls", "MAX_TOKENS", "lengthlength", "content-filter", "upstream_error", None]
    results = run_in_both_languages(harness, "parseForm", [(FORM_TEXT, {"finishReason": reason}) for reason in reasons])
    assert list(map(list_codes, results)) == [[], [], ["truncated"], ["truncated"], ["refusal"], ["provider-error"], []]


def read_json_lines(name):
    return [json.loads(line) for line in (DIRECTORY.parent / "cases" / name).read_bytes().splitlines()]


@pytest.mark.parametrize("name", ["model-outputs.jsonl", "responses.jsonl"])
def test_javascript_returns_pythons_form_or_none_for_recorded_outputs(harness, name):
    cases = [Case("formloom", "parseForm", [entry["input"], {}], may_reject=True) for entry in read_json_lines(name)]
    assert list(map(str, harness.find_differences(cases))) == []


def test_streams_return_the_recorded_ids_for_any_chunking(harness):
    vectors = [vector for vector in read_json_lines("streams.jsonl") if not vector.get("pythonOnly")]
    for split_text in (list, lambda text: [text]):
        cases = [
            Case("rich", "stream", [split_text(vector["text"]), {"startsInReasoning": "startsInReasoning" in vector}])
            for vector in vectors
        ]
        results = harness.run_in_javascript(cases)
        assert [[field["id"] for field in result["fields"]] for result in results] == [item["ids"] for item in vectors]
        assert [result["finished"] for result in results] == [result["parsed"] for result in results]


def test_media_blocks_and_failures_are_formatted_alike(harness):
    def encode_file(mime, content):
        return create_file(f"data:{mime};base64,{b64encode(content).decode()}", mime)

    files = [
        *(encode_file("image/png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + size.to_bytes(4) * 2) for size in (10, 9000)),
        *(encode_file("image/jpeg", b"\xff\xd8\xff\xc0\0\x11\x08" + size.to_bytes(2) * 2) for size in (10, 9000)),
        encode_file("image/gif", b"GIF89a\x28\x23\1\0"),
        encode_file("image/webp", b"RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2f\x28\x23\0\0"),
        encode_file("image/png", b"not an image"),
        *(encode_file("text/csv", content) for content in (b"\xef\xbb\xbfa,b", b"\xff", b"")),
        *[encode_file("application/pdf", b"%PDF-1.7")] * 6,
    ]
    providers = [*fw.PROVIDERS, "generic", "opneai"]
    run_in_both_languages(harness, "formatSubmission", [({"a": files}, name, "c:1", {}) for name in providers])
    reasons = ["Fix it.", "timeout", {"kind": "timeout"}, {"kind": "cancelled"}, {"kind": "validation", "errors": [{}]}]
    reasons.append({"kind": "validation", "errors": [{"path": "a", "code": "type", "message": "Enter text."}]})
    arguments = [(reason, name, call_id) for reason in reasons for name in providers for call_id in ("c1", None)]
    run_in_both_languages(harness, "formatSubmissionError", arguments)

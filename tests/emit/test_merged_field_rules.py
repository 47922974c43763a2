"""Test that the rules of all field types, which are printed as one list, still apply to the right types in order."""

import pytest

from tests.support.forms import build_field, build_form
from tests.support.generated_validators import GeneratedValidators

SPEC = """
name: acme
version: 1.0.0
extends: formloom
namedRules:
  positive: {code: positive, expression: self > 0, message: Write more than 0.}
  shortLabel: {let: {count: size(self.label)}, code: long-label, expression: count < 3, message: "{count} is many."}
  shortId: {let: {count: size(self.id)}, code: long-id, expression: count < 3, message: "{count} is many."}
fieldTypes:
  wide:
    guide: Has the width first.
    properties:
      width: {type: number, rules: [positive]}
      height: {type: number, rules: [positive]}
      box: {type: object, name: Box, properties: {depth: {type: number, rules: [positive]}}}
    rules: [shortLabel, shortId]
    answer: {type: string}
  tall:
    guide: Has the height first.
    properties:
      height: {type: number, rules: [positive]}
      width: {type: number, rules: [positive]}
      box: {type: object, name: TallBox, properties: {depth: {type: number, rules: [positive]}}}
    answer: {type: string}
  plain:
    guide: Has the same keys, with other types and no rules.
    properties:
      width: {type: string}
      height: {type: number}
      box: {type: number}
    answer: {type: string}
"""


@pytest.fixture(scope="module")
def validators(tmp_path_factory):
    directory = tmp_path_factory.mktemp("host")
    (directory / "spec.yaml").write_text(SPEC)
    return GeneratedValidators(directory, directory / "spec.yaml")


@pytest.mark.parametrize(
    ("type_name", "keys", "expected_paths"),
    [
        ("wide", {"width": 0, "height": 0, "box": {"depth": 0}}, [".width", ".height", ".box.depth", "", ""]),
        ("tall", {"width": 0, "height": 0, "box": {"depth": 0}}, [".height", ".width", ".box.depth"]),
        ("plain", {"width": "", "height": 0, "box": 0}, []),
        ("unknown", {"width": 0}, [".type"]),
    ],
)
def test_each_type_gets_its_own_rules_in_its_own_order(validators, type_name, keys, expected_paths):
    form = build_form(build_field(type_name, "long_id", label="Long label", **keys))
    [result] = validators.call_both([("validateForm", form)])
    assert [error["path"].removeprefix("fields[0]") for error in result["errors"]] == expected_paths

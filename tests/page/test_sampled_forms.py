"""Test that the page renders sampled forms and submits their answers unchanged."""

import json
from pathlib import Path

import pytest

import formwright as fw
from formwright.testing.sampling.answers import sample_answers
from formwright.testing.sampling.choice_source import SeededChoiceSource
from formwright.testing.sampling.forms import sample_form

FORM_COUNT = 25
RENDER_AND_SUBMIT = """async ([formJson, answersJson]) => {
    const element = document.createElement("formwright-form");
    Object.assign(element, { form: JSON.parse(formJson), initialAnswers: JSON.parse(answersJson), compact: true });
    document.querySelector("main").replaceChildren(element);
    let data;
    element.addEventListener("formwright-submit", (event) => (data = event.detail.data));
    await element.submit();
    return JSON.stringify(data ?? element.store.getState().errors);
}"""


@pytest.mark.parametrize("spec", ["rich", Path(__file__).with_name("host.yaml")], ids=["rich", "host"])
def test_sampled_answers_are_submitted_unchanged(open_form, spec):
    surface = fw.Surface(spec=spec)
    page = open_form({"version": "1.2", "fields": [{"id": "a", "type": "text", "label": "A"}]}, spec=surface.spec).page
    for seed in range(FORM_COUNT):
        choices = SeededChoiceSource(seed)
        form = {key: value for key, value in sample_form(surface, choices).items() if key != "respondent"}
        questionnaire = surface.questionnaire(form)
        answers = sample_answers(questionnaire, choices)
        submission = json.loads(page.evaluate(RENDER_AND_SUBMIT, [json.dumps(form), json.dumps(answers)]))
        assert submission == questionnaire.validate(answers).data, seed

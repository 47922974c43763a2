"""Run the scenarios of scenarios.jsx in Chromium, and render the hooks in Node."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCENARIOS = Path(__file__).with_name("scenarios.jsx")


@pytest.fixture(scope="module")
def scenario_script():
    options = ["--bundle", "--jsx=automatic", "--global-name=scenarios"]
    return subprocess.check_output([ROOT / "node_modules/.bin/esbuild", SCENARIOS, *options], text=True)


@pytest.mark.parametrize("name", re.findall(r"^export async function (\w+)", SCENARIOS.read_text(), re.MULTILINE))
def test_scenario_passes(page, scenario_script, name):
    page.add_script_tag(content=scenario_script)
    page.evaluate(f"scenarios.{name}()")


def test_hooks_render_without_a_dom():
    program = """
        import { createElement } from "react";
        import { renderToString } from "react-dom/server";
        import * as surface from "./generated/rich/validator.js";
        import { FormView, useField, useFormStream, useWizard } from "./generated/web/react.js";

        const text = '{"fields": [{"id": "a", "type": "text", "label": "A", "defaultValue": "<Ada>"}]}';
        function App() {
          const stream = useFormStream({ surface, text, isDone: true });
          const { value } = useField(useWizard(stream), "a");
          return createElement("p", null, value, createElement(FormView, { ...stream, theme: "dark" }));
        }
        console.log(renderToString(createElement(App)));
    """
    process = subprocess.run(["node", "--input-type=module", "-e", program], cwd=ROOT, capture_output=True, text=True)
    assert process.stderr == ""
    assert process.stdout == '<p>&lt;Ada&gt;<formwright-form theme="dark"></formwright-form></p>\n'

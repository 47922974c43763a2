"""Check what only JavaScript has: its types, its values that are not JSON, its environments and its examples."""

import json
import re
import subprocess

from tests.conformance.harness import DIRECTORY
from tests.page.harness import launch_chromium
from tests.test_docs import extract_code_blocks

ROOT = DIRECTORY.parent.parent
TSC = [ROOT / "node_modules/.bin/tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]


def run_program(*command):
    process = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def test_generated_code_passes_strict_tsc(harness, tmp_path):
    # runtime.d.ts omits the functions that only generated code calls, so modules are checked against the source.
    runtime_path = json.dumps(str(ROOT / "typescript/src/runtime/index.js"))
    paths = []
    for name in harness.surfaces:
        source = (harness.output_directory / name / "validator.js").read_text(encoding="utf-8")
        (tmp_path / f"{name}.mjs").write_text(source.replace('"../runtime.js"', runtime_path), encoding="utf-8")
        paths += [f"{name}.mjs", str(harness.output_directory / name / "validator.d.ts")]
    options = {"allowJs": True, "checkJs": True, "rootDir": tmp_path.anchor, "skipLibCheck": False}
    config = {"extends": str(ROOT / "typescript/tsconfig.json"), "compilerOptions": options, "files": paths}
    (tmp_path / "tsconfig.json").write_text(json.dumps({**config, "include": []}))
    run_program(TSC[0], "--project", tmp_path)


def test_declarations_type_a_consumer():
    run_program(*TSC, "--skipLibCheck", DIRECTORY / "typed_consumer.ts")


def test_node_test_file_passes():
    assert re.search(r"pass [1-9]", run_program("node", "--test", DIRECTORY / "javascript_values.test.mjs"))


def test_ai_sdk_example_retries_from_feedback():
    assert run_program("node", "examples/ai-sdk/round-trip.mjs").splitlines()[1:] == [
        '- fields[1].type: "numbr" is not a type that is available. Did you mean "number"?',
        "Form: Name, Guests",
        "Booked a table for 4 under Ada.",
    ]


def test_manual_example_output_matches_comments():
    program = "".join(extract_code_blocks(ROOT / "docs/javascript.md", "js"))
    program = program.replace('"acme/intake"', '"./generated/default/validator.js"')
    output = run_program("node", "--disallow-code-generation-from-strings", "--input-type=module", "-e", program)
    assert output.splitlines() == re.findall(r"console\.log\(.*; // (.*)", program)


def test_validator_runs_in_a_worker_without_eval():
    scripts = {
        "/worker.js": """
            import { parseForm, validateAnswers } from "/default/validator.js";
            const field = { id: "a", type: "text", label: "A", validation: { pattern: "^(a+)+$" } };
            const { form } = parseForm(`Here: ${JSON.stringify({ fields: [field] })}`);
            postMessage(validateAnswers(form, { a: `${"a".repeat(50)}!` }).errors[0].code);""",
        **{path: (ROOT / f"generated{path}").read_text() for path in ("/runtime.js", "/default/validator.js")},
    }

    def serve_script(route):
        script = scripts.get(route.request.url.removeprefix("http://localhost"))
        headers = {"Content-Security-Policy": "default-src 'self'"}
        route.fulfill(body=script or "", content_type="text/javascript" if script else "text/html", headers=headers)

    with launch_chromium() as browser:
        page = browser.new_page()
        page.context.route("**", serve_script)
        page.goto("http://localhost/")
        code = page.evaluate("""new Promise((resolve, reject) => {
            const worker = new Worker("/worker.js", {type: "module"});
            worker.onmessage = (event) => resolve(event.data);
            worker.onerror = reject;
        })""")
    assert code == "pattern"

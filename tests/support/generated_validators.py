"""Generate both validators from a spec, and call them on the same input."""

import json
import runpy
import subprocess

from formwright.emit.validators.python_printer import to_snake_case
from tests.support.host_project import HostProject

NODE_SCRIPT = """
import { readFileSync } from "node:fs";
const validator = await import(process.argv[1]);
const calls = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(calls.map(([name, ...values]) => validator[name](...values))));
"""


class GeneratedValidators:
    def __init__(self, directory, spec):
        (directory / "formwright.yaml").write_text(f"spec: {json.dumps(str(spec))}\nproviders: [openai]")
        HostProject().run_generate("--config", str(directory))
        self.directory = directory / "generated/default"
        self._module = runpy.run_path(self.directory / "validator.py")

    def call_both(self, calls):
        """Return the JSON result of each `(function_name, *arguments)`, which must be equal in both languages."""
        results = [self._module[to_snake_case(name)](*arguments) for name, *arguments in calls]
        results = [result if isinstance(result, list) else result.to_dict() for result in results]
        command = ["node", "--input-type=module", "-e", NODE_SCRIPT, (self.directory / "validator.js").as_uri()]
        assert json.loads(subprocess.check_output(command, input=json.dumps(calls).encode(), timeout=60)) == results
        return results

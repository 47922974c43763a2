"""Create and build a host project in a temporary working directory."""

import shutil
import textwrap
from pathlib import Path

from click.testing import CliRunner

from formwright.cli import main

SPECS = Path(__file__).parents[1] / "compiler/specs"
TSC = Path(__file__).parents[2] / "node_modules/.bin/tsc"


class HostProject:
    """A project in the working directory."""

    def write_file(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(textwrap.dedent(text).lstrip("\n").encode())

    def use_spec(self, name, config=""):
        shutil.copy(SPECS / f"{name}.yaml", ".")
        self.write_file("formwright.yaml", f"spec: {name}.yaml\n{config}")

    def run_command(self, *arguments):
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def run_generate(self, *arguments):
        result = self.run_command("generate", *arguments)
        assert result.exit_code == 0, result.output
        return result

    def read_files(self, directory="generated"):
        return {
            str(path.relative_to(directory)): path.read_bytes() for path in Path(directory).rglob("*") if path.is_file()
        }

"""Run a `formwright` command in the test's process."""

from click.testing import CliRunner

from formwright.cli import main


def run_command(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)

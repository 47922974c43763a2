"""Check that the docs' Python runs, their YAML compiles, their links resolve, and each command shows an example."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from formwright.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE_BLOCK = re.compile(r"^(<!-- not run -->\n)?```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# ([\w/.-]+\.yaml)\n")


def extract_code_blocks(page, language):
    return [
        code
        for skip_marker, block_language, code in CODE_BLOCK.findall(page.read_text())
        if block_language == language and not skip_marker
    ]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if extract_code_blocks(page, "python")], ids=lambda page: page.name
)
def test_the_examples_run(page, tmp_path):
    """Save each YAML block that begins with `# name.yaml` under that name, generate, then run the Python."""
    for code in extract_code_blocks(page, "yaml"):
        if file_name_match := FILE_NAME.match(code):
            (path := tmp_path / file_name_match[1]).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(code)
    if (tmp_path / "formwright.yaml").exists():
        subprocess.run([sys.executable, "-m", "formwright", "generate"], cwd=tmp_path, check=True)
    (tmp_path / "page.py").write_text("\n".join(extract_code_blocks(page, "python")))
    subprocess.run([sys.executable, "page.py"], cwd=tmp_path, check=True, timeout=120)


def extract_anchors(page):
    headings = re.findall(r"^#+ (.*)", CODE_BLOCK.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_resolve(page):
    prose = re.sub(r"`[^`\n]*`", "", CODE_BLOCK.sub("", page.read_text()))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in extract_anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


@pytest.mark.parametrize("command", main.list_commands(None))
def test_help_shows_an_example(command):
    assert re.search(
        rf"Examples?:.*formwright {command}\b", CliRunner().invoke(main, [command, "-h"]).output, re.DOTALL
    )

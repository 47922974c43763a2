"""Render the Jinja templates, and escape a spec's text for each output language."""

from __future__ import annotations

import json
import re
import traceback
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from formwright.errors import CompileError, Diagnostic, Location, format_suggestion

if TYPE_CHECKING:
    from jinja2 import Environment

OVERRIDABLE_TEMPLATES = (
    *("guidance.md.j2", "prompt.md.j2", "prompt.text.md.j2", "models.py.j2", "index.ts.j2", "reference.md.j2"),
    *("type-declarations.ts.j2", "fixed-form.py.j2", "fixed-form.ts.j2"),
)


class Templates:
    """A template loader in which a file in `overrides` replaces the built-in, still available as `built-in/<name>`."""

    def __init__(self, overrides: Path | None = None) -> None:
        self._overrides = overrides
        self._environment: Environment | None = None

    def list_loaded_paths(self) -> list[Path]:
        """Return the override files that have been rendered or included so far."""
        templates = self._environment.cache.values() if self._environment and self._environment.cache else ()
        filenames = (template.filename for template in templates)
        # A built-in template is loaded from a string, to which Jinja gives a placeholder name.
        return sorted(Path(filename) for filename in filenames if filename and filename != "<template>")

    def render_template(self, name: str, /, **context: Any) -> str:
        self._environment = self._environment or self._create_environment()
        try:
            return self._environment.get_template(name).render(context)
        except Exception as error:
            # Jinja rewrites tracebacks so that their frames are the templates' lines.
            override_directory = self._overrides and self._overrides.resolve()
            frames = reversed(traceback.extract_tb(error.__traceback__))
            frame = next(
                (frame for frame in frames if override_directory in Path(frame.filename).resolve().parents), None
            )
            if self._overrides is None:
                raise
            location = Location(frame.filename, frame.lineno or 1) if frame else Location(str(self._overrides / name))
            raise CompileError([Diagnostic(location, "template", f"{error}.")]) from error

    def check_override_names(self) -> list[Diagnostic]:
        """Report misnamed overrides that would be silently ignored, such as `prompt.md` for `prompt.md.j2`."""
        paths = sorted(self._overrides.iterdir()) if self._overrides else []
        stems = {name.partition(".")[0] for name in OVERRIDABLE_TEMPLATES}
        return [
            Diagnostic(
                Location(str(path)),
                "unknown-template",
                f"No built-in template has this name. {format_suggestion(path.name, OVERRIDABLE_TEMPLATES)}",
            )
            for path in paths
            if path.name not in OVERRIDABLE_TEMPLATES
            and path.name.partition(".")[0].lower() in stems
            and path.suffix in _TEMPLATE_SUFFIXES
        ]

    def _create_environment(self) -> Environment:
        from jinja2 import ChoiceLoader, Environment, FileSystemLoader, FunctionLoader, StrictUndefined

        def load_built_in(name: str) -> str | None:
            name = name.removeprefix("built-in/")
            return (
                (files("formwright") / "templates" / name).read_text("utf-8") if name in OVERRIDABLE_TEMPLATES else None
            )

        overrides = [FileSystemLoader(self._overrides, encoding="utf-8-sig")] if self._overrides else []
        environment = Environment(
            loader=ChoiceLoader([*overrides, FunctionLoader(load_built_in)]),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            cache_size=-1,  # Unbounded, so that `list_loaded_paths` is complete.
        )
        environment.filters.update(json=format_compact_json, markdown=escape_markdown, doc_comment=format_doc_comment)
        return environment


_TEMPLATE_SUFFIXES = (".j2", ".J2", ".jinja", ".jinja2", ".md", ".txt", ".py", ".ts")
BUILT_IN_TEMPLATES = Templates()


def format_compact_json(value: object) -> str:
    """Serialize `value` as minified JSON, which is also a valid TypeScript literal."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def format_doc_comment(text: str) -> str:
    body = collapse_whitespace(text).replace("*/", "*\\/")
    return f"/** {body} */"


def format_code_span(value: object) -> str:
    """Format `value` as a Markdown code span, or as escaped text if it contains a backtick."""
    text = value if isinstance(value, str) and value else format_compact_json(value)
    return escape_markdown(text if "`" in text else f"`{text}`")


def escape_markdown(text: str) -> str:
    """Escape `text` as one line for a Markdown table cell, preserving only its code spans."""

    def escape_match(match: re.Match[str]) -> str:
        return match["code"].replace("|", "\\|") if match["code"] else f"\\{match[0]}"

    return re.sub(r"(?P<code>(?<!`)`[^`]+`(?!`))|[\\`*_<\[|&~]|^[#>+=-]", escape_match, collapse_whitespace(text))

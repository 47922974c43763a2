"""Build request parameters for Ollama's native chat API."""

import orjson

from formwright.json_values import JsonObject
from formwright.providers.adapters.base import ToolDefinition, UnsupportedError
from formwright.providers.adapters.openai_chat import ChatAdapter

_ALTERNATIVE = 'To always get a form, pass response_format("ollama") as `format`, with the text prompt.'
_ROOT_KEYWORDS = ("type", "properties", "required", "$defs")
_PROPERTY_KEYWORDS = ("type", "description", "enum", "items")


class OllamaAdapter(ChatAdapter):
    enforces_every_format = True

    def build_tool(self, definition: ToolDefinition) -> JsonObject:
        if definition.strict:
            raise UnsupportedError(f"Provider ollama does not support strict=True for tools. {_ALTERNATIVE}")
        schema = {keyword: value for keyword, value in definition.schema.items() if keyword in _ROOT_KEYWORDS}
        schema["properties"] = {key: _move_keywords_to_description(node) for key, node in schema["properties"].items()}
        return super().build_tool(definition._replace(schema=schema))

    def build_tool_choice(self, name: str) -> JsonObject:
        raise UnsupportedError(f"Provider ollama cannot force a tool call. {_ALTERNATIVE}")

    def build_response_format(self, definition: ToolDefinition) -> JsonObject:
        return definition.schema


def _move_keywords_to_description(node: JsonObject) -> JsonObject:
    """Move the keywords that Ollama drops from a top-level property into its description."""
    supported = {keyword: value for keyword, value in node.items() if keyword in _PROPERTY_KEYWORDS}
    if unsupported_keywords := {keyword: value for keyword, value in node.items() if keyword not in supported}:
        supported["description"] = (
            f"{node.get('description', '')} {orjson.dumps(unsupported_keywords).decode()}".lstrip()
        )
    return supported

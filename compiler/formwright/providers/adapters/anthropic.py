"""Build request parameters for Anthropic's Messages API."""

from formwright.json_values import JsonObject
from formwright.providers.adapters.base import ProviderAdapter, ToolDefinition


class AnthropicAdapter(ProviderAdapter):
    enforces_every_format = True

    def build_tool(self, definition: ToolDefinition) -> JsonObject:
        name, description, schema, _ = definition
        return {"name": name, "description": description, "input_schema": schema, **definition.strict_flag}

    def build_tool_choice(self, name: str) -> JsonObject:
        return {"type": "tool", "name": name}

    def build_response_format(self, definition: ToolDefinition) -> JsonObject:
        return {"format": {"type": "json_schema", "schema": definition.schema}}

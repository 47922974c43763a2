"""Build request parameters for OpenAI's Responses API."""

from formwright.json_values import JsonObject
from formwright.providers.adapters.base import ProviderAdapter, ToolDefinition


class ResponsesAdapter(ProviderAdapter):
    def build_tool(self, definition: ToolDefinition) -> JsonObject:
        name, description, schema, strict = definition
        # Without the flag this API tries strict mode, which makes every optional key mandatory.
        return {"type": "function", "name": name, "description": description, "parameters": schema, "strict": strict}

    def build_tool_choice(self, name: str) -> JsonObject:
        return {"type": "function", "name": name}

    def build_response_format(self, definition: ToolDefinition) -> JsonObject:
        name, _, schema, strict = definition
        return {"format": {"type": "json_schema", "name": name, "schema": schema, "strict": strict}}

"""Build request parameters for OpenAI's Chat Completions and compatible APIs."""

from formwright.json_values import JsonObject
from formwright.providers.adapters.base import ProviderAdapter, ToolDefinition


class ChatAdapter(ProviderAdapter):
    def build_tool(self, definition: ToolDefinition) -> JsonObject:
        name, description, schema, _ = definition
        function = {"name": name, "description": description, "parameters": schema, **definition.strict_flag}
        return {"type": "function", "function": function}

    def build_tool_choice(self, name: str) -> JsonObject | str:
        return {"type": "function", "function": {"name": name}}

    def build_response_format(self, definition: ToolDefinition) -> JsonObject:
        name, _, schema, strict = definition
        return {"type": "json_schema", "json_schema": {"name": name, "schema": schema, "strict": strict}}


class VllmAdapter(ChatAdapter):
    enforces_every_format = True


class LlamaCppAdapter(ChatAdapter):
    enforces_every_format = True

    def build_tool_choice(self, name: str) -> str:
        # The server ignores a choice by name.
        return "required"

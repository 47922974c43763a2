"""Build request parameters for Gemini's generateContent API."""

from formwright.json_values import JsonObject
from formwright.providers.adapters.base import ProviderAdapter, ToolDefinition


class GeminiAdapter(ProviderAdapter):
    enforces_every_format = True

    def build_tool(self, definition: ToolDefinition) -> JsonObject:
        name, description, schema, _ = definition
        # The older `parameters` takes an OpenAPI subset without references.
        return {"functionDeclarations": [{"name": name, "description": description, "parametersJsonSchema": schema}]}

    def build_tool_choice(self, name: str) -> JsonObject:
        return {"functionCallingConfig": {"mode": "ANY", "allowedFunctionNames": [name]}}

    def build_response_format(self, definition: ToolDefinition) -> JsonObject:
        return {"responseMimeType": "application/json", "responseJsonSchema": definition.schema}

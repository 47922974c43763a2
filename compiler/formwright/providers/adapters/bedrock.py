"""Build request parameters for Amazon Bedrock's Converse API, as boto3 takes them."""

import orjson

from formwright.json_values import JsonObject
from formwright.providers.adapters.base import ProviderAdapter, ToolDefinition


class BedrockAdapter(ProviderAdapter):
    enforces_every_format = True

    def build_tool(self, definition: ToolDefinition) -> JsonObject:
        name, description, schema, _ = definition
        tool = {"name": name, "description": description, "inputSchema": {"json": schema}, **definition.strict_flag}
        return {"toolSpec": tool}

    def build_tool_choice(self, name: str) -> JsonObject:
        return {"tool": {"name": name}}

    def build_response_format(self, definition: ToolDefinition) -> JsonObject:
        json_schema = {"name": definition.name, "schema": orjson.dumps(definition.schema).decode()}
        return {"textFormat": {"type": "json_schema", "structure": {"jsonSchema": json_schema}}}

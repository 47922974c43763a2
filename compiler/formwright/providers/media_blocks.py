"""Convert uploaded files to a provider's media blocks, within its limits on type, size and count."""

import re
from collections import Counter
from math import inf
from typing import Any

from formwright.json_values import JsonObject
from formwright.providers.attachments import Attachment, decode_attachment
from formwright.providers.envelopes import SUBMISSION_TABLE

_PLACEHOLDERS = SUBMISSION_TABLE["placeholders"]


def render_template(template: Any, variables: JsonObject) -> Any:
    """Substitute each `$variable` in `template`, and leave out the keys whose value is None."""
    if isinstance(template, dict):
        members = ((key, render_template(value, variables)) for key, value in template.items())
        return {key: value for key, value in members if value is not None}
    if isinstance(template, list):
        return [render_template(item, variables) for item in template]
    return variables[template[1:]] if template.startswith("$") else template


class MediaCollector:
    """Accumulates the media blocks of one message."""

    def __init__(self, envelope: JsonObject, call_id: str) -> None:
        self.blocks: list[Any] = []
        self._rules: list[JsonObject] = envelope.get("media", [])
        self._max_total_bytes = envelope.get("maxTotalBytes", inf)
        self._call_id = call_id
        self._total_bytes = 0
        self._largest_dimension = 0
        self._counts_by_rule = Counter[int]()

    def attach_file(self, file: JsonObject) -> str:
        """Add a block for `file` if the provider accepts it, and return the placeholder for its `dataUrl`."""
        if not self._rules:
            return str(_PLACEHOLDERS["type"])
        attachment = decode_attachment(file)
        types = {attachment.mime} if attachment.text is None else {attachment.mime, "text/*"}
        rule_index = next((index for index, rule in enumerate(self._rules) if types.intersection(rule["types"])), None)
        if rule_index is None:
            return str(_PLACEHOLDERS["type"])
        if placeholder := self._find_omission_reason(attachment, rule_index):
            return placeholder
        self._counts_by_rule[rule_index] += 1
        self._total_bytes += len(attachment.data)
        self._largest_dimension = max(self._largest_dimension, *attachment.dimensions)
        self.blocks.append(render_template(self._rules[rule_index]["block"], self._build_variables(attachment)))
        return str(_PLACEHOLDERS["attached"].format(len(self.blocks)))

    def _find_omission_reason(self, attachment: Attachment, rule_index: int) -> str | None:
        if not attachment.has_valid_signature or attachment.text == "":
            return str(_PLACEHOLDERS["content"])
        limits = {"maxTotalBytes": self._max_total_bytes, **self._rules[rule_index]}
        dimension = max(attachment.dimensions)
        if (many_images := limits.get("manyImages")) and (
            max(dimension, self._largest_dimension) > many_images["maxDimension"]
        ):
            limits["maxCount"] = many_images["aboveCount"]
        measurements = {
            "maxBytes": len(attachment.data),
            "maxDimension": dimension,
            "maxCount": self._counts_by_rule[rule_index] + 1,
            "maxTotalBytes": self._total_bytes + len(attachment.data),
        }
        for name, measurement in measurements.items():
            if measurement > limits.get(name, inf):
                return str(_PLACEHOLDERS[name].format(limits[name]))
        return None

    def _build_variables(self, attachment: Attachment) -> JsonObject:
        base64 = attachment.base64
        return {
            "name": attachment.name,
            "mime": attachment.mime,
            "bytes": attachment.data,
            "base64": base64,
            "dataUrl": f"data:{attachment.mime};base64,{base64}",
            "text": attachment.text,
            "format": SUBMISSION_TABLE["formats"].get(attachment.mime),
            # Bedrock requires a name that is unique in the conversation and has no punctuation, and shows it to the
            # model, so it must not be the respondent's text.
            "documentName": f"attachment {len(self.blocks) + 1} ({re.sub('[^A-Za-z0-9]', '-', self._call_id)})",
        }

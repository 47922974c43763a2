"""Define each provider's tool result message and media limits as JSON data, which the JavaScript runtime shares.

In a template, a string that starts with `$` is a variable. A key whose variable is undefined is left out.

| In `message` | Value |
|---|---|
| `$callId`, `$toolName` | The call that is answered |
| `$json` | The answers or the error, as JSON text |
| `$output`, `$error` | The same as a JSON value; one is defined on success and the other on failure |
| `$isError`, `$status` | `true` and `"error"`; undefined on success |
| `$media` | The media blocks; undefined if there are none |
| `$blocks` | The provider's `textBlock`, followed by the media blocks |
| `$content` | `$blocks` if there are media blocks, otherwise `$json` |

A media rule's `block` has `$name`, `$mime`, `$bytes`, `$base64`, `$dataUrl`, `$text`, `$format` and `$documentName`.
A file takes the first rule whose `types` has its MIME type, or `text/*` if it is UTF-8 text. Sizes are decoded bytes.
"""

from formwright.json_values import JsonObject

_PDF = "application/pdf"
_DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_STILL_IMAGE_TYPES = ["image/png", "image/jpeg", "image/webp"]
IMAGE_TYPES = [*_STILL_IMAGE_TYPES, "image/gif"]

_DOCUMENT_FORMATS = {
    _PDF: "pdf",
    _DOCX: "docx",
    _XLSX: "xlsx",
    "application/msword": "doc",
    "application/vnd.ms-excel": "xls",
    "text/csv": "csv",
    "text/html": "html",
    "text/markdown": "md",
    "text/plain": "txt",
}
# No provider documents a size for text, but a request that overflows the context window is rejected.
_TEXT_RULE = {"types": ["text/*"], "maxBytes": 500_000}
_CHAT_MESSAGE = {"role": "tool", "tool_call_id": "$callId", "content": "$json"}
_CHAT = {"requiresCallId": True, "message": _CHAT_MESSAGE}
_BASE64_SOURCE = {"type": "base64", "media_type": "$mime", "data": "$base64"}
_INLINE_DATA = {"inlineData": {"mimeType": "$mime", "data": "$base64"}}

# Each `maxTotalBytes` is the provider's request limit, less base64's overhead and about 1 MB for the conversation.
_PROVIDERS = {
    "openai": _CHAT,
    "openai-responses": {
        "requiresCallId": True,
        "message": {"type": "function_call_output", "call_id": "$callId", "output": "$content"},
        "textBlock": {"type": "input_text", "text": "$json"},
        "maxTotalBytes": 36_000_000,
        "media": [
            {
                "types": IMAGE_TYPES,
                "maxBytes": 15_000_000,
                "maxCount": 500,
                "block": {"type": "input_image", "image_url": "$dataUrl"},
            },
            {"types": [_PDF], "block": {"type": "input_file", "filename": "$name", "file_data": "$dataUrl"}},
            {**_TEXT_RULE, "block": {"type": "input_text", "text": "$text"}},
        ],
    },
    "anthropic": {
        "requiresCallId": True,
        "message": {
            "role": "user",
            "content": [
                {"type": "tool_result", "tool_use_id": "$callId", "content": "$content", "is_error": "$isError"}
            ],
        },
        "textBlock": {"type": "text", "text": "$json"},
        "maxTotalBytes": 23_000_000,
        "media": [
            {
                "types": IMAGE_TYPES,
                "maxBytes": 3_932_160,  # 5 MiB as base64
                "maxCount": 100,
                "maxDimension": 8000,
                "manyImages": {"aboveCount": 20, "maxDimension": 2000},
                "block": {"type": "image", "source": _BASE64_SOURCE},
            },
            {"types": [_PDF], "block": {"type": "document", "source": _BASE64_SOURCE}},
            {
                **_TEXT_RULE,
                "block": {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "$text"}},
            },
        ],
    },
    "gemini": {
        "message": {
            "role": "user",
            "parts": [
                {
                    "functionResponse": {
                        "id": "$callId",
                        "name": "$toolName",
                        # Always wrapped, or a field with the id "error" would be read as a failure.
                        "response": {"output": "$output", "error": "$error"},
                        "parts": "$media",
                    }
                }
            ],
        },
        "maxTotalBytes": 14_000_000,
        "media": [
            {"types": _STILL_IMAGE_TYPES, "maxBytes": 7_000_000, "maxCount": 3000, "block": _INLINE_DATA},
            {"types": [_PDF], "block": _INLINE_DATA},
            {**_TEXT_RULE, "block": {"inlineData": {"mimeType": "text/plain", "data": "$base64"}}},
        ],
    },
    "mistral": {**_CHAT, "message": {**_CHAT_MESSAGE, "name": "$toolName"}},
    "ollama": {
        "message": {"role": "tool", "tool_name": "$toolName", "content": "$json", "images": "$media"},
        "media": [{"types": _STILL_IMAGE_TYPES, "block": "$base64"}],
    },
    "bedrock": {
        "requiresCallId": True,
        "message": {
            "role": "user",
            "content": [{"toolResult": {"toolUseId": "$callId", "content": "$blocks", "status": "$status"}}],
        },
        "textBlock": {"text": "$json"},
        "media": [
            {
                "types": IMAGE_TYPES,
                "maxBytes": 3_750_000,
                "maxCount": 20,
                "maxDimension": 8000,
                # Raw bytes, since the AWS SDKs do the encoding.
                "block": {"image": {"format": "$format", "source": {"bytes": "$bytes"}}},
            },
            {
                "types": list(_DOCUMENT_FORMATS),
                "maxBytes": 4_500_000,
                "maxCount": 5,
                "block": {"document": {"format": "$format", "name": "$documentName", "source": {"bytes": "$bytes"}}},
            },
        ],
    },
    "llama-cpp": _CHAT,
    "vllm": _CHAT,
    "generic": {"message": {"role": "user", "content": "$json"}},
}

SUBMISSION_TABLE: JsonObject = {
    "providers": _PROVIDERS,
    "formats": {**_DOCUMENT_FORMATS, **{mime: mime.removeprefix("image/") for mime in IMAGE_TYPES}},
    # The type under which a file is sent, where providers do not list its declared type.
    "typeAliases": {
        "image/jpg": "image/jpeg",
        **dict.fromkeys(("application/json", "application/xml", "application/yaml"), "text/plain"),
    },
    # A regular expression for the first 16 bytes of a file of each type, in hexadecimal.
    "signatures": {
        "image/png": "89504e47",
        "image/jpeg": "ffd8ff",
        "image/gif": "47494638",
        "image/webp": "52494646.{8}57454250",
        _PDF: "25504446",
        _DOCX: "504b",
        _XLSX: "504b",
        "application/msword": "d0cf11e0",
        "application/vnd.ms-excel": "d0cf11e0",
    },
    # What replaces a file's `dataUrl`.
    "placeholders": {
        "attached": "<attachment {0}>",
        "omitted": "<omitted>",
        "type": "<omitted: this provider takes no file of this type in a tool result>",
        "content": "<omitted: the file is empty, or its content is not of its type>",
        "maxBytes": "<omitted: over the limit of {0} bytes for a file of this type>",
        "maxCount": "<omitted: over the limit of {0} files of this kind>",
        "maxDimension": "<omitted: over the limit of {0} pixels on a side>",
        "maxTotalBytes": "<omitted: over the limit of {0} bytes for all files together>",
    },
}

"""Map each provider to the adapter that builds its request parameters."""

from formwright.errors import FormwrightError, format_suggestion
from formwright.providers.adapters.anthropic import AnthropicAdapter
from formwright.providers.adapters.base import ProviderAdapter
from formwright.providers.adapters.bedrock import BedrockAdapter
from formwright.providers.adapters.gemini import GeminiAdapter
from formwright.providers.adapters.ollama import OllamaAdapter
from formwright.providers.adapters.openai_chat import ChatAdapter, LlamaCppAdapter, VllmAdapter
from formwright.providers.adapters.openai_responses import ResponsesAdapter

_ADAPTERS = {
    adapter.provider: adapter
    for adapter in (
        ChatAdapter("openai"),
        ResponsesAdapter("openai-responses"),
        AnthropicAdapter("anthropic"),
        GeminiAdapter("gemini"),
        ChatAdapter("mistral"),
        OllamaAdapter("ollama"),
        BedrockAdapter("bedrock"),
        LlamaCppAdapter("llama-cpp"),
        VllmAdapter("vllm"),
    )
}
PROVIDERS = tuple(_ADAPTERS)


def get_tool_adapter(provider: str) -> ProviderAdapter:
    if provider == "generic":
        raise FormwrightError(
            'Provider "generic" only formats submissions. Use `text_prompt`, or build a tool from `parameters`.'
        )
    if provider not in PROVIDERS:
        raise FormwrightError(f'Unknown provider "{provider}". {format_suggestion(str(provider), PROVIDERS)}')
    return _ADAPTERS[provider]

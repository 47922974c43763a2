"""Define the interface of a provider adapter."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from formwright.errors import FormwrightError
from formwright.json_values import JsonObject


class ToolDefinition(NamedTuple):
    """A provider-independent tool or response format."""

    name: str
    description: str
    schema: JsonObject
    strict: bool

    @property
    def strict_flag(self) -> JsonObject:
        """The `strict` key for APIs in which its absence means false."""
        return {"strict": True} if self.strict else {}


class UnsupportedError(FormwrightError):
    """The provider lacks the requested feature. The message names the alternative."""


class ProviderAdapter(ABC):
    enforces_every_format = False
    """Whether response formats have no non-strict mode, and so must always use the provider's schema dialect."""

    def __init__(self, provider: str) -> None:
        self.provider = provider

    @abstractmethod
    def build_tool(self, definition: ToolDefinition) -> JsonObject:
        """Return one entry of the request's list of tools."""

    @abstractmethod
    def build_tool_choice(self, name: str) -> JsonObject | str:
        """Return the request parameter that forces a call of the tool `name`."""

    @abstractmethod
    def build_response_format(self, definition: ToolDefinition) -> JsonObject:
        """Return the request parameter that constrains the whole reply to a form."""

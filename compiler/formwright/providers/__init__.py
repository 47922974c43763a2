"""Build each provider's requests, read its responses, and format answers as its tool results."""

from formwright.providers.adapters import PROVIDERS
from formwright.providers.response_parser import Call, Reply, read_response
from formwright.providers.submissions import format_submission, format_submission_error

__all__ = ["PROVIDERS", "Call", "Reply", "format_submission", "format_submission_error", "read_response"]

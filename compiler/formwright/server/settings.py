"""Read and validate the server's address, credentials and limits."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self
from urllib.parse import urlsplit

from formwright.errors import FormwrightError
from formwright.limits import MAX_UPLOAD_BYTES
from formwright.server.defaults import DEFAULT_HOST, DEFAULT_PORT, WILDCARD_HOSTS, format_http_url, is_loopback
from formwright.server.owner_token import load_or_create_token

DAY_SECONDS = 24 * 3600
MIB = 1024 * 1024


@dataclass(frozen=True)
class Settings:
    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    secret: str = field(default="", repr=False)
    token: str = field(default_factory=lambda: secrets.token_hex(32), repr=False)
    """Identifies the owner if `secret` is empty."""
    public_url: str = ""
    basic_auth: str = field(default="", repr=False)
    """The `user:password` that respondents must send."""
    max_upload_bytes: int = MAX_UPLOAD_BYTES
    upload_quota_bytes: int = 1024 * MIB
    """The total size of one form's files."""
    submission_quota_bytes: int = 1024 * MIB
    """The total size of one persistent form's submissions."""
    retention_seconds: float = 30 * DAY_SECONDS
    rate_limit: float = 3000
    """Submits per minute from one address, and likewise uploads. 0 disables the limit."""

    def __post_init__(self) -> None:
        public_url = urlsplit(self.public_url)
        if self.public_url and not (public_url.scheme in ("http", "https") and public_url.hostname):
            raise FormwrightError(
                f"Invalid PUBLIC_BRIDGE_URL {self.public_url!r}: expected a URL such as https://forms.example.com."
            )
        for host in (self.host, public_url.hostname):
            if host is not None and not is_loopback(host) and not self.secret:
                raise FormwrightError(
                    f"Host {host!r} is not a loopback address. Set WEBHOOK_SECRET to a long random string."
                )

    @classmethod
    def from_environment(
        cls, host: str = DEFAULT_HOST, port: int = DEFAULT_PORT, variables: Mapping[str, str] = os.environ
    ) -> Self:
        user, password = variables.get("FORMS_AUTH_USER"), variables.get("FORMS_AUTH_PASSWORD")
        if bool(user) != bool(password):
            unset_name = "FORMS_AUTH_PASSWORD" if user else "FORMS_AUTH_USER"
            raise FormwrightError(
                f"Set both FORMS_AUTH_USER and FORMS_AUTH_PASSWORD, or neither; {unset_name} is unset."
            )
        settings = cls(
            host,
            port,
            secret=variables.get("WEBHOOK_SECRET", "").strip(),
            public_url=variables.get("PUBLIC_BRIDGE_URL", "").strip().rstrip("/"),
            basic_auth=f"{user}:{password}" if user else "",
            upload_quota_bytes=int(_read_number(variables, "FORMWRIGHT_UPLOAD_QUOTA_MIB", MIB, cls.upload_quota_bytes)),
            submission_quota_bytes=int(
                _read_number(variables, "FORMWRIGHT_SUBMISSION_QUOTA_MIB", MIB, cls.submission_quota_bytes)
            ),
            retention_seconds=_read_number(variables, "FORMWRIGHT_RETENTION_DAYS", DAY_SECONDS, cls.retention_seconds),
            rate_limit=_read_number(variables, "FORMWRIGHT_RATE_LIMIT", 1, cls.rate_limit, allow_zero=True),
        )
        return settings if settings.secret else replace(settings, token=load_or_create_token())

    @property
    def owner_credential(self) -> str:
        return self.secret or self.token

    @property
    def base_url(self) -> str:
        """The prefix of the links that respondents open."""
        is_default_host = self.host in (DEFAULT_HOST, *WILDCARD_HOSTS)
        return self.public_url or format_http_url("localhost" if is_default_host else self.host, self.port)

    @property
    def limit_variables(self) -> dict[str, str]:
        """The environment variables that give another server the same limits."""
        return {
            "FORMWRIGHT_UPLOAD_QUOTA_MIB": f"{self.upload_quota_bytes / MIB}",
            "FORMWRIGHT_SUBMISSION_QUOTA_MIB": f"{self.submission_quota_bytes / MIB}",
            "FORMWRIGHT_RETENTION_DAYS": f"{self.retention_seconds / DAY_SECONDS}",
            "FORMWRIGHT_RATE_LIMIT": f"{self.rate_limit}",
        }

    def get_form_url(self, form_id: str) -> str:
        return f"{self.base_url}/forms/{form_id}"

    def get_results_url(self, form_id: str) -> str:
        return f"{self.base_url}/results/{form_id}"


def _read_number(
    variables: Mapping[str, str], name: str, scale: int, default: float, *, allow_zero: bool = False
) -> float:
    if not (text := variables.get(name, "").strip()):
        return default
    try:
        if 0 < float(text) <= 1e6 or (allow_zero and float(text) == 0):
            return float(text) * scale
    except ValueError:
        pass
    raise FormwrightError(f"Invalid {name} {text!r}: expected a positive number up to 1000000.")

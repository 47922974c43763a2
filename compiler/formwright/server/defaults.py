"""Define the default address and data directory. Clients import this module, so it has few dependencies."""

from ipaddress import ip_address
from pathlib import Path

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 3847
WILDCARD_HOSTS = ("0.0.0.0", "::")


def format_http_url(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def get_data_directory() -> Path:
    """Return the current user's data directory for Formwright, creating it if it is missing."""
    from platformdirs import user_data_path

    directory = user_data_path("formwright", appauthor=False)
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    return directory

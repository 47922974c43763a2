"""Read or create the token that identifies the owner to a server that has no WEBHOOK_SECRET."""

import hmac
import os
from pathlib import Path

from formwright.errors import FormwrightError
from formwright.server.defaults import get_data_directory

_FILE_NAME = "token"


def read_token() -> str:
    """Return the current user's token, or "" if there is none."""
    try:
        return _read_token_file(get_data_directory() / _FILE_NAME)
    except (OSError, ModuleNotFoundError):  # Without the serve extra, this installation has no data directory.
        return ""


def load_or_create_token() -> str:
    try:
        path = get_data_directory() / _FILE_NAME
        if not _is_usable(path):
            from filelock import FileLock

            with FileLock(f"{path}.lock", mode=0o600):
                if not _is_usable(path):
                    path.unlink(missing_ok=True)
                    path.touch(mode=0o600)
                    path.write_text(os.urandom(32).hex(), encoding="utf-8")
        return _read_token_file(path)
    except OSError as error:
        raise FormwrightError(f"Cannot write the owner token: {error}. Set WEBHOOK_SECRET instead.") from error


def _read_token_file(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig").strip()


def _is_usable(path: Path) -> bool:
    # A token that other users could read is compromised, so it is replaced.
    return path.exists() and bool(_read_token_file(path)) and not (os.name == "posix" and path.stat().st_mode & 0o044)


def compute_token_proof(token: str, challenge: str, port: int) -> str:
    """Prove possession of `token` without revealing it. `port` stops a program on another port from relaying it."""
    return hmac.digest(token.encode(), f"proof {port} {challenge}".encode(), "sha256").hex()

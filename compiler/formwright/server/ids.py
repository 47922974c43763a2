"""Generate random and derived alphanumeric ids."""

import hashlib
import secrets
import string

_ALPHABET = string.ascii_letters + string.digits
_BASE = len(_ALPHABET)


def generate_random_id(length: int) -> str:
    return encode_id(secrets.token_bytes(32), length)


def derive_id(seed: str | bytes, length: int) -> str:
    """Return the same id for the same `seed`, so that a retry addresses what the first attempt stored."""
    return encode_id(hashlib.sha256(seed.encode() if isinstance(seed, str) else seed).digest(), length)


def encode_id(digest: bytes, length: int) -> str:
    number, text = int.from_bytes(digest) % _BASE**length, ""
    for _ in range(length):
        text += _ALPHABET[number % _BASE]
        number //= _BASE
    return text

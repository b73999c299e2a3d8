"""Ids for links, and the secret keys that stand in for accounts."""

import hashlib
import secrets
import string

from webviz.engine.messages import N_, UserError

_ALPHABET = string.ascii_letters + string.digits  # chat apps cut a link at a final - or _


def _random_text(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_id() -> str:
    return _random_text(12)  # 71 bits


def is_id(text: str) -> bool:
    return len(text) <= 32 and text.isascii() and text.isalnum()


def new_key() -> str:
    return _random_text(32)


def hash_key(key: str) -> str:
    """A fast hash is enough: the key is 190 random bits, not a password."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def fits(key: str, stored_hash: str) -> bool:
    return secrets.compare_digest(hash_key(key), stored_hash)


def wrong_key() -> UserError:
    return UserError("wrong_key", N_("The key is missing or wrong, so nothing was changed."))


def check_key(key: str, stored_hash: str) -> None:
    if not fits(key, stored_hash):
        raise wrong_key()

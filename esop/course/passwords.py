"""Passwords: those that people choose, and the one-time ones on sign-in slips.

A one-time password has 59 random bits and serves once, so it gets a fast salted hash: scrypt would
hold a roster of 2,000 for minutes. It is derived from its salt and from a key that only its issuer
has, such as their session's secret. So the issuer can print a slip again, yet the database holds
nothing that gives the password away.
"""

import hmac
import re
import secrets
from functools import cache

from werkzeug.security import check_password_hash, generate_password_hash

from esop.contracts import InputError, Phrase

MIN_CHARACTERS = 8
ONE_TIME = "one-time$"  # how such a hash begins

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be taken for another
_ONE_TIME_LETTERS = 12
_COMMON = ("01234567890", "9876543210", "password123", "qwertyuiop", "qwerty123", "йцукенгшщз")


def random_letters(count: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(count))


def in_fours(letters: str) -> str:
    return "-".join(re.findall(".{1,4}", letters))


def bare_letters(typed: str) -> str:
    """What was copied from paper or a blackboard, whatever its case, spaces and dashes."""
    return "".join(filter(str.isalnum, typed)).lower()


def hash_chosen(password: str, login: str, old: str = "") -> str:
    """Slow, so call it outside a transaction. Refuses a password that would be guessed first."""
    if len(password) < MIN_CHARACTERS:
        least = {"least": MIN_CHARACTERS}
        raise InputError(Phrase("A password needs at least {least} characters.", least))
    plain = password.lower()
    if plain == login.lower() or len(set(plain)) < 3 or any(plain in each for each in _COMMON):
        raise InputError(Phrase("This password is too easy to guess. Choose another."))
    if password == old:
        raise InputError(Phrase("The new password is the same as the old one. Choose another."))
    return generate_password_hash(password)


def new_one_time_hash(key: str) -> str:
    salt = secrets.token_hex(16)
    return _one_time_hash(salt, _derive(key, salt))


def recall_one_time(key: str, stored: str | None) -> str | None:
    """The password, if it is still unused and was issued with this key."""
    if not (stored and is_one_time(stored)):
        return None
    password = _derive(key, stored.split("$")[1])
    return password if _is_right_one_time(password, stored) else None


def is_one_time(stored: str | None) -> bool:
    return stored is not None and stored.startswith(ONE_TIME)


def is_own(stored: str | None) -> bool:
    """Whether the account's holder has chosen a password."""
    return stored is not None and not is_one_time(stored)


def is_right(password: str, stored: str | None) -> bool:
    """Always as slow, so that the time taken does not tell who has an account."""
    if stored and is_own(stored):
        return check_password_hash(stored, password)
    check_password_hash(_decoy_hash(), password)
    return stored is not None and _is_right_one_time(password, stored)


def _derive(key: str, salt: str) -> str:
    number = int.from_bytes(hmac.digest(key.encode(), f"password {salt}".encode(), "sha256"))
    base = len(_LETTERS)
    return in_fours("".join(_LETTERS[number // base**n % base] for n in range(_ONE_TIME_LETTERS)))


def _one_time_hash(salt: str, password: str) -> str:
    digest = hmac.digest(salt.encode(), bare_letters(password).encode(), "sha256")
    return f"{ONE_TIME}{salt}${digest.hex()}"


def _is_right_one_time(password: str, stored: str) -> bool:
    return hmac.compare_digest(_one_time_hash(stored.split("$")[1], password), stored)


@cache
def _decoy_hash() -> str:
    return generate_password_hash(secrets.token_hex(24))

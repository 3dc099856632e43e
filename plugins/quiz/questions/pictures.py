"""How a question's texts name its pictures."""

import re
from collections.abc import Iterable, Mapping

from esop.plugins.quiz.questions.model import Text

ADDRESS = re.compile(r"""(\b(?i:src)=["']?|\]\()([^"'()<>\s]+)""")  # in HTML or in Markdown


def addresses_in(texts: Iterable[Text]) -> list[str]:
    return [found[2] for text in texts if text for found in ADDRESS.finditer(text.source)]


def named_in(texts: Iterable[Text], pictures: Mapping[str, str]) -> dict[str, str]:
    addresses = addresses_in(texts) if pictures else ()
    return {name: pictures[name] for name in addresses if name in pictures}


def attach(pictures: dict[str, str], file_name: str, digest: str) -> str:
    """Add a picture under a name that needs no quoting and is no other's, and return that."""
    name = wanted = re.sub(r"[^\w.-]", "_", file_name)[-100:].strip(".") or "picture"
    if any(n.lower() == wanted.lower() and d != digest for n, d in pictures.items()):
        name = f"{digest[:8]}-{wanted[-91:]}"
    pictures[name] = digest
    return name

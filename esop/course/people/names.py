"""Comparing people's names, and making logins of them."""

import re
import unicodedata
from collections.abc import Container

_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўәғқңөұүһßłøđı"
_LATIN = (
    "a,b,v,g,d,e,e,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya,"
    "i,yi,ye,g,u,a,g,k,n,o,u,u,h,ss,l,o,d,i"
)
_TO_LATIN = str.maketrans(dict(zip(_CYRILLIC, _LATIN.split(","), strict=True)))
_STEM_LETTERS = 20


def words_of(name: str) -> tuple[str, ...]:
    """The same for two spellings that differ in case, order, punctuation or the dots of ё."""
    plain = re.sub("['’ʼ`]", "", name.casefold().replace("ё", "е"))
    return tuple(sorted(re.findall(r"\w+", plain))) or ((name,) if name else ())


def are_alike(one: str, other: str) -> bool:
    """Equal, or equal but for a patronymic or a middle name."""
    shorter, longer = sorted((set(words_of(one)), set(words_of(other))), key=len)
    return shorter == longer or (len(shorter) > 1 and shorter < longer)


def have_a_word_in_common(one: str, other: str) -> bool:
    """As a name has before and after a marriage, or a mended slip of the pen."""
    return not set(words_of(_latin(one))).isdisjoint(words_of(_latin(other)))


def make_login(name: str, taken: Container[str]) -> str:
    """Иванов Пётр Сергеевич is ivanov.ps, and his namesake is ivanov.ps2."""
    words = [plain for word in _latin(name).split() if (plain := re.sub("[^a-z]", "", word))]
    first, *rest = words or ["student"]
    stem = f"{first[:_STEM_LETTERS]}.{''.join(word[0] for word in rest[:3])}".rstrip(".")
    login, number = stem, 1
    while login in taken:
        number += 1
        login = f"{stem}{number}"
    return login


def _latin(name: str) -> str:
    parts = unicodedata.normalize("NFKD", name.lower().replace(".", " ").translate(_TO_LATIN))
    return "".join(letter for letter in parts if not unicodedata.combining(letter))

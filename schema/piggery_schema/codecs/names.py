"""Checks and compares names by how they look on screen, whatever characters they are made of."""

import unicodedata

import regex
from pydantic_core import PydanticCustomError

# Control characters, line breaks, and the marks that would reverse the direction of the text around a name.
_CONTROL = regex.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# Characters that show as a gap: spaces, Hangul fillers, the empty Braille cell, and a few blank signs.
_BLANK = regex.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159]+")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}]")
_NEITHER_MARK_NOR_SPACE = regex.compile(r"[^\p{M} ]")
_SPACE_NOT_BETWEEN_LETTERS = regex.compile(r"(?<![\p{L}\p{M}]) | (?!\p{L})")
# Cyrillic and Greek letters that look like Latin ones in either case. A small L counts as an I.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχl", "abekmhopctyxijsabezhikmnoptyxi")


def visible_part(text: str) -> str:
    """The text with one plain space for each gap, and without the characters that don't show."""
    return " ".join(_UNSEEN.sub("", _BLANK.sub(" ", text)).split())


def is_visible(name: str) -> bool:
    """Whether the name has a visible character. A combining accent without a letter doesn't count."""
    return bool(_NEITHER_MARK_NOR_SPACE.search(visible_part(name)))


def clean_name(value: object) -> object:
    """A pydantic validator that trims a name, and refuses one that is invisible or has control characters."""
    if not isinstance(value, str):
        return value
    if _CONTROL.search(name := value.strip()):
        raise PydanticCustomError("control", "")
    if name and not is_visible(name):
        raise PydanticCustomError("invisible", "")
    return name


def appearance(name: str) -> str:
    """A key that is equal for names that a reader could take for each other."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", visible_part(name)).casefold())
    return _SPACE_NOT_BETWEEN_LETTERS.sub("", folded).translate(_LOOKALIKES)

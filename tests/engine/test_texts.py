"""No text is missing in either language. The conformance suite renders them in real games."""

import gc
import re
from functools import partial
from importlib import import_module
from pkgutil import walk_packages
from string import Formatter
from types import MappingProxyType

import pytest

from piggery_engine import Piece, Text

CHINESE = re.compile("[\u4e00-\u9fff]")
# Common characters that only Simplified Chinese uses.
SIMPLIFIED = re.compile("[猪个这们没东买卖养动发选择数赛错误请务号设转换张轮结戏时间为与应该经开关对将无]")


def declared_texts():
    """Every Text that a constant of any module holds, however deep in a table, a refusal or a game."""
    packages = map(import_module, ("piggery_engine", "piggery_schema", "piggery_service"))
    names = [
        one.name for package in packages for one in walk_packages(package.__path__, f"{package.__name__}.")
    ]
    # Importing a program, or Alembic's script, would run it.
    modules = [import_module(name) for name in names if not name.endswith(("__main__", "revisions.env"))]
    left = [value for module in modules for name, value in vars(module).items() if not name.startswith("__")]
    seen = set()
    while left:
        value = left.pop()
        if isinstance(value, Text):
            yield value
        elif id(value) not in seen and is_data(value):
            seen.add(id(value))
            left += gc.get_referents(value)


def is_data(value):
    """Caches, loggers and the like are left out, since they can lead to the texts of other tests' games."""
    if isinstance(value, type):
        return value.__module__.startswith("piggery_")
    return isinstance(value, tuple | list | dict | partial | MappingProxyType | Piece)


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def fault(english, chinese):
    if not english or not chinese:
        return "a language is missing"
    if placeholders(english) != placeholders(chinese):
        return "the placeholders differ"
    has_words = any(char.isalpha() for words, *_ in Formatter().parse(english) for char in words)
    if CHINESE.search(english) or (has_words and not CHINESE.search(chinese)):
        return "a text is in the wrong language"
    return "it is Simplified Chinese" if SIMPLIFIED.search(chinese) else None


def test_every_text_has_both_languages():
    # Apollo's clients look for exactly these words, so they are never translated.
    texts = {text for text in declared_texts() if not text.en.startswith("PersistedQuery")}
    assert len(texts) > 150
    assert {text: fault(*text) for text in texts if fault(*text)} == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (Text("Pig {n}", "{n} 號豬"), None),
        (Text(", ", "、"), None),
        (Text("Pig"), "a language is missing"),
        (Text("Pig {n}", "豬"), "the placeholders differ"),
        (Text("Pig", "Pig"), "a text is in the wrong language"),
        (Text("豬", "豬"), "a text is in the wrong language"),
        (Text("Pig", "猪"), "it is Simplified Chinese"),
    ],
)
def test_a_missing_text_is_found(text, expected):
    assert fault(*text) == expected

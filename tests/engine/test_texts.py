"""No text is missing in either language. The conformance suite renders them in real games."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

ROOT = Path(__file__).parents[2]
SOURCES = sorted(
    path for top in ("engine", "schema", "service") for path in ROOT.glob(f"{top}/piggery_*/**/*.py")
)
CHINESE = re.compile("[\u4e00-\u9fff]")
# Common characters that only Simplified Chinese uses.
SIMPLIFIED = re.compile("[猪个这们没东买卖养动发选择数赛错误请务号设转换张轮结戏时间为与应该经开关对将无]")


def written_texts(source):
    """The line and both templates of each `Text(…)`, wherever it stands. A computed part reads as `{}`."""

    def template(node):
        if isinstance(node, ast.JoinedStr):
            return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
        return node.value if isinstance(node, ast.Constant) else "{}"

    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "Text":
            yield node.lineno, *map(template, [*node.args, *(keyword.value for keyword in node.keywords)])


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def fault(english="", chinese=""):
    if not english or not chinese:
        return "a language is missing"
    if placeholders(english) != placeholders(chinese):
        return "the placeholders differ"
    has_words = any(char.isalpha() for words, *_ in Formatter().parse(english) for char in words)
    if CHINESE.search(english) or (has_words and not CHINESE.search(chinese) and "{}" not in chinese):
        return "a text is in the wrong language"
    return "it is Simplified Chinese" if SIMPLIFIED.search(chinese) else None


def test_every_text_has_both_languages():
    found = [(path, *text) for path in SOURCES for text in written_texts(path.read_text("utf-8"))]
    assert len(found) > 150
    assert [f"{path}:{line}: {fault(*text)}" for path, line, *text in found if fault(*text)] == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('Text("Pig {n}", "{n} 號豬")', None),
        ('Text(", ", "、")', None),
        ('Text("Pig")', "a language is missing"),
        ('def f(): return engine.Text("Pig", zh="")', "a language is missing"),
        ('Text("Pig {n}", "豬")', "the placeholders differ"),
        ('Text("Pig", "Pig")', "a text is in the wrong language"),
        ('Text("豬", "豬")', "a text is in the wrong language"),
        ('Text("Pig", "猪")', "it is Simplified Chinese"),
    ],
)
def test_a_missing_text_is_found(source, expected):
    ((_, *text),) = written_texts(source)
    assert fault(*text) == expected

"""Valid queries drawn at random."""

from graphql import get_named_type, is_leaf_type
from hypothesis import strategies as st

from tests.harness.transports import schema

SWITCHES = ("yes", "no")
_CONDITIONS = ["true", "false", *(f"${name}" for name in SWITCHES)]
_DIRECTIVES = [""] * 20 + [f"@{name}(if: {value})" for name in ("include", "skip") for value in _CONDITIONS]
_DIRECTIVES += ["@skip(if: $no) @include(if: $yes)"]
_ROOTS = {
    'updates(matchId: "id")': "Update",
    'again: updates(matchId: "id", after: 0)': "Update",
    'match(id: "id")': "Match",
    'missing: match(id: "missing")': "Match",
    'refused: match(id: "refused")': "Match",
    'failed: updates(matchId: "refused")': "Update",
}


def _field(draw, kind):
    """A field's text and type. Objects are drawn more often than leaves, to reach the deep ones."""
    if kind.name == "Query":
        text = draw(st.sampled_from(list(_ROOTS)[:3] * 3 + list(_ROOTS)))
        return text, schema().get_type(_ROOTS[text])
    types = {name: get_named_type(field.type) for name, field in kind.fields.items()}
    name = draw(st.sampled_from([n for n in types for _ in range(1 if is_leaf_type(types[n]) else 6)]))
    return draw(st.sampled_from([name] * 6 + [f"my_{name}: {name}"])), types[name]


def _selection(draw, kind, fragments, budget):
    """Fields, aliases, repeats, `__typename`, directives, and inline and named fragments."""
    parts = []
    for _ in range(draw(st.integers(1, 4 if budget > 0 else 1))):
        form = draw(st.sampled_from(["field"] * 7 + ["typename", "inline", "named", "reused"]))
        directive = draw(st.sampled_from(_DIRECTIVES))
        known = [name for name, (on, _) in fragments.items() if on == kind.name]
        if form == "typename":
            parts.append(f"__typename {directive}")
        elif form == "reused" and known:
            parts.append(f"...{draw(st.sampled_from(known))} {directive}")
        elif form == "inline" and budget > 0:
            condition = draw(st.sampled_from(["", f"on {kind.name}"]))
            parts.append(f"... {condition} {directive} {_selection(draw, kind, fragments, budget - 2)}")
        elif form == "named" and budget > 0:
            inner = _selection(draw, kind, fragments, budget - 2)
            fragments[name := f"F{len(fragments)}"] = kind.name, inner
            parts.append(f"...{name} {directive}")
        else:
            text, inner = _field(draw, kind)
            within = "" if is_leaf_type(inner) else _selection(draw, inner, fragments, budget - 1)
            parts.append(f"{text} {directive} {within}")
    return "{ " + " ".join(parts) + " }"


@st.composite
def queries(draw):
    fragments = {}
    text = _selection(draw, schema().query_type, fragments, 4)
    text += "".join(f" fragment {name} on {kind} {inner}" for name, (kind, inner) in fragments.items())
    declared = " ".join(f"${name}: Boolean!" for name in SWITCHES if f"${name}" in text)
    return f"query({declared}) {text}" if declared else text

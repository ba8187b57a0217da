"""The limits on a document's size. They are checked before validation, which is slow on a large one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import graphql
from graphql import FieldNode, FragmentDefinitionNode, InlineFragmentNode, SelectionSetNode

from piggery_engine import Refusal, Text
from piggery_service.api.graphql import refusals

MOST_TOKENS = 4000
# Each field inside a list costs this many times more.
LIST_SIZE = 8

Fragments = Mapping[str, FragmentDefinitionNode]


class Limit(NamedTuple):
    most: int
    what: Text

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise self.refusal()

    def refusal(self) -> Refusal:
        return refusals.query_too_big(what=self.what, most=self.most)


DEPTH = Limit(20, Text("depth", "深度"))
ROOTS = Limit(10, Text("top-level fields", "最上層欄位數"))
ALIASES = Limit(50, Text("aliases", "別名數"))
REPEATS = Limit(20, Text("repeats of one field", "同一欄位的重複次數"))
SELECTIONS = Limit(2000, Text("fields, with fragments expanded", "展開片段後的欄位數"))
IN_ALL = Limit(10_000, Text("fields in all of its operations and fragments", "所有操作與片段的欄位總數"))
COST = Limit(40_000, Text("cost", "成本"))


def collect_fields(
    sets: Iterable[SelectionSetNode | None], fragments: Fragments, include: Callable[[Any], bool]
) -> dict[str, list[FieldNode]]:
    """Expand the fragments in the selections of one object, and group the fields by their response keys."""
    fields: dict[str, list[FieldNode]] = {}

    def add(selection_set: SelectionSetNode | None, nesting: int) -> None:
        # This check also ends a cycle of fragments.
        DEPTH.check(nesting)
        node: Any
        for node in filter(include, selection_set.selections if selection_set else ()):
            if isinstance(node, FieldNode):
                fields.setdefault((node.alias or node.name).value, []).append(node)
            elif fragment := node if isinstance(node, InlineFragmentNode) else fragments.get(node.name.value):
                add(fragment.selection_set, nesting + 1)

    for selection_set in sets:
        add(selection_set, 1)
    return fields


@dataclass
class Size:
    """The size of one operation or fragment, with its fragments expanded. It raises when over a limit."""

    schema: graphql.GraphQLSchema
    fragments: Fragments
    selections: int = 0
    aliases: int = 0
    cost: int = 0
    introspects: bool = False

    def add(self, sets: list[SelectionSetNode | None], parent: Any, weight: int = 1, depth: int = 1) -> None:
        """`parent` is the type that is selected from. It is None below a field that doesn't exist."""
        DEPTH.check(depth)
        fields = collect_fields(sets, self.fragments, self._count_selection)
        self.cost += weight * len(fields)
        self.aliases += sum(same[0].alias is not None for same in fields.values())
        ALIASES.check(self.aliases)
        if depth == 1 and parent:
            ROOTS.check(len(fields))
        for same in fields.values():
            REPEATS.check(len(same))
            self.introspects |= same[0].name.value in ("__schema", "__type")
            if within := [node.selection_set for node in same if node.selection_set]:
                field = graphql.is_object_type(parent) and self.schema.get_field(parent, same[0].name.value)
                kind: Any = field.type if field else None
                items = LIST_SIZE if graphql.is_list_type(graphql.get_nullable_type(kind)) else 1
                self.add([*within], graphql.get_named_type(kind), weight * items, depth + 1)
        COST.check(self.cost)

    def _count_selection(self, _: object) -> bool:
        self.selections += 1
        SELECTIONS.check(self.selections)
        return True

"""Reading a query's text: graphql-core parses and validates it, and the limits are checked in between."""

from dataclasses import dataclass
from typing import Any

import graphql
from graphql import FragmentDefinitionNode, OperationDefinitionNode
from graphql.validation.rules import overlapping_fields_can_be_merged

from piggery_engine.memo import memo
from piggery_schema.generators import graphql_types
from piggery_service.api.graphql.limits import IN_ALL, MOST_TOKENS, Fragments, Size

# How much each cache of documents, plans or persisted texts holds.
CACHE_TOKENS = 200_000

# At graphql-core's default, comparing the fields of one document can take half a second.
overlapping_fields_can_be_merged.MAX_COMPLEXITY_BUDGET = 100_000


@memo
def core_schema() -> graphql.GraphQLSchema:
    """Strawberry's types as a graphql-core schema, which its functions for validation and values take."""
    types: Any = graphql_types.schema().schema_converter.type_map
    for kind in types.values():
        # Strawberry doesn't pass `@oneOf` on, so graphql-core's rules would not check it.
        if graphql.is_input_object_type(kind.implementation):
            kind.implementation.is_one_of = kind.definition.is_one_of
    roots = (types[name].implementation for name in ("Query", "Mutation", "Subscription"))
    return graphql.GraphQLSchema(*roots)


@dataclass(frozen=True, eq=False)
class Document:
    """A valid document, and the operation in it that the request names."""

    node: graphql.DocumentNode
    operation: OperationDefinitionNode
    fragments: Fragments
    size: Size
    # The variables that decide what is selected. Each set of their values is compiled separately.
    switches: tuple[str, ...]
    # The length of all the arguments in the text, which are converted anew for each request.
    argument_characters: int
    # The memory that the document holds, in tokens.
    weight: int


def tokens_in(text: str) -> int:
    """Estimate the number of tokens in a text without reading it."""
    return len(text) // 4 + 10


def read_document(text: str, operation_name: str | None) -> Document:
    """Raise a GraphQLError for the document's first fault, or a Refusal if it is over a limit."""
    schema, node = core_schema(), graphql.parse(text, max_tokens=MOST_TOKENS)
    fragments = {one.name.value: one for one in node.definitions if isinstance(one, FragmentDefinitionNode)}
    sizes, selections = {}, 0
    for definition in node.definitions:
        if isinstance(definition, OperationDefinitionNode | FragmentDefinitionNode):
            root = schema.get_root_type(definition.operation) if hasattr(definition, "operation") else None
            sizes[id(definition)] = size = Size(schema, fragments)
            size.add([definition.selection_set], root)
            IN_ALL.check(selections := selections + size.selections)
    if errors := graphql.validate(schema, node, max_errors=1):
        raise errors[0]
    if (operation := graphql.get_operation_ast(node, operation_name)) is None:
        raise graphql.GraphQLError("operationName must name one of the query's operations.")
    graphql.visit(node, found := _Arguments())
    weight = tokens_in(text) + node.token_count
    return Document(
        node, operation, fragments, sizes[id(operation)], (*found.switches,), found.length, weight
    )


class _Arguments(graphql.Visitor):
    """Finds a document's switches, and adds up the length of its arguments."""

    def __init__(self) -> None:
        super().__init__()
        self.switches: set[str] = set()
        self.length = 0

    def enter_argument(self, node: Any, _key: Any, _parent: Any, _path: Any, ancestors: list[Any]) -> None:
        owner = ancestors[-1]
        self.length += node.loc.end - node.loc.start
        is_switch = isinstance(owner, graphql.DirectiveNode) or owner.name.value in _INTROSPECTION_FIELDS
        if is_switch and isinstance(node.value, graphql.VariableNode):
            self.switches.add(node.value.name.value)


# Introspection is answered when a document is compiled, so the arguments of its fields are switches too.
_INTROSPECTION_FIELDS = {"__type", "fields", "args", "inputFields", "enumValues", "directives"}

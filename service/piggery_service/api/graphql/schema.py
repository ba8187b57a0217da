"""The Strawberry schema that is served, and its extensions."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from functools import partial
from typing import Any, TypeVar

import graphql
import orjson
import strawberry
from cachetools import LRUCache
from graphql.execution import VariableValues
from strawberry.extensions import SchemaExtension
from strawberry.types import ExecutionContext, ExecutionResult
from strawberry.types.execution import PreExecutionError

from piggery_schema.generators import graphql_types
from piggery_service.api.graphql.context import Context
from piggery_service.api.graphql.documents import (
    CACHE_TOKENS,
    Document,
    core_schema,
    read_document,
    tokens_in,
)
from piggery_service.api.graphql.execution import BYTES_PER_OPERATION, Execution, Subscribed
from piggery_service.api.graphql.extra_work import LARGE_TOKENS
from piggery_service.api.graphql.plans import Plan, make_plan
from piggery_service.api.tracing import TracingExtension, is_tracing

T = TypeVar("T")

# Converting arguments and variables of this many characters takes milliseconds, so it is done in a thread.
LARGE_INPUT = 2000


class Caches:
    """What a worker has read and compiled. Strawberry's own caches count entries, whatever their size."""

    def __init__(self) -> None:
        self._documents = LRUCache[tuple[str, str | None], Document](CACHE_TOKENS, lambda one: one.weight)
        self._plans = LRUCache[tuple[Document, bytes], tuple[Plan, int]](CACHE_TOKENS, lambda one: one[1])

    async def document(self, context: Context, text: str, name: str | None) -> Document:
        if (document := self._documents.get((text, name))) is None:
            read = partial(read_document, text, name)
            document = await context.extra_work.read(context.caller, tokens_in(text), read)
            document = self._documents.setdefault((text, name), document)
        return document

    async def plan(self, context: Context, document: Document, variables: VariableValues) -> Plan:
        key = document, orjson.dumps([variables.coerced.get(name, []) for name in document.switches])
        if (entry := self._plans.get(key)) is None:
            # How much introspection selects shows only when it is run, so it always counts as large.
            tokens = document.size.selections + LARGE_TOKENS * document.size.introspects
            compile_it = partial(make_plan, document, variables)
            plan = await context.extra_work.read(context.caller, tokens, compile_it)
            entry = self._plans.setdefault(key, (plan, plan.weight + len(key[1]) // 4))
        return entry[0]


class _CachingExtension(SchemaExtension):
    def __init__(self, caches: Caches) -> None:
        self.caches = caches


class LimitedDocuments(_CachingExtension):
    """Parses, measures and validates a new document in a thread, at its sender's expense, and caches it."""

    async def on_parse(self) -> AsyncIterator[None]:
        request = self.execution_context
        async with request.context.preparing:
            document = await self.caches.document(
                request.context, request.query or "", request.operation_name
            )
        request.graphql_document, request.validation_rules = document.node, ()
        request.root_value = document
        yield


class CompiledSelections(_CachingExtension):
    """Answers with compiled writers, in place of a resolver for each field. It needs LimitedDocuments."""

    async def on_execute(self) -> AsyncIterator[None]:
        request = self.execution_context
        async with request.context.preparing:
            execution = await self._prepare(request.context, request.root_value, request.variables or {})
        request.result = await execution.run()
        yield

    async def _prepare(self, context: Context, document: Any, given: dict[str, Any]) -> Execution:
        async def convert(work: Callable[[], T]) -> T:
            return await context.extra_work.in_thread(context.caller, work) if is_large else work()

        def arguments() -> dict[Any, Any]:
            return {
                call: graphql.get_argument_values(call.field, call.node, variables) for call in plan.calls
            }

        try:
            size = document.argument_characters + len(orjson.dumps(given))
        except orjson.JSONEncodeError:
            raise graphql.GraphQLError("The variables are nested too deeply.") from None
        if is_large := size >= LARGE_INPUT:
            # This is charged first, so that the rate limit bounds how many requests wait for a thread.
            await context.extra_work.charge(context.caller, 1 + size // BYTES_PER_OPERATION)
        declared = document.operation.variable_definitions or ()
        variables: Any = await convert(lambda: graphql.get_variable_values(core_schema(), declared, given, 1))
        if isinstance(variables, list):
            raise variables[0]
        plan = await self.caches.plan(context, document, variables)
        if document.operation.operation is graphql.OperationType.SUBSCRIPTION and not plan.calls:
            raise graphql.GraphQLError("A subscription must select one field.", document.operation)
        return Execution(context, document, plan, await convert(arguments))


class Schema(strawberry.Schema):
    """Gives every error a problem, and runs subscriptions through the extensions' `on_execute`."""

    def process_errors(self, errors: Any, execution_context: ExecutionContext | None = None) -> None:
        """Strawberry would log each error with the query, which may hold a seed or an invite code."""

    async def execute(self, *arguments: Any, **named: Any) -> ExecutionResult:
        result = await super().execute(*arguments, **named)
        if isinstance(result, PreExecutionError) and result.errors:
            # Strawberry wraps whatever an extension has raised in a GraphQLError that has no source.
            error, context = result.errors[0], named["context_value"]
            result = await context.refuse(error if error.source else error.original_error or error)
        return result

    async def stream(self, *arguments: Any, **named: Any) -> AsyncGenerator[ExecutionResult, None]:
        """Strawberry's `stream` ignores `on_execute`, and would resolve each field for each subscriber."""
        return results_of(await self.execute(*arguments, **named))

    # Strawberry's handler of the legacy protocol calls this, and clients send queries over that too.
    subscribe = stream


def results_of(result: ExecutionResult) -> AsyncGenerator[ExecutionResult, None]:
    async def once() -> AsyncGenerator[ExecutionResult, None]:
        yield result

    return result.results() if isinstance(result, Subscribed) else once()


def build_schema() -> Schema:
    # This is built now, so that no request waits for it.
    core_schema()
    caches = Caches()
    extensions: list[Any] = [partial(LimitedDocuments, caches), partial(CompiledSelections, caches)]
    if is_tracing():
        extensions.insert(0, TracingExtension)
    return Schema(**graphql_types.schema_arguments(), extensions=extensions)

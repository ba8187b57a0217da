"""Keeps secrets out of the traces that `opentelemetry-instrument piggery serve` makes."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from graphql import FieldNode
from opentelemetry import trace
from starlette.types import ASGIApp, Receive, Scope, Send
from strawberry.extensions import LifecycleStep
from strawberry.extensions.tracing.opentelemetry import OpenTelemetryExtension

# The older and the newer semantic conventions have different names for the parts of a URL.
_URL_ATTRIBUTES = {"http.target", "http.url", "url.full", "url.path", "url.query"}


def is_tracing() -> bool:
    return not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)


@dataclass
class HideUrlMiddleware:
    """Puts the route in place of the URL in a request's span, as a URL may hold an invite code or a seed."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        span = trace.get_current_span()
        # A span that is not sampled has no attributes.
        attributes = getattr(span, "attributes", {})
        for name in _URL_ATTRIBUTES.intersection(attributes):
            span.set_attribute(name, "" if name == "url.query" else attributes.get("http.route", ""))
        await self.app(scope, receive, send)


class TracingExtension(OpenTelemetryExtension):
    """Strawberry's extension, without the query's text, whose literals may hold any secret."""

    def __init__(self) -> None:
        super().__init__(arg_filter=lambda _arguments, _info: {})

    def on_operation(self) -> Generator[None, None, None]:
        steps = super().on_operation()
        next(steps)
        span = self._span_holder[LifecycleStep.OPERATION]
        span.set_attribute("query", "")
        try:
            # As the current span, it becomes the parent of Redis's. An error's text may quote the request.
            with trace.use_span(span, record_exception=False, set_status_on_exception=False):
                yield
        finally:
            # LimitedDocuments puts a document here once it has found it valid.
            if document := self.execution_context.root_value:
                span.set_attribute("query", _outline(document.operation))
            next(steps, None)


def _outline(operation: Any) -> str:
    """The kind of a valid operation and the names of its top-level fields, such as `mutation { play }`."""
    names = [node.name.value for node in operation.selection_set.selections if isinstance(node, FieldNode)]
    return f"{operation.operation.value} {{ {' '.join(names)} }}"

"""A stream's message, which is rendered once however many readers get it."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class SharedAnswer:
    """One answer of a stream. Readers who may see the same thing are given the same object."""

    __slots__ = ("_rendered", "answer")

    def __init__(self, answer: Any) -> None:
        self.answer = answer
        self._rendered: dict[object, Any] = {}

    def rendered(self, render: Callable[[Any], T]) -> T:
        """Return `render(answer)`, calling each distinct function only for the first reader."""
        if render not in self._rendered:
            self._rendered[render] = render(self.answer)
        result: T = self._rendered[render]
        return result

"""Asking the database once for what a long read needs many times, such as a person's scope or the date."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_answers: ContextVar[dict[Hashable, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """Only read inside it, since a change of roles or terms would go unseen. It also decorates a function."""
    outer = _answers.get()
    token = _answers.set({} if outer is None else outer)
    try:
        yield
    finally:
        _answers.reset(token)


def remembered(ask: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Inside `remembering`, it runs once for the same arguments. Anywhere else it runs each time."""

    @wraps(ask)
    def answer(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        answers = _answers.get()
        if answers is None:
            return ask(*args, **kwargs)
        question = (ask, args, frozenset(kwargs.items()))
        if question not in answers:
            answers[question] = ask(*args, **kwargs)
        known: Answer = answers[question]
        return known

    return answer

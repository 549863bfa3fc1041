"""Asking the database once for what a long read needs many times, such as a person's scope or the date."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connection

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_answers: ContextVar[dict[Hashable, Any] | None] = ContextVar("answers", default=None)


@contextmanager
def remembering() -> Iterator[None]:
    """A write inside it forgets everything, but another process's goes unseen. It can decorate a function."""
    if _answers.get() is not None:
        yield
        return
    token = _answers.set({})
    try:
        with connection.execute_wrapper(_forget_at_a_write):
            yield
    finally:
        _answers.reset(token)


def _forget_at_a_write(execute: Callable[..., Any], sql: str, *details: Any) -> Any:
    answers = _answers.get()
    if answers and sql.startswith(("INSERT", "UPDATE", "DELETE")):
        answers.clear()
    return execute(sql, *details)


def remembered(ask: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Inside `remembering`, it runs once for the same arguments. Anywhere else it runs each time."""

    @wraps(ask)
    def answer(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        answers = _answers.get()
        if answers is None:
            return ask(*args, **kwargs)
        question = (ask, args, frozenset(kwargs.items()))
        known: Answer = answers[question] if question in answers else ask(*args, **kwargs)
        answers[question] = known
        return known

    return answer

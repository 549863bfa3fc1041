"""The passages of the last training, which spare the worker from reading the same reports again."""

from narrative import Passage, Reader

_kept: dict[tuple[Reader, str], Passage] = {}


def read_and_keep(reader: Reader, texts: list[str]) -> list[Passage]:
    passages = reader.read_all(texts)
    for passage in passages:
        _kept[reader, passage.text] = passage
    return passages


def take_or_read(reader: Reader, text: str) -> Passage:
    return _kept.pop((reader, text), None) or reader.read(text)


def forget() -> None:
    """They are large, and hold text that may later be redacted."""
    _kept.clear()

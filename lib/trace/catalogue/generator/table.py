"""Takes values out of TOML, and says where a mistake stands."""
import re
import tomllib
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Collection, Iterable, Iterator

from pattern import GRAM_LENGTH, Mistake, Pattern


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except (Mistake, tomllib.TOMLDecodeError, OSError) as mistake:
        raise Mistake(f"{place}: {mistake}") from None


class Table:
    """A TOML table whose values are checked as they are taken, and which may hold no other keys."""

    def __init__(self, content: Any, keys: str) -> None:
        if not isinstance(content, dict):
            raise Mistake(f"expected a table, found {content!r}")
        if unknown := content.keys() - keys.split():
            raise Mistake(f"unknown key '{min(unknown)}'; the keys here are: {keys}")
        self.content = content

    def get(self, key: str, expected: type, default: Any = None) -> Any:
        value = self.content.get(key, default)
        if not isinstance(value, expected):
            raise Mistake(f"'{key}' must be a {expected.__name__}")
        return value

    def strings(self, key: str) -> list[str]:
        values: list[str] = self.get(key, list, [])
        if not all(isinstance(value, str) and value for value in values):
            raise Mistake(f"'{key}' must list strings")
        return values

    def mapping(self, key: str) -> dict[str, str]:
        values: dict[str, str] = self.get(key, dict, {})
        if not all(name and isinstance(value, str) for name, value in values.items()):
            raise Mistake(f"'{key}' must map names to strings")
        return values

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        value: str = self.get(key, str, default)
        check_known([value], choices, key)
        return value

    def pattern(self, key: str) -> Pattern | None:
        return Pattern(self.get(key, str)) if key in self.content else None

    def patterns(self, key: str) -> list[Pattern]:
        return [Pattern(source) for source in self.strings(key)]


def check_known(names: Iterable[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise Mistake(f"there is no {what} '{name}'")


def check_names(names: list[str], what: str) -> None:
    for name in names:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            raise Mistake(f"the {what} '{name}' is not in snake_case")
        if names.count(name) > 1:
            raise Mistake(f"the {what} '{name}' appears twice")


def check_exemplified(patterns: list[Pattern], examples: list[str]) -> None:
    for pattern in patterns:
        if not any(map(pattern.matches, examples)):
            raise Mistake(f"no example matches '{pattern.source}'")


def check_literals(patterns: Iterable[Pattern]) -> None:
    for pattern in patterns:
        if not pattern.literals:
            raise Mistake(f"'{pattern.source}' needs {GRAM_LENGTH} plain characters in a row, in each alternative")


def short_or_table(entry: Any, keys: str) -> Table:
    """A plain string stands for `{text = ...}`."""
    return Table({"text": entry} if isinstance(entry, str) else entry, keys)


@contextmanager
def opened(path: Path) -> Iterator[dict[str, Any]]:
    with within(path.name):
        yield tomllib.loads(path.read_text(encoding="utf-8"))

"""One of the catalogue's regular expressions, and the literals without which it cannot match."""
import re
from re import _parser  # type: ignore[attr-defined]
from typing import Any, Iterable

GRAM_LENGTH = 4  # as in trace/literals.c: a shorter literal cannot be looked for
MAX_GROUPS = 15  # as in base/regex.h
MAX_SPELLINGS = 24
TELLING_LENGTH = 14  # beyond this, fewer literals are worth more than longer ones

Node = tuple[Any, Any]  # an operator of the parsed pattern, and its argument
Strings = frozenset[str]
NONE: Strings = frozenset()
EMPTY: Strings = frozenset([""])
REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT)


class Mistake(Exception):
    """Something wrong in the data, worded for whoever edits it."""


class Pattern:
    """Case-insensitive, in the syntax that Python and PCRE2 share, with `(?<name>...)` for a named group."""

    def __init__(self, source: str) -> None:
        self.source = source
        for_python = re.sub(r"\(\?<(?=\w)", "(?P<", source)
        try:
            self.regex = re.compile(for_python, re.IGNORECASE | re.ASCII)
        except re.error as error:
            raise Mistake(f"'{source}' does not compile: {error}") from None
        if self.regex.search(""):
            raise Mistake(f"'{source}' matches an empty text")
        if self.regex.groups > MAX_GROUPS:
            raise Mistake(f"'{source}' has more than {MAX_GROUPS} groups: write (?:...) for some")
        self.literals = sorted(required_literals(_parser.parse(for_python)))

    def matches(self, text: str) -> bool:
        return self.regex.search(text) is not None


def required_literals(sequence: Iterable[Node], before: Strings = EMPTY) -> Strings:
    """Lower-case literals of which every match holds one: the most telling such set, or an empty one.

    `run` is every way to spell the stretch that ends here. It grows until a node has too many spellings.
    """
    choices = []
    run = before
    for node in sequence:
        own = spellings([node])
        if own and len(run) * len(own) <= MAX_SPELLINGS:
            run = joined(run, own)
        else:
            choices.append(literals_within(node, run))
            run = own or EMPTY
        choices.append(run)
    usable = [choice for choice in [before, *choices] if choice and min(map(len, choice)) >= GRAM_LENGTH]
    return max(usable, key=telling, default=NONE)


def telling(literals: Strings) -> tuple[int, int, int]:
    shortest = min(map(len, literals))
    return min(shortest, TELLING_LENGTH), -len(literals), shortest


def literals_within(node: Node, before: Strings) -> Strings:
    operator, argument = node
    if operator is _parser.SUBPATTERN:
        return required_literals(argument[-1], before)
    if operator is _parser.BRANCH:
        return union(required_literals(alternative, before) for alternative in argument[1])
    if operator in REPEATS and argument[0] > 0:
        return required_literals(argument[2], before)
    return NONE


def spellings(sequence: Iterable[Node]) -> Strings:
    """Everything that the sequence can match, or NONE if that is too much to list."""
    whole = EMPTY
    for operator, argument in sequence:
        part = NONE
        if operator is _parser.LITERAL and chr(argument).isascii():
            part = frozenset([chr(argument).lower()])
        elif operator in (_parser.AT, _parser.ASSERT, _parser.ASSERT_NOT):
            part = EMPTY
        elif operator is _parser.SUBPATTERN:
            part = spellings(argument[-1])
        elif operator is _parser.BRANCH:
            part = union(map(spellings, argument[1]))
        elif operator is _parser.IN:
            part = union(spellings([member]) for member in argument)
        elif operator in REPEATS and argument[:2] == (0, 1):
            part = union([EMPTY, spellings(argument[2])])
        whole = joined(whole, part)
        if not 0 < len(whole) <= MAX_SPELLINGS:
            return NONE
    return whole


def joined(heads: Strings, tails: Strings) -> Strings:
    return frozenset(head + tail for head in heads for tail in tails)


def union(alternatives: Iterable[Strings]) -> Strings:
    """NONE if any one is, since a match may take that alternative."""
    sets = list(alternatives)
    return NONE.union(*sets) if all(sets) else NONE

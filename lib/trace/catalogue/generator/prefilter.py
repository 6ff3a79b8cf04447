"""Lays out the tables of the literal prefilter. prefilter.c explains them, and reads them."""
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from math import prod

from pattern import GRAM_LENGTH

HASH_BITS = 18
BUCKET_BITS = 12
MAX_RULES = 4096


@dataclass(frozen=True, order=True)
class Literal:
    hash: int
    text: str
    gram_at: int
    rule: int


@dataclass
class Prefilter:
    literals: list[Literal]
    bucket_starts: list[int]
    hashes: set[int]
    unfiltered: set[int]


def gram_hash(gram: str) -> int:
    folded = int.from_bytes(gram.encode(), "little") | 0x20202020
    return (folded * 0x9E3779B1 & 0xFFFFFFFF) >> (32 - HASH_BITS)


def grams(text: str) -> list[str]:
    return [text[i : i + GRAM_LENGTH] for i in range(len(text) - GRAM_LENGTH + 1)]


def lay_out(literals_by_rule: list[list[str]], usual_text: str) -> Prefilter:
    """Each literal is filed under its gram that is least likely in text like `usual_text`."""
    text = usual_text.lower()
    seen = Counter(grams(text))
    pairs = Counter(zip(text, text[1:]))

    @cache
    def likelihood(gram: str) -> int:
        """Most grams are seen once or never, so their pairs of letters have a say too."""
        return (1 + seen[gram]) * prod(1 + pairs[pair] for pair in zip(gram, gram[1:]))

    literals = []
    for rule, texts in enumerate(literals_by_rule):
        for literal in texts:
            gram = min(grams(literal), key=likelihood)
            literals.append(Literal(gram_hash(gram), literal, literal.index(gram), rule))
    sizes = Counter(each.hash >> (HASH_BITS - BUCKET_BITS) for each in literals)
    return Prefilter(
        literals=sorted(literals),
        bucket_starts=list(accumulate((sizes[bucket] for bucket in range(1 << BUCKET_BITS)), initial=0)),
        hashes={each.hash for each in literals},
        unfiltered={rule for rule, texts in enumerate(literals_by_rule) if not texts},
    )

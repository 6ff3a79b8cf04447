"""Fit the ranking's weights to graded pastes, and judge them by cross-validation. docs/ranking.md explains."""
import argparse
import zlib
from dataclasses import dataclass
from pathlib import Path

from .ranking import DEPTH, score_threads
from .regression import Belief, Pair, Vector, chance, fit
from .scores import Json, Scores, call, read_cases

WEIGHTS_FILE = Path(__file__).parents[2] / "lib/search/rank/weights.h"
CANDIDATES = 20
FOLDS = 5

# The cut, as keep_helpful in scorer.c applies it. It trades threads that help for threads that do not, so it is chosen
# from the cross-validated figures and not fitted.
CUT = {"LEAST_CHANCE": 0.175, "RISE_PER_PLACE": 0.06, "HIGHEST_BAR": 0.42}

# Graded pairs say little of these: such answers are rare, and old pastes were graded against old threads.
BELIEFS = {
    "bias": Belief(spread=10),
    "companion": Belief(2.5, 0.5),
    "code_terms": Belief(1, 0.4),
    "facts_agree": Belief(0.5, 0.4),
    "other_library": Belief(-0.7, 0.3),
    "helpfulness": Belief(0.5, 0.2),
    "says_nothing": Belief(-1.5, 0.3),
    "date": Belief(1, 0.3),
}


@dataclass(frozen=True)
class Paste:
    case: Json
    error: str  # pastes of one error share a fold, so that none is judged by weights that have seen its twin
    hits: list[Json]

    @property
    def fold(self) -> int:
        return zlib.crc32(self.error.encode()) % FOLDS

    def pairs(self) -> list[Pair]:
        """An error with dozens of good threads should not outweigh all the errors that have one."""
        grades = self.case["grades"]
        graded = [(features_of(hit), grades[str(hit["id"])]) for hit in self.hits if str(hit["id"]) in grades]
        weight = max(1, sum(grade > 0 for _, grade in graded) / DEPTH) ** -0.5
        return [Pair(features, grade, weight) for features, grade in graded]


def features_of(hit: Json) -> Vector:
    return list(hit["features"].values())


def ask(url: str, case: Json) -> Paste:
    options = {"record": "false", "related": "true", "explain": "true", "limit": CANDIDATES}
    reply = call(f"{url}/classify", options, case["text"].encode(errors="replace"))
    hits = [hit for hit in reply["threads"] if "features" in hit]
    return Paste(case, reply["fingerprint"] or str(case["id"]), hits)


def fit_to(pastes: list[Paste], names: list[str]) -> Vector:
    return fit([pair for paste in pastes for pair in paste.pairs()], [BELIEFS.get(name, Belief()) for name in names])


def shown(hits: list[Json], weights: Vector) -> list[Json]:
    scored = [{**hit, "score": chance(weights, features_of(hit))} for hit in hits]
    ranked = sorted(scored, key=lambda hit: -hit["score"])
    kept: list[Json] = []
    for hit in ranked[:DEPTH]:
        bar = min(CUT["LEAST_CHANCE"] + CUT["RISE_PER_PLACE"] * len(kept), CUT["HIGHEST_BAR"])
        if hit["score"] >= bar:
            kept.append(hit)
    return kept


def cross_validate(judged: list[Paste], extra: list[Paste], names: list[str]) -> Scores:
    scores = Scores()
    for fold in range(FOLDS):
        weights = fit_to([paste for paste in judged + extra if paste.fold != fold], names)
        for paste in (paste for paste in judged if paste.fold == fold):
            hits = shown(paste.hits, weights)
            score_threads(scores, paste.case, hits)
            for hit in hits:
                low = min(int(hit["score"] * 4), 3) / 4
                helps = paste.case["grades"].get(str(hit["id"]), 0) > 0
                scores.add(f"threads that help, of those scored {low:.2f} to {low + 0.25:.2f}", paste.case, helps)
    return scores


def header(names: list[str], weights: Vector) -> str:
    return "\n".join(
        [
            "/* Written by scripts/fit: change that, and not this. */",
            '#pragma once\n\n#include "search/rank/features.h"\n',
            *(f"#define {name} {value}F" for name, value in CUT.items()),
            "\n/* What each feature adds to the log odds that a thread helps. */\n/* clang-format off */",
            "static const float feature_weights[FEATURE_COUNT] = {",
            *(f"    [FEATURE_{name.upper()}] = {weight:.2f}F," for name, weight in zip(names, weights)),
            "};\n/* clang-format on */\n",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/fit", description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="pastes with `grades`, in JSON Lines")
    parser.add_argument("--extra", type=Path, action="append", default=[], metavar="FILE", help="only to fit on")
    parser.add_argument("--url", default="http://127.0.0.1:8080", help="a service that has the graded threads")
    parser.add_argument("--output", type=Path, default=WEIGHTS_FILE, help="where the weights go (default: the source)")
    options = parser.parse_args()
    judged, extra = (
        [ask(options.url, case) for path in paths for case in read_cases(path) if "grades" in case]
        for paths in (options.files, options.extra)
    )
    folds = {paste.fold for paste in judged + extra if paste.pairs()}
    if len(folds) < 2:
        parser.error("the service shows too few of the graded threads: import them first, or grade more pastes")
    names = next(list(hit["features"]) for paste in judged + extra for hit in paste.hits)
    print(f"Cross-validated, with {sum(len(paste.pairs()) for paste in judged + extra)} graded pairs:")
    cross_validate(judged, extra, names).show(with_misses=False)
    options.output.write_text(header(names, fit_to(judged + extra, names)))
    print(f"Wrote {options.output}.")


if __name__ == "__main__":
    main()

"""The threads shown for a paste, against grades: 2 the same error, 1 related, 0 no help."""
from math import log2

from .scores import Json, Scores

SAME_ERROR = 2
DEPTH = 5


def gain(grades: list[int]) -> float:
    return float(sum((2**grade - 1) / log2(place + 1) for place, grade in enumerate(grades[:DEPTH], 1)))


def score_threads(scores: Scores, case: Json, threads: list[Json]) -> None:
    """A thread that was never graded counts as no help, but is left out of the claims."""
    known = case["grades"]
    grades = [known.get(str(thread["id"]), 0) for thread in threads]
    claims = [known.get(str(thread["id"])) for thread in threads if thread["match"] == "same_error"]
    best = sorted(known.values(), reverse=True)
    if SAME_ERROR in best:
        scores.add("the same error comes first", case, grades[:1] == [SAME_ERROR])
        scores.add("the same error is in the top three", case, SAME_ERROR in grades[:3])
        scores.add("same_error is claimed when one exists", case, SAME_ERROR in claims)
    if any(best):
        scores.add("nDCG@5", case, gain(grades) / gain(best))
    else:
        scores.add("nothing is shown when no thread helps", case, not threads)
    for grade in grades:
        scores.add("shown threads that help", case, grade > 0)
    for grade in claims:
        if grade is not None:
            scores.add("same_error claims that are true", case, grade == SAME_ERROR)

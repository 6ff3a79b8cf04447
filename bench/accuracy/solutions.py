"""Labelled threads: was the error solved, and in which post is the fix?"""
from .scores import Json, Scores, call


def add_marks(scores: Scores, case: Json, thread: Json, is_claimed: bool, label: str) -> None:
    if label == "unclear":
        return
    is_true = label == "yes"
    if is_claimed:
        scores.add("precision", case, is_true)
    if is_true:
        scores.add("recall", case, is_claimed)
    if is_claimed and is_true:
        scores.add("the right post", case, thread["answer"]["post_number"] in case["fix_posts"])


def score_confirmation(scores: Scores, source_url: str, case: Json) -> None:
    thread = call(f"{source_url}/{case['id']}")
    add_marks(scores, case, thread, thread.get("resolution") == "confirmed", case["confirmed"])


def score_issue(scores: Scores, url: str, case: Json) -> None:
    *repository, _, number = case["url"].lower().split("/")[2:]
    thread = call(f"{url}/threads/{'-'.join(repository)}/{number}")
    add_marks(scores, {"id": case["url"], **case}, thread, bool(thread.get("answer")), case["solved"])

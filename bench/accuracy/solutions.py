"""Labelled threads: did the asker confirm a fix, and in which post is it?"""
from .scores import Json, Scores, call


def score_confirmation(scores: Scores, source_url: str, case: Json) -> None:
    if case["confirmed"] == "unclear":
        return
    thread = call(f"{source_url}/{case['id']}")
    is_claimed, is_true = thread.get("resolution") == "confirmed", case["confirmed"] == "yes"
    if is_claimed:
        scores.add("precision", case, is_true)
    if is_true:
        scores.add("recall", case, is_claimed)
    if is_claimed and is_true:
        scores.add("the right post", case, thread["answer"]["post_number"] in case["fix_posts"])

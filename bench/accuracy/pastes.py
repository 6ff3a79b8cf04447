"""Labelled pastes: the kind and the root cause."""
from .ranking import score_threads
from .scores import Json, Scores, call, quotes_any

# Labels that are older than a kind name the one that it was split from.
OLDER_KINDS = {
    "peer_lost": ["rendezvous", "nccl_error"],
    "collective_mismatch": ["collective_timeout", "shape_other"],
    "hang": ["other", "worker_died"],
    "node_failure": ["job_stopped"],
    "filesystem": ["other"],
    "missing_command": ["missing_file"],
    "too_few_gpus": ["other", "invalid_config", "invalid_device"],
    "authentication": ["network", "invalid_config"],
    "bad_usage": ["wrong_arguments", "invalid_config"],
    "input_too_long": ["invalid_config"],
    "output_mismatch": ["other", "numerical"],
    "activation_checkpoint": ["autograd_other"],
}


def score_kind(scores: Scores, case: Json, reply: Json) -> bool:
    kind = reply.get("kind", "")
    is_right = any(each in case["kinds"] for each in [kind, *OLDER_KINDS.get(kind, [])])
    scores.add("kind", case, is_right)
    scores.add("confidence is high", case, reply.get("confidence") == "high")
    if reply.get("confidence") == "high":
        scores.add("kind, when confidence is high", case, is_right)
    return is_right


def score_paste(scores: Scores, url: str, case: Json) -> None:
    reply = call(f"{url}/classify", {"record": "false"}, case["text"].encode(errors="replace"))
    score_kind(scores, case, reply)
    if case.get("cause_lines"):
        error = reply.get("error")
        is_found = quotes_any(error, case["cause_words"]) or (error or {}).get("input_line") in case["cause_lines"]
        scores.add("root cause", case, is_found)
        if case.get("buried"):
            scores.add("root cause, when it is not the last error", case, is_found)
    if "actions" in case:
        scores.add("action", case, reply.get("action") in case["actions"])
    if "advice_words" in case:
        advice = " ".join(reply.get("advice", [])).lower()
        scores.add("advice", case, any(words.lower() in advice for words in case["advice_words"]))
    if "grades" in case:
        score_threads(scores, case, reply.get("threads", []))

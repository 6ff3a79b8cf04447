"""Labelled jobs: the whole verdict, and each of its parts."""
import base64
import uuid

from .pastes import score_kind
from .scores import Json, Scores, call, quotes_any

OPTIONS = "exit_code", "state", "started_at"


def classify(url: str, case: Json, files: list[tuple[str, bytes]]) -> Json:
    boundary = uuid.uuid4().hex
    body = bytearray()
    for name, content in files:
        body += f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
        body += content + b"\r\n"
    body += f"--{boundary}--\r\n".encode()
    query = {option: case[option] for option in OPTIONS if case.get(option) is not None}
    query |= {"record": "false", "limit": 0}
    return call(f"{url}/classify", query, bytes(body), f"multipart/form-data; boundary={boundary}")


def has_cause(case: Json, error: Json) -> bool:
    names = list(case.get("files", {}))
    places = [(names[file], line) for file, line in case.get("cause_lines", [])]
    return (error.get("input_file"), error.get("input_line")) in places or quotes_any(error, case["cause_words"])


def verdict_of(reply: Json) -> list[object]:
    return [reply.get(field) for field in ("outcome", "kind", "action", "fingerprint", "culprit")]


def score_job(scores: Scores, url: str, case: Json) -> None:
    files = [(name, text.encode(errors="replace")) for name, text in case.get("files", {}).items()]
    files += [(name, base64.b64decode(content)) for name, content in case.get("binary_files", {}).items()]
    reply = classify(url, case, files)
    is_right_kind = score_kind(scores, case, reply)

    parts: dict[str, bool] = {}
    if case["failed"]:
        parts["action"] = reply.get("action") in case["actions"]
    else:
        parts["a healthy job is called so"] = is_right_kind
    if case.get("cause_words"):
        parts["root cause"] = has_cause(case, reply.get("error") or {})
    for field in "rank", "host":
        guilty, named = case.get(f"{field}s"), (reply.get("culprit") or {}).get(field)
        if guilty:
            parts[f"culprit {field}"] = named in guilty
        if guilty and named is not None:
            scores.add("a named culprit is guilty", case, named in guilty)
    for measure, mark in parts.items():
        scores.add(measure, case, mark)

    is_right = is_right_kind and all(parts.values())
    scores.add("whole verdict", case, is_right)
    if "set" in case:
        scores.add(f"whole verdict, {case['set']} jobs", case, is_right)
    if reply.get("action") == "check_node":
        scores.add("check_node is deserved", case, "check_node" in case.get("actions", []))
    if len(files) > 1:
        is_same = verdict_of(reply) == verdict_of(classify(url, case, files[::-1]))
        scores.add("file order changes nothing", case, is_same)

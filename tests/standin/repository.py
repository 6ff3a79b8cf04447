"""What a GitHub repository holds, and what people do to it."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from typing import Any


@dataclass
class Comment:
    id: int
    body: str
    created_at: datetime
    updated_at: datetime
    login: str = "maintainer"
    association: str = "MEMBER"
    hidden: bool = False


@dataclass
class Issue:
    """Or a pull request."""

    number: int
    title: str
    body: str | None
    created_at: datetime
    updated_at: datetime
    comments: list[Comment] = field(default_factory=list)
    closed_at: datetime | None = None
    state_reason: str | None = None
    labels: list[str] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)
    is_pull: bool = False
    merged_at: datetime | None = None


class Repository:
    """Its clock starts years ago, and moves on by `step` with each change.

    GitHub does not document whether a comment's edit or deletion updates its issue. Here neither does.
    """

    def __init__(self, name: str = "acme/trainer", step: timedelta = timedelta(minutes=7)) -> None:
        self.name, self.step = name, step
        self.former_names: list[str] = []
        self.issues: dict[int, Issue] = {}
        self.deleted: set[int] = set()
        self.transferred: set[int] = set()
        self.now = datetime(2019, 1, 1, tzinfo=timezone.utc)
        self._numbers = itertools.count(1)
        self._comment_ids = itertools.count(2**32)

    def tick(self) -> datetime:
        self.now += self.step
        return self.now

    def add_issue(self, title: str = "", body: str | None = "How?", comments: int = 1, closed: bool = False) -> Issue:
        number = next(self._numbers)
        issue = self.issues[number] = Issue(number, title or f"Question {number}", body, self.tick(), self.now)
        for count in range(comments):
            self.comment(issue, f"Comment {count + 1} on {number}.")
        if closed:
            self.close(issue)
        return issue

    def add_pull(self, body: str = "A change.", comments: int = 0, merged: bool = True) -> Issue:
        pull = self.add_issue("Mend the loader", body, comments, closed=True)
        pull.is_pull, pull.merged_at = True, pull.closed_at if merged else None
        return pull

    def comment(self, issue: Issue, body: str, login: str = "maintainer", association: str = "MEMBER") -> Comment:
        issue.updated_at = self.tick()
        issue.comments.append(Comment(next(self._comment_ids), body, self.now, self.now, login, association))
        return issue.comments[-1]

    def change(self, what: Issue | Comment, **fields: Any) -> None:
        vars(what).update(fields, updated_at=self.tick())

    def close(self, issue: Issue, reason: str = "completed") -> None:
        self.change(issue, state_reason=reason)
        issue.closed_at = self.now

    def reopen(self, issue: Issue) -> None:
        self.change(issue, state_reason="reopened", closed_at=None)

    def delete(self, issue: Issue) -> None:
        self.deleted.add(self.issues.pop(issue.number).number)

    def transfer(self, issue: Issue) -> None:
        self.transferred.add(self.issues.pop(issue.number).number)

    def rename(self, name: str) -> None:
        self.former_names.append(self.name)
        self.name = name

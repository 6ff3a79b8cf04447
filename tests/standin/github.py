"""The routes of GitHub's REST API that a mirror reads, as its documentation and OpenAPI description give them."""

from __future__ import annotations

import math
import re
import time
from datetime import datetime
from pathlib import Path
from typing import Any, Sequence
from urllib.parse import urlencode

from .messages import Request, Response, json_response
from .repository import Comment, Issue, Repository
from .server import Site

Json = dict[str, Any]
REPOSITORY_ID = 65600975
FOLDER = "/api/v3"


def instant(when: datetime | None) -> str | None:
    return when.strftime("%Y-%m-%dT%H:%M:%SZ") if when else None


def problem(status: int, message: str) -> Response:
    return json_response({"message": message, "status": str(status)}, status)


def user(login: str) -> Json:
    return {"login": login, "type": "Bot" if login.endswith("[bot]") else "User", "avatar_url": "/avatar.png"}


class GitHub(Site):
    """An Enterprise server with one repository. Its lists refuse page numbers beyond `last_page`."""

    def __init__(
        self,
        repository: Repository,
        certificate: Path | None = None,
        token: str | None = None,
        page_size: int = 100,
        last_page: int = 10,
    ) -> None:
        super().__init__(certificate)
        self.repository, self.token, self.page_size, self.last_page = repository, token, page_size, last_page
        self.quota, self.reset_at = 10**6, time.time() + 3600
        self.api_url = self.root + FOLDER
        self.source = {"type": "github", "repo": repository.name, "api_url": self.api_url}
        self.name = re.sub(r"\W*[/:]", "-", f"{self.root.partition('//')[2]}/{repository.name}").lower()

    def answer(self, request: Request) -> Response:
        if time.time() >= self.reset_at:
            self.quota, self.reset_at = 10**6, time.time() + 3600
        self.quota -= 1
        response = self.route(request) if self.quota >= 0 else problem(403, "API rate limit exceeded for user ID 1.")
        response.headers["X-RateLimit-Remaining"] = str(max(self.quota, 0))
        response.headers["X-RateLimit-Reset"] = str(math.ceil(self.reset_at))
        return response

    def route(self, request: Request) -> Response:
        authorization = request.headers.get("authorization")
        if authorization and authorization != f"Bearer {self.token}":
            return problem(401, "Bad credentials")
        match = re.fullmatch(
            FOLDER + rf"/(?:repos/([^/]+/[^/]+)|repositories/{REPOSITORY_ID})(/issues(?:/(\d+))?(/\w+)?)", request.path
        )
        if not match or (self.token and not authorization):
            return problem(404, "Not Found")
        name, tail, number, part = match.groups()
        if name in self.repository.former_names:
            query = request.target.partition("?")[2]
            return self.moved(f"/repositories/{REPOSITORY_ID}{tail}?{query}".rstrip("?"))
        if name and name.lower() != self.repository.name.lower():
            return problem(404, "Not Found")
        if number:
            return self.one_issue(request, int(number), part)
        return self.all_comments(request) if part == "/comments" else self.all_issues(request)

    def moved(self, path: str) -> Response:
        response = problem(301, "Moved Permanently")
        response.headers["Location"] = self.api_url + path
        return response

    def page_of(self, request: Request, items: Sequence[Any], has_cursor: bool = False) -> tuple[Sequence[Any], Json]:
        """The items of one page, and its headers."""
        size, page = min(int(request.get("per_page", "30")), self.page_size), int(request.get("page", "1"))
        start = 0 if request.get("after") else (page - 1) * size
        query = {name: values[0] for name, values in request.query.items()} | {"page": str(page + 1)}
        if len(items) <= start + size:
            return items[start:], {}
        if has_cursor:
            query["after"] = f"Y3Vyc29y{items[start + size - 1].number}="
        path = re.sub("/repos/[^/]+/[^/]+", f"/repositories/{REPOSITORY_ID}", request.path)
        links = f'<{self.root}{path}?page=1>; rel="first", <{self.root}{path}?{urlencode(query)}>; rel="next"'
        return items[start : start + size], {"Link": links}

    def listed(self, request: Request, items: list[Json], headers: Json) -> Response:
        if int(request.get("page", "1")) > self.last_page and not request.get("after"):
            return problem(422, "Pagination with the page parameter is not supported for large datasets")
        response = json_response(items)
        response.headers.update(headers)
        return response

    def is_recent(self, request: Request, item: Issue | Comment) -> bool:
        return "since" not in request.query or str(instant(item.updated_at)) > request.get("since")

    def all_issues(self, request: Request) -> Response:
        state, by_update = request.get("state", "open"), request.get("sort") == "updated"
        issues = [
            issue
            for issue in list(self.repository.issues.values())
            if state in ("all", "closed" if issue.closed_at else "open") and self.is_recent(request, issue)
        ]
        is_ascending = request.get("direction") == "asc"
        issues.sort(key=lambda issue: issue.updated_at if by_update else issue.created_at, reverse=not is_ascending)
        if after := request.get("after"):
            last = int(after.removeprefix("Y3Vyc29y").rstrip("="))
            issues = [issue for issue in issues if (issue.number > last if is_ascending else issue.number < last)]
        page, headers = self.page_of(request, issues, has_cursor=not by_update)
        return self.listed(request, [self.issue_json(issue) for issue in page], headers)

    def all_comments(self, request: Request) -> Response:
        pairs = [(issue, comment) for issue in list(self.repository.issues.values()) for comment in issue.comments]
        pairs = [pair for pair in pairs if self.is_recent(request, pair[1])]
        by_update = request.get("sort") == "updated"
        pairs.sort(key=lambda pair: (pair[1].updated_at if by_update else pair[1].created_at, pair[1].id))
        page, headers = self.page_of(request, pairs[::-1] if request.get("direction") == "desc" else pairs)
        return self.listed(request, [self.comment_json(*pair) for pair in page], headers)

    def one_issue(self, request: Request, number: int, part: str | None) -> Response:
        issue = self.repository.issues.get(number)
        if number in self.repository.transferred:
            return self.moved(f"/repos/acme/other/issues/{number}{part or ''}")
        if not issue:
            is_deleted = number in self.repository.deleted
            return problem(410, "This issue was deleted") if is_deleted else problem(404, "Not Found")
        if not part:
            return json_response(self.issue_json(issue))
        comments = [self.comment_json(issue, comment) for comment in issue.comments]
        events = [{**comment, "event": "commented"} for comment in comments] + issue.events
        page, headers = self.page_of(request, events if part == "/timeline" else comments)
        return self.listed(request, list(page), headers)

    def page_url(self, issue: Issue) -> str:
        return f"{self.root}/{self.repository.name}/{'pull' if issue.is_pull else 'issues'}/{issue.number}"

    def issue_json(self, issue: Issue) -> Json:
        return {
            "id": 10**9 + issue.number,
            "url": f"{self.api_url}/repos/{self.repository.name}/issues/{issue.number}",
            "html_url": self.page_url(issue),
            "number": issue.number,
            "title": issue.title,
            "body": issue.body,
            "user": user("asker"),
            "author_association": "NONE",
            "labels": [{"id": 1, "name": label} for label in issue.labels],
            "state": "closed" if issue.closed_at else "open",
            "state_reason": issue.state_reason,
            "comments": len(issue.comments),
            "created_at": instant(issue.created_at),
            "updated_at": instant(issue.updated_at),
            "closed_at": instant(issue.closed_at),
            "closed_by": user("maintainer") if issue.closed_at else None,
            **({"pull_request": {"merged_at": instant(issue.merged_at)}} if issue.is_pull else {}),
        }

    def comment_json(self, issue: Issue, comment: Comment) -> Json:
        return {
            "id": comment.id,
            "html_url": f"{self.page_url(issue)}#issuecomment-{comment.id}",
            "issue_url": f"{self.api_url}/repos/{self.repository.name}/issues/{issue.number}",
            "body": comment.body,
            "user": user(comment.login),
            "author_association": comment.association,
            "created_at": instant(comment.created_at),
            "updated_at": instant(comment.updated_at),
            "reactions": {"total_count": 0, "+1": 0, "-1": 0},
            "minimized": {"reason": "spam"} if comment.hidden else None,
        }

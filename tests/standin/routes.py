"""The routes of Discourse that a mirror reads."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from typing import Collection

from . import shapes
from .forum import WHISPER, Category, Forum, Post, Topic
from .messages import Request, Response, json_response, refusal

CHUNK_SIZE = 20
STOCK_ROBOTS = "User-agent: *\nDisallow: /admin/\nDisallow: /search\nDisallow: /g\nDisallow: /t/*/*.rss\n"


@dataclass
class Quirks:
    """How one installation differs from another."""

    shape: str = "current"  # an "old" one also ignores per_page, and answers 404 past a topic's last page
    folder: str = ""  # such as /forum
    missing: Collection[str] = ()  # of robots, site, categories, category_list, sitemap, posts
    ignored: Collection[str] = ()  # query parameters
    page_size: int = 30
    max_page_size: int = 100
    last_page: int = 2000
    sitemap_page_size: int = 10_000
    mega_topic_size: int = 10_000
    detailed_404: bool = False
    login_required: bool = False
    api_key: str | None = None  # an administrator's: it sees everything
    robots: str = STOCK_ROBOTS


class View:
    """The forum, as one request sees it."""

    def __init__(self, forum: Forum, quirks: Quirks, request: Request) -> None:
        self.forum, self.quirks, self.request = forum, quirks, request
        self.is_admin = quirks.api_key is not None and request.headers.get("api-key") == quirks.api_key

    def answer(self) -> Response:
        if self.request.path == "/robots.txt" and "robots" not in self.quirks.missing:
            return Response(body=self.quirks.robots.encode())
        if "api-key" in self.request.headers and not self.is_admin:
            return refusal(403, "invalid_access")
        if self.quirks.login_required and not self.is_admin:
            return refusal(403, "not_logged_in")
        for name, pattern in (
            ("latest", r"/latest\.json"),
            ("category_list", r"/c/(?:[^/]+/)+(\d+)/l/latest\.json"),
            ("category_default_view", r"/c/(?:[^/]+/)+(\d+)\.json"),
            ("topic", r"/t/(\d+)\.json"),
            ("posts", r"/t/(\d+)/posts\.json"),
            ("site", r"/site\.json"),
            ("categories", r"/categories\.json"),
            ("sitemap", r"/sitemap(?:_(\d+))?\.xml"),
        ):
            match = re.fullmatch(re.escape(self.quirks.folder) + pattern, self.request.path)
            if match and name not in self.quirks.missing:
                response: Response = getattr(self, name)(*(int(group) for group in match.groups() if group))
                return response
        return refusal(404, "not_found")

    def parameter(self, name: str, default: str = "") -> str:
        is_ignored = name in self.quirks.ignored or (name == "per_page" and self.quirks.shape == "old")
        return default if is_ignored else self.request.get(name, default)

    def can_see(self, category: Category) -> bool:
        return self.is_admin or not category.restricted

    def public_topics(self) -> list[Topic]:
        return [t for t in list(self.forum.topics.values()) if self.can_see(t.category) and not t.private_message]

    def latest(self) -> Response:
        return self.page_of([topic for topic in self.public_topics() if not topic.category.muted])

    def category_list(self, category_id: int) -> Response:
        def is_within(category: Category | None) -> bool:
            return category is not None and (category.id == category_id or is_within(category.parent))

        return self.page_of([topic for topic in self.public_topics() if is_within(topic.category)])

    def category_default_view(self, category_id: int) -> Response:
        """As "top": only the topics that have drawn an answer."""
        return self.page_of([t for t in self.public_topics() if t.category.id == category_id and t.accepted])

    def page_of(self, topics: list[Topic]) -> Response:
        page = int(self.parameter("page", "0"))
        size = int(self.parameter("per_page", str(self.quirks.page_size)))
        if page > self.quirks.last_page or not 1 <= size <= 100:
            return refusal(400, "invalid_parameters")
        size = min(size, self.quirks.max_page_size)
        only_solved = self.parameter("solved") == "yes"
        topics = [topic for topic in topics if not topic.muted and (topic.accepted or not only_solved)]
        by_creation = self.parameter("order") == "created"
        topics.sort(key=lambda t: t.created_at if by_creation else t.bumped_at, reverse=not self.parameter("ascending"))
        if not by_creation:
            topics.sort(key=lambda topic: not topic.pinned)
        items = [shapes.list_item(topic, self.quirks.shape) for topic in topics[page * size : (page + 1) * size]]
        more = {"more_topics_url": f"{self.quirks.folder}/latest?page={page + 1}"} if len(items) == size else {}
        return json_response({"users": [], "topic_list": {"per_page": size, "topics": items, **more}})

    def find(self, topic_id: int) -> Topic | Response:
        topic = self.forum.topics.get(topic_id)
        if topic and self.can_see(topic.category) and (self.is_admin or not topic.private_message):
            return topic
        if not self.quirks.detailed_404:
            return refusal(404, "not_found")
        return refusal(403, "invalid_access") if topic else refusal(410, "not_found")

    def stream(self, topic: Topic) -> list[Post]:
        return [post for post in topic.posts if self.is_admin or post.type != WHISPER]

    def render(self, topic: Topic, posts: list[Post]) -> list[shapes.Json]:
        return [shapes.post_json(topic, post, bool(self.parameter("include_raw"))) for post in posts[:CHUNK_SIZE]]

    def topic(self, topic_id: int) -> Response:
        topic = self.find(topic_id)
        if isinstance(topic, Response):
            return topic
        posts = self.stream(topic)
        page, last_page = int(self.parameter("page", "1")), -(-len(posts) // CHUNK_SIZE)
        if page > last_page and self.quirks.shape == "old":
            return refusal(404, "not_found")
        if page > last_page:
            return Response(301, headers={"Location": f"{self.request.path}?page={last_page}"})
        stream: shapes.Json = {"stream": [p.id for p in posts]} if len(posts) < self.quirks.mega_topic_size else {}
        return json_response(
            {
                "post_stream": {"posts": self.render(topic, posts[(page - 1) * CHUNK_SIZE :]), **stream},
                "chunk_size": CHUNK_SIZE,
                **shapes.topic_fields(topic, self.quirks.shape),
                **shapes.accepted_fields(topic, self.quirks.shape),
            }
        )

    def posts(self, topic_id: int) -> Response:
        topic = self.find(topic_id)
        if isinstance(topic, Response):
            return topic
        posts = [post for post in self.stream(topic) if post.number > int(self.parameter("post_number", "0"))]
        if self.parameter("post_ids[]"):
            posts = [post for post in posts if str(post.id) in self.request.query["post_ids[]"]]
        return json_response({"post_stream": {"posts": self.render(topic, posts)}, "id": topic.id})

    def described_categories(self) -> list[shapes.Json]:
        counts = Counter(topic.category.id for topic in self.public_topics())
        return [shapes.category_json(each, counts[each.id]) for each in self.forum.categories if self.can_see(each)]

    def site(self) -> Response:
        return json_response({"categories": self.described_categories()})

    def categories(self) -> Response:
        described = self.described_categories()
        parents = [each for each in described if "parent_category_id" not in each]
        for parent in parents if self.parameter("include_subcategories") else ():
            parent["subcategory_list"] = [each for each in described if each.get("parent_category_id") == parent["id"]]
        return json_response({"category_list": {"categories": parents}})

    def sitemap(self, page: int = 0) -> Response:
        # A forum behind a proxy knows itself by another name than its clients do.
        base = f"https://forum.invalid{self.quirks.folder}"
        ids = [topic.id for topic in self.public_topics() if not topic.category.restricted]
        size = self.quirks.sitemap_page_size
        if page:
            root, entry = "urlset", "url"
            places = [f"{base}/t/topic-{id}/{id}" for id in ids[(page - 1) * size :][:size]]
        else:
            root, entry = "sitemapindex", "sitemap"
            places = [f"{base}/sitemap_{n + 1}.xml" for n in range(-(-len(ids) // size))]
        entries = "".join(f"<{entry}><loc>{place}</loc></{entry}>" for place in places)
        xml = f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'
        return Response(body=xml.encode(), headers={"Content-Type": "application/xml"})

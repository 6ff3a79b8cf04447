"""Stand-ins for Discourse and GitHub on loopback, to change at will, with the quirks and faults that a test asks for.

    forum = Forum()
    forum.add_topic("CUDA out of memory", replies=2, accepted=2)
    with StandIn(forum, shape="old") as site:
        ...  # sync from site.url, then look at site.requests
"""

from .forum import Category, Forum, Post, Topic
from .github import GitHub
from .messages import Request, Response, json_response
from .repository import Repository
from .routes import Quirks
from .server import StandIn

__all__ = [
    "Category",
    "Forum",
    "GitHub",
    "Post",
    "Quirks",
    "Repository",
    "Request",
    "Response",
    "StandIn",
    "Topic",
    "json_response",
]

import contextlib
import json

import pytest

from standin import GitHub, StandIn


class Mirrored:
    """A topic, as `precedent export` gives it."""

    def __init__(self, exported):
        self.title, self.tags = exported["title"], exported["tags"]
        self.posts = {post["post_number"]: post for post in exported["post_stream"]["posts"]}
        self.texts = [post.get("raw") for post in self.posts.values()]
        self.accepted = [number for number, post in self.posts.items() if post.get("accepted_answer")]


class Mirror:
    """The program's commands, with the rate limit lifted unless a test sets one."""

    def __init__(self, precedent):
        self.precedent = precedent
        precedent.env["PRECEDENT_RATE"] = "10000"

    def __getattr__(self, name):
        return getattr(self.precedent, name)

    def sync(self, site, *flags, status=0):
        return self.run("sync", "--forum", site.url, *flags, status=status)

    def start_sync(self, site, *flags):
        return self.start("sync", "--forum", site.url, *flags)

    def sources_file(self, sources):
        path = self.folder / "sources.json"
        path.write_text(json.dumps(sources))
        return path

    def sync_sources(self, sources, *flags, status=0):
        return self.run("sync", "--sources", self.sources_file(sources), *flags, status=status)

    def sync_github(self, site, *flags, status=0, **fields):
        return self.sync_sources([site.source | fields], *flags, status=status)

    def issues(self, site):
        return {issue["number"]: issue for issue in self.exported("--source", site.name)}

    def topics(self, site_or_name):
        name = getattr(site_or_name, "name", site_or_name)
        return {topic["id"]: Mirrored(topic) for topic in self.exported("--source", name)}


@pytest.fixture
def mirror(precedent):
    return Mirror(precedent)


@pytest.fixture
def stand_in():
    """Starts stand-in forums, which last as long as the test."""
    with contextlib.ExitStack() as stack:
        yield lambda forum, **quirks: stack.enter_context(StandIn(forum, **quirks))


@pytest.fixture
def github():
    """The same for GitHub. No test may use --github, which would ask the real one."""
    with contextlib.ExitStack() as stack:
        yield lambda repository, **quirks: stack.enter_context(GitHub(repository, **quirks))

-- GitHub's issues as topics. Every new column has a default, which is what a forum's rows hold.

ALTER TABLE sources ADD COLUMN type smallint NOT NULL DEFAULT 0; -- 0 Discourse, 1 GitHub

ALTER TABLE topics
    ADD COLUMN issue_state  smallint NOT NULL DEFAULT 0, -- an IssueState; 0 for a forum's topic
    ADD COLUMN closed_at    timestamptz,
    ADD COLUMN closed_by    text NOT NULL DEFAULT '',
    ADD COLUMN change_url   text NOT NULL DEFAULT '',    -- the pull request or commit that closed it
    ADD COLUMN change_title text NOT NULL DEFAULT '';

ALTER TABLE posts
    ADD COLUMN author_role smallint NOT NULL DEFAULT 0,  -- an AuthorRole
    ADD COLUMN dislikes    integer NOT NULL DEFAULT 0,
    ADD COLUMN is_pinned   boolean NOT NULL DEFAULT false;

-- A duplicate's thread holds the answer of the issue that it names, and must follow that issue.
ALTER TABLE threads ADD COLUMN duplicate_of bigint;
CREATE INDEX threads_duplicates ON threads (duplicate_of, source_id) WHERE duplicate_of IS NOT NULL;

ALTER TABLE crawls ADD COLUMN waiting_until timestamptz; -- the end of a rate limit's pause

ALTER TABLE crawl_walks
    ADD COLUMN next_path     text NOT NULL DEFAULT '',  -- for a list that pages by cursor
    ADD COLUMN comment_count bigint NOT NULL DEFAULT 0; -- of all that the walk has listed

-- GitHub's lists give whole issues and comments, a hundred for one request. They wait here until
-- their topic leaves the queue.
CREATE TABLE crawl_parts (
    topic_id      bigint NOT NULL,
    source_id     integer NOT NULL,
    id            bigint NOT NULL, -- a comment's; 0 for the issue itself
    comment_count bigint NOT NULL, -- of an issue
    json          text NOT NULL,
    PRIMARY KEY (topic_id, source_id, id),
    FOREIGN KEY (topic_id, source_id) REFERENCES crawl_topics ON DELETE CASCADE
);

-- The merged pull requests and commits that say that they fix an issue,
-- which may not be listed yet.
CREATE TABLE crawl_fixes (
    topic_id  bigint NOT NULL,
    source_id integer NOT NULL REFERENCES crawls ON DELETE CASCADE,
    url       text NOT NULL,
    title     text NOT NULL,
    merged_at timestamptz NOT NULL,
    PRIMARY KEY (topic_id, source_id, url)
);

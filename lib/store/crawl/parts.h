/* What a source's lists say of its topics, kept until each topic leaves the queue; and the changes
 * that say that they fix one. The store does not look inside a part. */
#pragma once

#include "store/crawl/crawl.h"

/* An issue, or one of its comments. */
typedef struct {
    int64_t topic_id;
    int64_t id;            /* a comment's; 0 for the issue */
    int64_t comment_count; /* of an issue */
    Str json;
} TopicPart;

/* Keeps those whose topic is queued, in place of any earlier copy. */
MUST_CHECK bool parts_keep(Crawl *crawl, const TopicPart *parts, size_t count, Error *error);

typedef struct {
    Str issue;           /* empty if none is kept */
    const Str *comments; /* by ascending id */
    size_t comment_count;
} TopicParts;

MUST_CHECK bool parts_load(Crawl *crawl, Arena *arena, int64_t topic_id, TopicParts *parts,
                           Error *error);

/* How many of the kept issues have comments. */
MUST_CHECK bool parts_count_commented(Crawl *crawl, int64_t *count, Error *error);

/* A comment as the source has it now. */
typedef struct {
    int64_t topic_id, id;
    bool is_hidden;
    Str raw;
} ListedPost;

/* Queues the stored topics in which one of these is missing, or differs. */
MUST_CHECK bool queue_changed_posts(Crawl *crawl, const ListedPost *posts, size_t count,
                                    Error *error);

/* A merged pull request, or a commit. */
typedef struct {
    int64_t topic_id;
    Str url, title;
    Instant merged_at;
} MergedFix;

/* With `queues`, a stored topic that gains a fix is queued. */
MUST_CHECK bool fixes_keep(Crawl *crawl, const MergedFix *fixes, size_t count, bool queues,
                           Error *error);
MUST_CHECK bool fixes_load(Crawl *crawl, Arena *arena, int64_t topic_id, const MergedFix **fixes,
                           size_t *count, Error *error);

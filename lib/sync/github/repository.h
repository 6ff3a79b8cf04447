/* What a crawler remembers of a repository, and how it reads the API's lists. */
#pragma once

#include "base/map.h"
#include "sync/driver.h"

#define GITHUB_PAGE_SIZE 100
#define PER_PAGE "per_page=100"

typedef struct {
    char *moved_to; /* where the API sends us since a renaming, as /repositories/ID; or NULL */
    int64_t downloads, timelines; /* so far */
} RepositoryMemory;

static inline RepositoryMemory *repository_of(const Crawler *crawler)
{
    return crawler->memory;
}

/* /repos/OWNER/REPO, or where that has moved to. */
Str repository_path(const Crawler *crawler, Arena *arena);

/* A list, read a page at a time by the links that it gives. Set `path`, and leave the rest zero. */
typedef struct {
    Str path; /* of the next page; empty after the last */
    bool is_of_one_issue;
    json_t *items;   /* of the page just read */
    Str answered_by; /* that page's path, after any redirects */
    int status;      /* of the last reply */
    int64_t count;   /* of the pages read */
    size_t bytes;
    Map seen;
    Arena arena;
} Pager;

MUST_CHECK ReplyKind pager_next(Crawler *crawler, Pager *pager, Error *error);
void pager_free(Pager *pager);

/* Reads the first page of the repository's issues with this query, and notes a renaming. If that
 * fails, `error` says what it means and what to do. */
MUST_CHECK bool pager_open_issues(Crawler *crawler, Pager *pager, const char *query, Error *error);

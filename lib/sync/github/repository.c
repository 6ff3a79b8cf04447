#include "sync/github/repository.h"

#include "base/alloc.h"

#define MAX_PAGES 50000 /* five million items */

Str repository_path(const Crawler *crawler, Arena *arena)
{
    const char *moved_to = repository_of(crawler)->moved_to;
    return moved_to ? arena_str(arena, str_from(moved_to))
                    : arena_printf(arena, "/repos/%s", crawler->config->repository);
}

ReplyKind pager_next(Crawler *crawler, Pager *pager, Error *error)
{
    json_decref(pager->items);
    pager->items = NULL;
    uint64_t key = hash_str(pager->path, 0);
    if (map_get(&pager->seen, key) != MAP_ABSENT || pager->count == MAX_PAGES) {
        error_set(error, ERROR_FAILED, "the pages of a list never end");
        return REPLY_FAILED;
    }
    Request request = {pager->path.ptr, EXPECT_LIST,
                       .move_rule = pager->is_of_one_issue ? MOVE_IS_THE_ANSWER : MOVE_IS_FOLLOWED};
    Reply reply = pager->is_of_one_issue ? client_get(crawler->client, &request, error)
                                         : crawler_get_list(crawler, request, error);
    pager->status = reply.status;
    if (reply.kind != REPLY_OK)
        return reply.kind;
    map_put(&pager->seen, key, 0);
    pager->items = reply.json;
    pager->answered_by = arena_str(&pager->arena, reply.path);
    pager->path = arena_str(&pager->arena, reply.next_path);
    pager->bytes += reply.body.len;
    pager->count++;
    return REPLY_OK;
}

void pager_free(Pager *pager)
{
    json_decref(pager->items);
    map_free(&pager->seen);
    arena_free(&pager->arena);
}

static const char *advice_for(const SourceConfig *config, ReplyKind kind, int status)
{
    if (status == 401)
        return config->api_key ? "GitHub refuses the token, which is wrong or has expired"
                               : "this server needs a token; name one with token_env";
    if (status == 410)
        return "the repository's issues are turned off";
    if (kind == REPLY_MISSING)
        return config->api_key ? "there is no such repository, or the token may not read it"
                               : "there is no such repository, or it is private and needs a token";
    if (kind == REPLY_GARBLED || kind == REPLY_ELSEWHERE)
        return "this is not GitHub's API; an Enterprise server's api_url ends in /api/v3";
    return kind == REPLY_REFUSED ? "GitHub refuses to list the repository's issues" : NULL;
}

bool pager_open_issues(Crawler *crawler, Pager *pager, const char *query, Error *error)
{
    Str home = repository_path(crawler, &pager->arena);
    pager->path = arena_printf(&pager->arena, "%s/issues?state=all&%s", home.ptr, query);
    ReplyKind kind = pager_next(crawler, pager, error);
    if (kind != REPLY_OK) {
        const char *advice = advice_for(crawler->config, kind, pager->status);
        if (advice)
            error_add_context(error, "%s", advice);
        return false;
    }
    Str rest = pager->answered_by, path = str_cut(&rest, '?'), tail = S("/issues");
    Str now = str_take(path, path.len - MIN(tail.len, path.len));
    if (str_ends_with(path, tail) && !str_equal(now, home)) {
        RepositoryMemory *memory = repository_of(crawler);
        free(memory->moved_to);
        memory->moved_to = xasprintf(STR_FMT, STR_ARG(now));
    }
    return true;
}

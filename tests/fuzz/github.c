/* Any bytes are a Link header, and any JSON a page of GitHub's issues, pull requests or events.
 * What a crawl keeps of an issue reads as the issue itself does. */
#include "fuzz.h"

#include "sync/github/fixes.h"
#include "sync/github/issue_json.h"
#include "sync/transport.h"
#include "thread/markup/block.h"

#define HOME S("https://github.com/a/b")

static void read_item(Arena *arena, const json_t *item, MergedFixes *fixes)
{
    Error error;
    Topic whole, kept;
    fixes_of_pull(arena, item, HOME, fixes);
    json_t *pared = json_parse(issue_json_pared(arena, item), &error);
    assert(pared);
    if (issue_from_json(arena, item, HOME, &whole, &error) &&
        issue_from_json(arena, pared, HOME, &kept, &error))
        assert(whole.id == kept.id && str_equal(whole.posts[0].raw, kept.posts[0].raw));
    json_decref(pared);
}

void fuzz(Arena *arena, Str input)
{
    assert(!str_contains(link_header_next(input), S(">")));
    Error error;
    MergedFixes fixes = {0};
    json_t *page = json_parse(input, &error);
    for (size_t i = 0; i < json_array_size(page); i++)
        read_item(arena, json_array_get(page, i), &fixes);
    Topic topic = {1, .url = S("https://github.com/a/b/issues/1"), .issue = {ISSUE_COMPLETED, 1}};
    fixes_of_timeline(arena, page, &topic, &fixes);
    issue_choose_fix(&topic.issue, fixes.items, fixes.count);
    vec_each(fix, &fixes)
        assert(fix->topic_id > 0 && is_web_address(fix->url) && utf8_is_clean(fix->url));
    vec_free(&fixes);
    json_decref(page);
}

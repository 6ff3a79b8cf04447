/* One walk of /latest.json is usually all there is to a sweep. Further walks are added only for
 * what that cannot reach: muted categories, and whatever lies beyond the cap on paging.
 *
 * Each walk remembers its place and its outcome in the store. So a sweep is resumed by running this
 * same plan from the top: the walks that are over return at once, with what they found. */
#include "sync/discourse/sweep.h"

#include "sync/discourse/discover.h"
#include "sync/sweep.h"

#define SITEMAP_INTERVAL_MS (7 * MS_PER_DAY)

typedef struct {
    Crawler *crawler;
    int64_t pages;
    bool is_whole;
} Sweep;

static bool take_walk(Sweep *sweep, const Category *category, WalkOrder order, int64_t until_id,
                      Walk *walk, Error *error)
{
    if (!discover_by_walk(sweep->crawler, category, order, until_id, walk, error))
        return false;
    sweep->pages += walk->next_page;
    return true;
}

/* Reads a list from its newest end; and if that is cut short, from the other until the two meet. */
static bool walk_list(Sweep *sweep, const Category *category, bool *is_whole, Error *error)
{
    Walk walk;
    if (!take_walk(sweep, category, WALK_NEWEST_FIRST, 0, &walk, error))
        return false;
    if (walk.outcome == WALK_CUT_SHORT && walk.last_topic_id &&
        !take_walk(sweep, category, WALK_OLDEST_FIRST, walk.last_topic_id, &walk, error))
        return false;
    *is_whole = walk.outcome == WALK_WHOLE;
    return true;
}

static bool walk_solved(Sweep *sweep, Error *error)
{
    Walk walk;
    if (!sweep->crawler->config->category_count)
        return take_walk(sweep, NULL, WALK_SOLVED, 0, &walk, error);
    vec_each(category, &forum_of(sweep->crawler)->categories.all)
        if (category->is_named && !take_walk(sweep, category, WALK_SOLVED, 0, &walk, error))
            return false;
    return true;
}

/* Has the sweep seen fewer of a category's topics than the forum says that it has? */
static bool falls_short(const Crawler *crawler, const Category *category, bool *is_short,
                        Error *error)
{
    int64_t seen = 0, expected = category->topic_count < 0 ? 1 : category->topic_count;
    if (expected &&
        !queue_count_seen(crawler->crawl, crawler->state.sweep, category->id, &seen, error))
        return false;
    *is_short = seen < expected;
    return true;
}

/* Walks the wanted categories: all of them, or only those that the sweep has left short. */
static bool walk_categories(Sweep *sweep, bool only_short, bool *are_whole, Error *error)
{
    Crawler *crawler = sweep->crawler;
    *are_whole = forum_of(crawler)->categories.all.count > 0;
    vec_each(category, &forum_of(crawler)->categories.all) {
        bool is_due = true, is_whole = true;
        if (categories_choose(&forum_of(crawler)->categories, crawler->config, category->id) !=
            CATEGORY_WANTED)
            continue;
        if ((only_short && !falls_short(crawler, category, &is_due, error)) ||
            (is_due && !walk_list(sweep, category, &is_whole, error)))
            return false;
        *are_whole &= is_whole;
    }
    return true;
}

static bool walk_lists(Sweep *sweep, Error *error)
{
    bool are_whole = false;
    if (sweep->crawler->config->category_count)
        return walk_categories(sweep, false, &sweep->is_whole, error) &&
               (sweep->is_whole || walk_list(sweep, NULL, &sweep->is_whole, error));
    if (!walk_list(sweep, NULL, &sweep->is_whole, error) ||
        !walk_categories(sweep, sweep->is_whole, &are_whole, error))
        return false;
    sweep->is_whole |= are_whole;
    return true;
}

/* The sitemap makes up for lists that were cut short. Now and then it is read in any case, for
 * topics that no list shows; but it names no categories, so not when some are chosen. */
static bool consult_sitemap(Sweep *sweep, Error *error)
{
    Crawler *crawler = sweep->crawler;
    Instant now = instant_now();
    bool is_whole = false;
    if (!sweep->is_whole) /* the sitemap does not say what is solved */
        return walk_solved(sweep, error) &&
               discover_by_sitemap(crawler, true, &sweep->is_whole, error);
    if (crawler->config->category_count ||
        now < crawler->state.sitemap_read_at + SITEMAP_INTERVAL_MS)
        return true;
    if (!discover_by_sitemap(crawler, false, &is_whole, error))
        return false;
    crawler->state.sitemap_read_at = now;
    return true;
}

bool sweep_forum(Crawler *crawler, bool is_fresh, Error *error)
{
    ForumMemory *forum = forum_of(crawler);
    if (is_fresh) {
        free(forum->home_list);
        forum->home_list = NULL;
    }
    Sweep sweep = {crawler};
    crawler->pass.phase = "listing";
    if ((crawler->state.sweeps_owed == SWEEPS_OF_A_FIRST_CRAWL && !walk_solved(&sweep, error)) ||
        !walk_lists(&sweep, error) || !sweep_check_not_emptied(crawler, error) ||
        !consult_sitemap(&sweep, error))
        return false;
    SweepResult result = {sweep.pages, sweep.is_whole, !is_fresh || forum->saw_many_pages};
    return sweep_end(crawler, result, error);
}

/* /site.json has every category in one list. Where it is missing, or partial as on forums that load
 * their categories lazily, /categories.json adds what it can. */
#include "sync/discourse/categories.h"

#include "base/regex.h"
#include "base/utf8.h"

#define MAX_CATEGORIES 10000
#define MAX_DEPTH 3 /* Discourse's own limit on nesting */

void categories_free(Categories *categories)
{
    vec_free(&categories->all);
    arena_free(&categories->arena);
}

static const Category *find(const Categories *categories, int64_t id)
{
    for (size_t i = 0; i < categories->all.count; i++)
        if (categories->all.items[i].id == id)
            return &categories->all.items[i];
    return NULL;
}

static void add_all(Categories *categories, const json_t *list, int64_t parent_id, int depth)
{
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach(list, i, item) {
        const json_t *count = json_object_get(item, "topic_count");
        Category category = {
            .id = json_int_at(item, "id"),
            .parent_id = parent_id ? parent_id : json_int_at(item, "parent_category_id"),
            .topic_count = json_is_integer(count) ? json_integer_value(count) : -1,
            .slug = arena_str(&categories->arena, json_str_at(item, "slug")),
            .is_restricted = json_true_at(item, "read_restricted"),
        };
        if (category.id <= 0 || categories->all.count == MAX_CATEGORIES)
            continue;
        if (!find(categories, category.id))
            vec_push(&categories->all, category);
        if (depth < MAX_DEPTH)
            add_all(categories, json_object_get(item, "subcategory_list"), category.id, depth + 1);
    }
}

/* A key may show restricted topics, and then only the categories tell them from the public ones. */
static bool must_know_restrictions(const SourceConfig *config)
{
    return config->api_key && !config->include_restricted;
}

/* A forum may lack the route. But one that merely will not show it may be hiding restrictions. */
static bool add_from(Client *client, const SourceConfig *config, const char *path,
                     Categories *categories, bool *is_withheld, Error *error)
{
    Reply reply = client_get(client, &(Request){path, EXPECT_OBJECT}, error);
    const json_t *nested = json_object_get(reply.json, "category_list");
    add_all(categories, json_object_get(nested ? nested : reply.json, "categories"), 0, 1);
    json_decref(reply.json);
    *is_withheld |=
        must_know_restrictions(config) && reply.kind != REPLY_OK && reply.kind != REPLY_MISSING;
    return reply.kind != REPLY_FAILED && reply.kind != REPLY_HALTED;
}

/* `name` is a slug, or "parent/child" where two parents have children of one slug. */
static bool has_name(const Categories *categories, const Category *category, Str name)
{
    size_t slash = str_find_char(name, '/');
    if (slash == STR_NOT_FOUND)
        return str_equal_nocase(category->slug, name);
    const Category *parent = find(categories, category->parent_id);
    return parent && str_equal_nocase(parent->slug, str_take(name, slash)) &&
           str_equal_nocase(category->slug, str_skip(name, slash + 1));
}

/* Returns a name that no category has, or NULL. */
static const char *mark_named(Categories *categories, const SourceConfig *config)
{
    for (size_t i = 0; i < config->category_count; i++) {
        bool is_found = false;
        vec_each(category, &categories->all)
            if (has_name(categories, category, str_from(config->categories[i])))
                is_found = category->is_named = true;
        if (!is_found)
            return config->categories[i];
    }
    return NULL;
}

static void inherit(Categories *categories, const SourceConfig *config)
{
    vec_each(category, &categories->all) {
        category->is_chosen = !config->category_count;
        const Category *above = category;
        for (int depth = 0; above && depth < MAX_DEPTH; depth++) {
            category->is_chosen |= above->is_named;
            category->is_restricted |= above->is_restricted;
            above = find(categories, above->parent_id);
        }
    }
}

static bool no_such_category(Categories *categories, const char *name, Error *error)
{
    Buf slugs = {0};
    vec_each(category, &categories->all) {
        buf_add(&slugs, slugs.len ? S(", ") : S(""));
        utf8_add_printable(&slugs, category->slug, false);
    }
    error_set(error, ERROR_INVALID, "the forum has no category \"%s\"; it shows %s", name,
              slugs.len ? slugs.data : "none at all");
    buf_free(&slugs);
    return false;
}

bool categories_fetch(Client *client, const SourceConfig *config, Categories *categories,
                      Error *error)
{
    bool is_withheld = false;
    categories_free(categories);
    if (!add_from(client, config, "/site.json", categories, &is_withheld, error))
        return false;
    if ((!categories->all.count || mark_named(categories, config)) &&
        !add_from(client, config, "/categories.json?include_subcategories=true", categories,
                  &is_withheld, error))
        return false;
    if (is_withheld && !categories->all.count)
        return FAIL(error, ERROR_FAILED,
                    "the forum does not show its categories, so restricted topics cannot be told "
                    "from public ones; let the key read /site.json, or set include_restricted");

    const char *stranger = mark_named(categories, config);
    if (stranger)
        return no_such_category(categories, stranger, error);
    inherit(categories, config);
    vec_each(category, &categories->all)
        if (category->is_named && category->is_restricted && !config->include_restricted)
            return FAIL(error, ERROR_INVALID,
                        "the category \"%s\" is restricted; set include_restricted to mirror it",
                        category->slug.ptr);
    return true;
}

CategoryChoice categories_choose(const Categories *categories, const SourceConfig *config,
                                 int64_t id)
{
    const Category *category = find(categories, id);
    if (category)
        return category->is_chosen && (config->include_restricted || !category->is_restricted)
                   ? CATEGORY_WANTED
                   : CATEGORY_UNWANTED;
    if (!id || !categories->all.count)
        return CATEGORY_WANTED;
    if (config->category_count)
        return CATEGORY_UNWANTED;
    return must_know_restrictions(config) ? CATEGORY_UNKNOWN : CATEGORY_WANTED;
}

Str category_path(Arena *arena, const Categories *categories, const Category *category)
{
    STATIC_REGEX plain = {"^[A-Za-z0-9_%-]{1,255}\\z"};
    Str path = arena_printf(arena, "/%jd", (intmax_t)category->id);
    for (int depth = 0; category && depth < MAX_DEPTH; depth++) {
        const char *slug = regex_find(&plain, category->slug, NULL) ? category->slug.ptr : "-";
        path = arena_printf(arena, "/%s%s", slug, path.ptr);
        category = find(categories, category->parent_id);
    }
    return arena_printf(arena, "/c%s", path.ptr);
}

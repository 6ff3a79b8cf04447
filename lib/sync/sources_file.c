/* The sources file: a JSON list with an object for each source. A field that we do not know is a
 * mistake, and so is a secret that is named and not set. No message repeats a secret. */
#include "sync/sources_file.h"

#include "base/regex.h"

#include <errno.h>
#include <unistd.h>

#define MIN_RATE 0.001

typedef struct {
    Arena *arena;
    SecretFn *secret;
    const SourceDefaults *defaults;
    SourceConfig config;
} Entry;

static bool read_text(Entry *entry, const json_t *value, const char **text, Error *error)
{
    if (!json_string_length(value))
        return FAIL(error, ERROR_INVALID, "must be a string, and not an empty one");
    *text = arena_str(entry->arena, json_str(value)).ptr;
    return true;
}

static bool read_secret(Entry *entry, const json_t *value, const char **secret, Error *error)
{
    STATIC_REGEX variable = {"^[A-Za-z_][A-Za-z0-9_]*\\z"},
                 key_like = {"^(?:[0-9a-f]{32,}$|gh[a-z]_|github_pat_)"};
    Str name = json_str(value);
    if (!regex_find(&variable, name, NULL) || regex_find(&key_like, name, NULL))
        return FAIL(error, ERROR_INVALID,
                    "must be the name of an environment variable, not the secret itself");
    if (!entry->secret(entry->arena, name.ptr, secret, error))
        return false;
    return (*secret && **secret) ||
           FAIL(error, ERROR_INVALID, "neither %s nor %s_FILE is set", name.ptr, name.ptr);
}

static bool read_rate(Entry *entry, const json_t *value, Error *error)
{
    entry->config.rate = json_number_value(value);
    return entry->config.rate >= MIN_RATE ||
           FAIL(error, ERROR_INVALID, "must be a number of requests a second, at least %g",
                MIN_RATE);
}

static bool read_categories(Entry *entry, const json_t *value, Error *error)
{
    size_t count = json_array_size(value);
    const char **slugs = ARENA_NEW(entry->arena, const char *, count);
    bool ok = json_is_array(value);
    for (size_t i = 0; ok && i < count; i++)
        ok = read_text(entry, json_array_get(value, i), &slugs[i], error);
    entry->config.categories = slugs;
    entry->config.category_count = count;
    return ok || FAIL(error, ERROR_INVALID, "must be a list of slugs, such as [\"vision\"]");
}

static bool read_ca_file(Entry *entry, const json_t *value, Error *error)
{
    const char **path = &entry->config.ca_file;
    return read_text(entry, value, path, error) &&
           (access(*path, R_OK) == 0 ||
            FAIL(error, ERROR_INVALID, "cannot read %s: %s", *path, strerror(errno)));
}

static bool read_name(Entry *entry, const json_t *value, Error *error)
{
    const char *name = NULL;
    if (!read_text(entry, value, &name, error))
        return false;
    entry->config.address.name = str_from(name);
    return source_name_check(entry->config.address.name, error);
}

static bool read_forum_field(Entry *entry, Str field, const json_t *value, Error *error)
{
    SourceConfig *config = &entry->config;
    if (str_equal(field, S("categories")))
        return read_categories(entry, value, error);
    if (str_equal(field, S("api_username")))
        return read_text(entry, value, &config->api_username, error);
    if (str_equal(field, S("api_key_env")))
        return read_secret(entry, value, &config->api_key, error);
    if (str_equal(field, S("webhook_secret_env")))
        return read_secret(entry, value, &config->webhook_secret, error);
    if (str_equal(field, S("include_restricted"))) {
        config->include_restricted = json_is_true(value);
        return json_is_boolean(value) || FAIL(error, ERROR_INVALID, "must be true or false");
    }
    return str_equal(field, S("url")) ||
           FAIL(error, ERROR_INVALID,
                "no such field; a forum has type, name, url, rate, categories, api_username, "
                "api_key_env, webhook_secret_env, ca_file and include_restricted");
}

static bool read_repository_field(Entry *entry, Str field, const json_t *value, Error *error)
{
    if (str_equal(field, S("token_env")))
        return read_secret(entry, value, &entry->config.api_key, error);
    return str_equal(field, S("repo")) || str_equal(field, S("api_url")) ||
           FAIL(error, ERROR_INVALID,
                "no such field; a repository has type, name, repo, rate, token_env, api_url and "
                "ca_file");
}

/* The fields that say where the source is have been read already. */
static bool read_field(Entry *entry, Str field, const json_t *value, Error *error)
{
    if (str_equal(field, S("type")))
        return true;
    if (str_equal(field, S("name")))
        return read_name(entry, value, error);
    if (str_equal(field, S("rate")))
        return read_rate(entry, value, error);
    if (str_equal(field, S("ca_file")))
        return read_ca_file(entry, value, error);
    return entry->config.repository ? read_repository_field(entry, field, value, error)
                                    : read_forum_field(entry, field, value, error);
}

static bool at_fault(const char *field, Error *error)
{
    error_add_context(error, "field \"%s\"", field);
    error->code = ERROR_INVALID;
    return false;
}

static bool read_place(Entry *entry, const json_t *object, Error *error)
{
    const json_t *type = json_given_at(object, "type"), *api_url = json_given_at(object, "api_url");
    bool is_github = str_equal(json_str(type), S("github"));
    if (type ? !is_github && !str_equal(json_str(type), S("discourse"))
             : !!json_given_at(object, "repo"))
        return FAIL(error, ERROR_INVALID,
                    "field \"type\": must be \"github\" for a repository, or else \"discourse\"");
    const char *field = is_github ? "repo" : "url", *text = NULL;
    if (!json_given_at(object, field))
        return FAIL(error, ERROR_INVALID, "field \"%s\": is missing", field);
    if (!read_text(entry, json_given_at(object, field), &text, error) ||
        !(is_github ? source_config_of_repository : source_config_of_forum)(
            entry->arena, entry->defaults, str_from(text), &entry->config, error))
        return at_fault(field, error);
    return !is_github || !api_url ||
           source_config_set_server(entry->arena, json_str(api_url), &entry->config, error) ||
           at_fault("api_url", error);
}

static bool read_entry(Entry *entry, json_t *object, Error *error)
{
    if (!json_is_object(object))
        return FAIL(error, ERROR_INVALID, "must be an object, such as {\"url\": \"https://...\"}");
    if (!read_place(entry, object, error))
        return false;
    const char *field = NULL;
    json_t *value = NULL;
    json_object_foreach(object, field, value)
        if (!json_is_null(value) && !read_field(entry, str_from(field), value, error))
            return at_fault(field, error);
    return true;
}

static bool check_name_is_new(const SourceConfig *earlier, size_t count, Str name, Error *error)
{
    for (size_t i = 0; i < count; i++)
        if (str_equal(earlier[i].address.name, name))
            return FAIL(error, ERROR_INVALID, "field \"name\": entry %zu is also named %s", i + 1,
                        name.ptr);
    return true;
}

bool source_configs_from_json(Arena *arena, Str text, const SourceDefaults *defaults,
                              SecretFn *secret, SourceConfigs *configs, Error *error)
{
    json_t *list = json_parse(text, error);
    if (!list)
        return false;
    size_t count = json_array_size(list);
    SourceConfig *items = ARENA_NEW(arena, SourceConfig, count);
    bool ok = json_is_array(list) ||
              FAIL(error, ERROR_INVALID, "must be a list, such as [{\"url\": \"https://...\"}]");
    for (size_t i = 0; ok && i < count; i++) {
        json_t *object = json_array_get(list, i);
        Entry entry = {arena, secret, defaults};
        ok = read_entry(&entry, object, error) &&
             check_name_is_new(items, i, entry.config.address.name, error);
        items[i] = entry.config;
        Str name = json_str_at(object, "name");
        if (!ok && name.len)
            error_add_context(error, "entry %zu (%s)", i + 1, name.ptr);
        else if (!ok)
            error_add_context(error, "entry %zu", i + 1);
    }
    json_decref(list);
    *configs = (SourceConfigs){items, count};
    return ok;
}

#include "store/topics/source_address.h"

#include "base/regex.h"

#define URL_MAX_BYTES 500
#define NAME_MAX_BYTES 100
#define PORT_MAX 65535

enum { URL_SCHEME = 1, URL_HOST, URL_PORT, URL_FOLDER };

static bool is_name_char(char c)
{
    return is_alnum(c) || c == '.' || c == '_' || c == '-';
}

/* The messages do not quote the URL: a wrong one may hold a password or a key. */
static bool split_url(Str url, Match *parts, Error *error)
{
    STATIC_REGEX shape = {
        "(?i)^(https?)://([a-z0-9_][a-z0-9._-]*|\\[[0-9a-f:.]+\\])(?::(\\d{1,5}))?"
        "((?:/[a-z0-9._~%+-]+)*)/*\\z"};
    int64_t port;
    if (str_contains(url, S("@")))
        return FAIL(error, ERROR_INVALID, "a forum's URL must not hold a user name or a password");
    if (url.len > URL_MAX_BYTES || !regex_find(&shape, url, parts))
        return FAIL(error, ERROR_INVALID,
                    "a forum's URL is http:// or https://, a host, and perhaps a port and a "
                    "subfolder, as in https://discuss.pytorch.org");
    if (str_to_int(parts->groups[URL_PORT], &port) && (port < 1 || port > PORT_MAX))
        return FAIL(error, ERROR_INVALID, "a forum's port is from 1 to %d", PORT_MAX);
    return true;
}

static void add_lowered(Buf *out, Str text)
{
    for (size_t i = 0; i < text.len; i++)
        buf_add_char(out, to_lower(text.ptr[i]));
}

static Str normal_url(Arena *arena, const Match *parts)
{
    Buf url = {0};
    add_lowered(&url, parts->groups[URL_SCHEME]);
    buf_add(&url, S("://"));
    add_lowered(&url, parts->groups[URL_HOST]);
    if (parts->groups[URL_PORT].len)
        buf_printf(&url, ":" STR_FMT, STR_ARG(parts->groups[URL_PORT]));
    buf_add(&url, parts->groups[URL_FOLDER]);
    return buf_finish(&url, arena);
}

/* What follows the scheme, with one dash for each run of characters that a name cannot have. */
static Str name_after(Arena *arena, Str url)
{
    Buf name = {0};
    Str address = str_skip(url, str_find_char(url, '/'));
    for (size_t i = 1; i < address.len; i++) {
        if (!is_name_char(address.ptr[i]))
            continue;
        if (name.len && !is_name_char(address.ptr[i - 1]))
            buf_add_char(&name, '-');
        buf_add_char(&name, address.ptr[i]);
    }
    return buf_finish(&name, arena);
}

bool source_name_check(Str name, Error *error)
{
    bool is_sound = name.len && name.len <= NAME_MAX_BYTES && is_alnum(name.ptr[0]);
    for (size_t i = 0; is_sound && i < name.len; i++)
        is_sound = is_name_char(name.ptr[i]);
    return is_sound || FAIL(error, ERROR_INVALID,
                            "a source's name is up to %d letters, digits, dots, dashes and "
                            "underscores, and starts with a letter or a digit",
                            NAME_MAX_BYTES);
}

bool source_address_from_url(Arena *arena, Str url, Str name, SourceAddress *address, Error *error)
{
    Match parts;
    if (!split_url(url, &parts, error))
        return false;
    address->type = SOURCE_DISCOURSE;
    address->url = normal_url(arena, &parts);
    address->name = name.len ? arena_str(arena, name) : name_after(arena, address->url);
    return source_name_check(address->name, error);
}

bool source_address_from_repository(Arena *arena, Str url, Str name, SourceAddress *address,
                                    Error *error)
{
    Buf lowered = {0};
    add_lowered(&lowered, url);
    bool ok = source_address_from_url(arena, buf_str(&lowered), name, address, error);
    address->type = SOURCE_GITHUB;
    buf_free(&lowered);
    return ok;
}

const char *source_type_name(SourceType type)
{
    return type == SOURCE_GITHUB ? "github" : "discourse";
}

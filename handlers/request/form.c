#include "handlers/request/form.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "http/limits.h"

#include <microhttpd.h>

bool looks_like_form(Str start)
{
    STATIC_REGEX form = {"^(?:[\\w.%-]++=[^&\\n]*+&){0,32}traceback="};
    return regex_find(&form, start, NULL);
}

bool is_option_name(Str name)
{
    static const char *const names[] = {"limit",  "resolved_only", "related", "source",
                                        "format", "exit_code",     "state",   "started_at",
                                        "host",   "job_id",        "record",  "keep"};
    return str_index_in(name, names, COUNT_OF(names)) >= 0 || str_starts_with(name, S("label."));
}

static bool is_object_field(Str name)
{
    return is_option_name(name) || str_equal(name, S("labels"));
}

/* A logger's JSON may have a `traceback` too, but it begins with a field of its own, or is whole on
 * its first line. A log that a shell pasted unescaped into a lone `traceback` reads well as it is.
 */
bool looks_like_broken_object(Str body)
{
    STATIC_REGEX key = {"[{,]\\s*+[\"']([\\w.]++)[\"']\\s*+:"};
    STATIC_REGEX trailing_comma = {",\\s*+\\}\\s*+$"};
    STATIC_REGEX whole_first_line = {"^[^\\n]*[^,\\s]\\}\\r?\\n\\s*+\\S"};
    bool has_traceback = false, has_option = false;
    Match match;
    for (Str rest = body; regex_find(&key, rest, &match);) {
        has_traceback |= str_equal(match.groups[1], S("traceback"));
        has_option |= is_object_field(match.groups[1]);
        if (!has_traceback && !has_option)
            return false;
        rest = str_skip(rest, (size_t)(match.groups[0].ptr - rest.ptr) + match.groups[0].len);
    }
    return has_traceback && (has_option || regex_find(&trailing_comma, body, NULL)) &&
           !regex_find(&whole_first_line, body, NULL);
}

static Str url_decoded(Arena *arena, Str text)
{
    char *copy = (char *)arena_str(arena, text).ptr;
    for (size_t i = 0; i < text.len; i++)
        if (copy[i] == '+')
            copy[i] = ' ';
    return (Str){copy, MHD_http_unescape(copy)};
}

static bool is_url_encoded(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_space(text.ptr[i]) || !text.ptr[i])
            return false;
    return true;
}

static void set_option(Params *params, Str field)
{
    Str name = url_decoded(params->arena, str_cut(&field, '='));
    if (is_option_name(name))
        params_set(params, name, url_decoded(params->arena, field));
}

static bool is_option(Str field)
{
    return field.len <= MAX_OPTION_BYTES && is_url_encoded(field) && str_contains(field, S("=")) &&
           is_option_name(str_cut(&field, '='));
}

/* `curl -d "traceback=$(cat log)"` does not encode, so the paste may hold "&&", "%" and "+" of its
 * own. White space gives that away. Then only options are cut from the end, and the rest stays as
 * it is. */
Str form_read(Params *params, Str body)
{
    body = utf8_skip_bom(body);
    while (body.len && !str_eat(&body, S("traceback=")))
        set_option(params, str_cut(&body, '&'));
    body = str_trim_end(body);

    size_t fields = 0;
    if (is_url_encoded(body)) {
        Str paste = url_decoded(params->arena, str_cut(&body, '&'));
        while (body.len && fields++ < MAX_FORM_FIELDS)
            set_option(params, str_cut(&body, '&'));
        return paste;
    }
    for (size_t last;
         fields++ < MAX_FORM_FIELDS && (last = str_find_last_char(body, '&')) != STR_NOT_FOUND;) {
        if (!is_option(str_skip(body, last + 1)))
            break;
        set_option(params, str_skip(body, last + 1));
        body.len = last;
    }
    return body;
}

#include "thread/derived/links.h"

#include "base/utf8.h"
#include "thread/markup/block.h"

#include <ctype.h>
#include <inttypes.h>

#define SLUG_MAX_BYTES 255

static bool starts_with_escape(Str text)
{
    return text.len >= 3 && text.ptr[0] == '%' && isxdigit((unsigned char)text.ptr[1]) &&
           isxdigit((unsigned char)text.ptr[2]);
}

/* Escapes that are already there stay as they are: Discourse serves some slugs encoded. */
static void add_escaped(Buf *out, Str text, Str also_allowed)
{
    for (; text.len; text = str_skip(text, 1)) {
        char c = text.ptr[0];
        if (is_alnum(c) || str_find_char(also_allowed, c) != STR_NOT_FOUND ||
            starts_with_escape(text))
            buf_add_char(out, c);
        else
            buf_printf(out, "%%%02X", (unsigned char)c);
    }
}

/* Discourse would read a number as the topic's id, and a browser reads dots as a way up. */
static bool is_usable_slug(Str slug)
{
    for (size_t i = 0; i < slug.len; i++) {
        if (str_equal_nocase(str_take(str_skip(slug, i), 3), S("%2e")))
            i += 2;
        else if (!is_digit(slug.ptr[i]) && slug.ptr[i] != '.')
            return true;
    }
    return false;
}

/* `post_number` is 0 for the topic itself. */
static Str make_link(Arena *arena, const Topic *topic, Str own_url, int32_t post_number)
{
    Buf link = {0};
    if (is_web_address(own_url)) {
        add_escaped(&link, own_url, S("-._~:/?#[]@!$&()*+,;="));
        return buf_finish(&link, arena);
    }
    Str slug = utf8_truncate(topic->slug, SLUG_MAX_BYTES);
    buf_add(&link, S("/t/"));
    add_escaped(&link, is_usable_slug(slug) ? slug : S("topic"), S("-._~"));
    buf_printf(&link, "/%" PRId64, topic->id);
    if (post_number)
        buf_printf(&link, "/%" PRId32, post_number);
    return buf_finish(&link, arena);
}

Str topic_link(Arena *arena, const Topic *topic)
{
    return make_link(arena, topic, topic->url, 0);
}

Str post_link(Arena *arena, const Topic *topic, const Post *post)
{
    return make_link(arena, topic, post->url, post->number);
}

Str change_link(Arena *arena, const Topic *topic)
{
    return make_link(arena, topic, topic->issue.change_url, 0);
}

Str link_url(Arena *arena, Str source_url, Str link)
{
    if (!str_starts_with(link, S("/")))
        return link;
    if (!source_url.len)
        return (Str){0};
    char *url = ARENA_NEW(arena, char, source_url.len + link.len + 1);
    memcpy(mempcpy(url, source_url.ptr, source_url.len), link.ptr, link.len);
    return (Str){url, source_url.len + link.len};
}

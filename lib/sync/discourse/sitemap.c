/* libxml2's reader streams, so a page of ten thousand entries builds no tree. It is not asked to
 * expand entities or to load anything. */
#include "sync/discourse/sitemap.h"

#include "base/regex.h"
#include "base/vec.h"

#include <libxml/xmlreader.h>
#include <limits.h>

#define MAX_PARTS 1000
#define MAX_URL_BYTES 2048 /* the sitemap protocol's own limit */

typedef struct {
    Arena *arena;
    VEC(int64_t) ids;
    VEC(Str) parts;
    bool is_index, is_urlset, is_in_location;
} Reading;

static void add_location(Reading *reading, Str url)
{
    STATIC_REGEX topic = {"/t/(?:[^/?#]+/)?([0-9]+)/?(?:[?#]|$)"};
    STATIC_REGEX part = {"/([A-Za-z0-9_-]+\\.xml)$"};
    Match match;
    int64_t id = 0;
    url = str_take(str_trim(url), MAX_URL_BYTES);
    if (reading->is_index && reading->parts.count < MAX_PARTS && regex_find(&part, url, &match))
        vec_push(&reading->parts, arena_str(reading->arena, match.groups[1]));
    if (reading->is_urlset && regex_find(&topic, url, &match) && str_to_int(match.groups[1], &id) &&
        id > 0)
        vec_push(&reading->ids, id);
}

static void read_node(Reading *reading, xmlTextReader *reader)
{
    int type = xmlTextReaderNodeType(reader);
    Str name = str_from((const char *)xmlTextReaderConstLocalName(reader));
    if (type == XML_READER_TYPE_ELEMENT && xmlTextReaderDepth(reader) == 0) {
        reading->is_index = str_equal(name, S("sitemapindex"));
        reading->is_urlset = str_equal(name, S("urlset"));
    }
    if (type == XML_READER_TYPE_ELEMENT || type == XML_READER_TYPE_END_ELEMENT)
        reading->is_in_location = type == XML_READER_TYPE_ELEMENT && str_equal(name, S("loc"));
    if (reading->is_in_location && (type == XML_READER_TYPE_TEXT || type == XML_READER_TYPE_CDATA))
        add_location(reading, str_from((const char *)xmlTextReaderConstValue(reader)));
}

bool sitemap_parse(Arena *arena, Str xml, Sitemap *sitemap)
{
    *sitemap = (Sitemap){0};
    if (!xml.len || xml.len > INT_MAX)
        return false;
    xmlTextReader *reader = allocated(xmlReaderForMemory(
        xml.ptr, (int)xml.len, NULL, "UTF-8",
        XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_IGNORE_ENC));
    Reading reading = {arena};
    int status = 0;
    while ((status = xmlTextReaderRead(reader)) == 1)
        read_node(&reading, reader);
    xmlFreeTextReader(reader);

    *sitemap = (Sitemap){
        arena_copy(arena, reading.ids.items, reading.ids.count * sizeof(int64_t)),
        reading.ids.count,
        arena_copy(arena, reading.parts.items, reading.parts.count * sizeof(Str)),
        reading.parts.count,
    };
    vec_free(&reading.ids);
    vec_free(&reading.parts);
    return status == 0 && (reading.is_index || reading.is_urlset);
}

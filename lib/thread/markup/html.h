/* A post's HTML as events. A tag that no forum writes is somebody's text, and stays so. */
#pragma once

#include "base/str.h"

#define HTML_MAX_DEPTH 200

/* Control characters that the text never holds, so that a reader may use them as marks. */
#define HTML_FREE_MARKS "\x01\x02\x03\x04\x05"

typedef struct {
    Str name;
    const char *const *attributes; /* names and values in turn, up to a NULL; or NULL */
} Tag;

bool tag_is_block(Tag tag);
bool tag_has_class(Tag tag, Str wanted);
Str tag_attribute(Tag tag, const char *name);  /* empty if it has none */
int64_t tag_number(Tag tag, const char *name); /* 0 if that is no number */

/* What they are given lasts only for the call. */
typedef struct {
    void (*open)(void *context, Tag tag);
    void (*close)(void *context); /* the innermost open element */
    void (*text)(void *context, Str text);
    void *context;
} HtmlEvents;

/* Stops, and returns false, where elements nest deeper than HTML_MAX_DEPTH: libxml2 searches the
 * open ones at each end tag, which would take quadratic time. */
MUST_CHECK bool html_read(Str html, HtmlEvents events);

/* For such a post: its text, with nothing but an <hr> where each block ends. */
void html_read_flat(Str html, HtmlEvents events);

/* What a file holds, told from its first bytes and never from its name. */
#pragma once

#include "base/str.h"

#define CONTENT_HEAD (64 * KIB) /* how many of those bytes can matter */

typedef enum {
    CONTENT_LOG,   /* text in any encoding, or a flight recorder's dump */
    CONTENT_OTHER, /* nothing that we can read */
    CONTENT_GZIP,
    CONTENT_ZSTD,
    CONTENT_XZ,
    CONTENT_BZIP2,
    CONTENT_TAR,
    CONTENT_ZIP,
} ContentType;

typedef struct {
    ContentType type;
    const char *name; /* for a sentence: "a PNG image" */
} FileContent;

FileContent content_of(Str head);

/* Is it compressed, or an archive? Then few bytes may stand for a great many. */
bool is_packed(Str head);

static inline bool is_archive_type(ContentType type)
{
    return type == CONTENT_TAR || type == CONTENT_ZIP;
}

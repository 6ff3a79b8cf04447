/* From pieces of a file, cut anywhere, to the lines that the program wrote. What comes out depends
 * on the bytes alone, never on where they were cut. */
#pragma once

#include "base/decode.h"
#include "trace/input/layout.h"

typedef struct {
    Str text;        /* at most LINE_BYTES; valid until the handler returns */
    uint64_t number; /* counts line feeds from 1, so a bare carriage return keeps it */
    bool is_cut;     /* a window on a longer line, which goes on in the next */
} RawLine;

typedef void LineHandler(void *context, const RawLine *line);

/* Set the first two fields, and leave the rest zero. */
typedef struct {
    LineHandler *handle;
    void *context;

    bool has_begun;
    Buf head; /* held back until the encoding and the layout are known */
    Decoder decoder;
    Layout layout;
    Buf unfinished; /* the line that the last piece ended in */
    uint64_t line_feeds;
    bool follows_text;
    uint64_t blank_run;
    Buf joined; /* a line that was wrapped or recorded in parts, so far */
    bool is_joining_parts;
    size_t last_part;
    uint64_t joined_number;
} Lines;

void lines_feed(Lines *lines, Str bytes);

/* Hands over what is held back, and makes ready for another file. */
void lines_end_file(Lines *lines);
void lines_free(Lines *lines);

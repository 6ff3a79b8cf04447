/* What a line might be, by the words in it. One pass finds the words of all that read lines, and
 * each of them then looks only at lines that hold one of its own. */
#pragma once

#include "base/arena.h"
#include "trace/catalogue/prefilter.h"
#include "trace/scan.h"

typedef struct {
    uint64_t events;      /* a bit for each rule of events_read */
    const RuleSet *rules; /* the catalogue's candidates; never NULL */
    Span anchors;         /* holds all of the markers' */
    unsigned beginnings;  /* those of them that might begin an error */

    bool has_label; /* as read_labelled_error knows them */
} Clues;

/* `text` is a template's. */
Clues clues_find(Arena *arena, Str text);

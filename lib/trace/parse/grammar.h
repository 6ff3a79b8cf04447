/* What one cleaned line does to its assembler. */
#pragma once

#include "trace/parse/assembler.h"
#include "trace/parse/clues.h"

/* A line as the grammar sees it. */
typedef struct {
    Str text;           /* with its prefixes */
    Prefix prefix;      /* and without */
    const Clues *clues; /* in `text` */
    Timeline *timeline; /* at this line */
    LearntPrefix *learnt;
} Line;

/* Returns whether the line was part of an error. */
bool grammar_read(Assembler *assembler, const Line *line);

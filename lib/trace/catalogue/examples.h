/* The examples that stand beside the catalogue's patterns, for the tests. */
#pragma once

#include "base/str.h"

typedef struct {
    Str id; /* of the kind or the fix that it shows */
    Str text;
    Str frame; /* "file:function:statement", or empty */
} CatalogueExample;

typedef struct {
    const CatalogueExample *items;
    size_t count;
} CatalogueExamples;

extern const CatalogueExamples kind_examples, failing_lines, marked_lines, healthy_lines,
    fix_examples;

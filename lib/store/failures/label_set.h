/* The labels that a caller puts on a failure or a kept job. */
#pragma once

#include "base/arena.h"

/* The caller refuses a report beyond these. */
#define FAILURE_MAX_LABELS 8
#define FAILURE_MAX_LABEL_NAME 64 /* bytes */
#define FAILURE_MAX_LABEL_VALUE 128

typedef struct {
    Str name, value; /* the label is left out if either is empty, too long or not clean */
} FailureLabel;

typedef struct {
    FailureLabel items[FAILURE_MAX_LABELS];
    size_t count;
} Labels;

/* Adds the label, unless its value is empty, its name is taken or there is no room. */
void labels_add(Labels *labels, FailureLabel label);

/* As a JSON object, less the labels whose value is empty. */
Str labels_to_json(Arena *arena, const FailureLabel *labels, size_t count);
Labels labels_from_json(Arena *arena, Str text);

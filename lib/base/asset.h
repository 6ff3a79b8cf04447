/* Files that the build compiled into the binary (scripts/embed.py). */
#pragma once

#include "base/str.h"

typedef struct {
    const char *name; /* without its folder, or relative to the root that the build gave */
    Str content;      /* followed by a NUL */
} Asset;

typedef struct {
    const Asset *items; /* in the order that meson.build lists them */
    size_t count;
} AssetList;

/* NULL if there is none of that name. */
const Asset *asset_find(const AssetList *assets, Str name);

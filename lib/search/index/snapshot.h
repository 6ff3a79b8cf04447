/* A snapshot from the inside, for the ranking. */
#pragma once

#include "search/index/index.h"
#include "search/index/records.h"

struct Snapshot {
    View threads;
    View signatures; /* those that the threads mention, each once */
    _Atomic size_t readers;
    Snapshot *older; /* among the retired; only the writer looks */
};

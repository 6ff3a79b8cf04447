/* Of two errors that the text links, which is the cause? Both must have been classified. */
#pragma once

#include "trace/parse/entry.h"
#include "trace/scan.h"

/* Is `later`, which follows `earlier` by this link, nearer the cause? */
bool later_wins(const ErrorEntry *earlier, const ErrorEntry *later, ErrorLink link);

/* Does the message of `outer` repeat that of `inner`? */
bool quotes(const ErrorEntry *outer, const ErrorEntry *inner);

/* Was `later` raised in the very function that caught `earlier`? */
bool is_from_handler(const ErrorEntry *later, const ErrorEntry *earlier);

/* An exception that steers a program or carries others, and reports no failure of its own. */
bool is_control_flow(const ErrorEntry *entry);

#define HAS_TYPE(entry, ...) IS_AMONG(run_at_end((entry)->error.type, is_word_char), __VA_ARGS__)

/* What makes two reports the same error. */
#pragma once

#include "base/buf.h"
#include "trace/diagnosis.h"

/* Sets `masked`, `headline_len`, `fingerprint` and `is_generic` from the type, the message and
 * `raised_at`. `masked` is the content of `scratch`. */
void fingerprint_error(LoggedError *error, Buf *scratch);

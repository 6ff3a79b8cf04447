/* One error's wording, as a title or a sentence gives it. */
#pragma once

#include "trace/diagnosis.h"

/* For a thread's title, or a sentence that quotes an error: reads `text` as one error's wording
 * even where a paste would need more to raise an alarm. Its kind may be `other`; NULL if it is
 * blank. */
const LoggedError *diagnose_phrase(Arena *arena, Str text);

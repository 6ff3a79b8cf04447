/* A traceback starts at the frame that caught the exception, so its first frames show who did. */
#pragma once

#include "trace/diagnosis.h"

typedef enum {
    CATCHER_UNKNOWN,     /* some function; or the top of the traceback was left out */
    CATCHER_NOBODY,      /* it reached the top of its process */
    CATCHER_THREAD,      /* it ended only a thread */
    CATCHER_IMPORT,      /* a library that was being imported, which may go on without something */
    CATCHER_LIBRARY,     /* one at work */
    CATCHER_SCRIPT,      /* it ended a package's build or a `python -c`: the script may go on */
    CATCHER_INTERPRETER, /* in its own housekeeping, such as a finaliser: Python goes on */
} Catcher;

Catcher catcher_of(const LoggedError *error);

#include "trace/parse/catcher.h"

#include "trace/scan.h"

#define BUILD_FRAMES 3 /* from the top, by which the traceback of a build is known */

static bool is_from_a_build(const LoggedError *error)
{
    for (size_t i = 0; i < MIN(error->frame_count, BUILD_FRAMES); i++) {
        Str file = error->frames[i].file;
        if (str_contains(file, S("/pip-install-")) || str_ends_with(file, S("/_in_process.py")))
            return true;
    }
    return false;
}

Catcher catcher_of(const LoggedError *error)
{
    if (!error->frame_count)
        return CATCHER_UNKNOWN;
    Str function = error->frames[0].function;
    bool is_installed = str_contains(error->frames[0].file, S("-packages/"));
    if (IS_AMONG(function, "_run_finalizers", "_exitfunc", "emit", "addpackage") ||
        str_ends_with(error->frames[0].file, S("/resource_tracker.py")))
        return CATCHER_INTERPRETER;
    if (IS_AMONG(function, "_bootstrap_inner"))
        return CATCHER_THREAD;
    bool is_one_liner = error->frame_count == 1 && IS_AMONG(error->frames[0].file, "<string>");
    if (is_one_liner || is_from_a_build(error))
        return CATCHER_SCRIPT;
    /* NumPy prints the whole stack above this, and then raises an ImportError of its own. */
    if ((is_installed && IS_AMONG(function, "<module>")) ||
        str_starts_with(error->message, S("_ARRAY_API not found")))
        return CATCHER_IMPORT;
    if (error->type.len &&
        IS_AMONG(function, "<module>", "_run_module_as_main", "_bootstrap", "_wrap", ""))
        return CATCHER_NOBODY;
    if (str_starts_with(error->message, S("Event loop is closed"))) /* asyncio, shutting down */
        return CATCHER_INTERPRETER;
    return is_installed ? CATCHER_LIBRARY : CATCHER_UNKNOWN;
}

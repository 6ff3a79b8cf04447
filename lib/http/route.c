#include "http/route.h"

#include <assert.h>

static bool path_matches(Str pattern, Str path, Str *arguments)
{
    size_t found = 0;
    memset(arguments, 0, MAX_PATH_ARGUMENTS * sizeof *arguments);
    while (pattern.len && path.len) {
        Str wanted = str_cut(&pattern, '/'), segment = str_cut(&path, '/');
        if (str_starts_with(wanted, S("{")) && segment.len) {
            assert(found < MAX_PATH_ARGUMENTS);
            arguments[found++] = segment;
        } else if (!str_equal(wanted, segment)) {
            return false;
        }
    }
    return !pattern.len && !path.len;
}

static bool is_get(const Route *route)
{
    return strcmp(route->method, "GET") == 0;
}

bool route_allows(const Route *route, const char *method)
{
    return strcmp(method, route->method) == 0 || (is_get(route) && strcmp(method, "HEAD") == 0);
}

const Route *route_find(Routes routes, const char *method, Str path,
                        Str arguments[static MAX_PATH_ARGUMENTS])
{
    const Route *first = NULL;
    for (const Route *route = routes.items; route < routes.items + routes.count; route++) {
        if (first ? strcmp(route->path, first->path) != 0
                  : !path_matches(str_from(route->path), path, arguments))
            continue;
        if (route_allows(route, method))
            return route;
        first = first ? first : route;
    }
    return first;
}

const char *route_methods(Arena *arena, Routes routes, const char *path)
{
    Buf methods = {0};
    for (const Route *route = routes.items; route < routes.items + routes.count; route++)
        if (strcmp(route->path, path) == 0)
            buf_printf(&methods, "%s, %s", route->method, is_get(route) ? "HEAD, " : "");
    buf_add(&methods, S("OPTIONS"));
    return buf_finish(&methods, arena).ptr;
}

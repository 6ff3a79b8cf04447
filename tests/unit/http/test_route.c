#include "http/route.h"
#include "unit.h"

static const Route table[] = {
    {"GET", "/notes"},      {"GET", "/notes/{id}"},    {"POST", "/notes"},
    {"PUT", "/notes/{id}"}, {"DELETE", "/notes/{id}"},
};
static const Routes routes = {table, COUNT_OF(table)};

TEST(the_method_chooses_among_the_routes_of_one_path)
{
    Str arguments[MAX_PATH_ARGUMENTS];
    assert_ptr_equal(route_find(routes, "DELETE", S("/notes/7"), arguments), &table[4]);
    assert_str(arguments[0], "7");
    assert_ptr_equal(route_find(routes, "POST", S("/notes"), arguments), &table[2]);
    assert_ptr_equal(route_find(routes, "HEAD", S("/notes/7"), arguments), &table[1]);
    assert_null(route_find(routes, "GET", S("/notes/7/8"), arguments));
}

TEST(a_wrong_method_finds_the_path_and_its_methods)
{
    Str arguments[MAX_PATH_ARGUMENTS];
    Arena arena = {0};
    const Route *route = route_find(routes, "POST", S("/notes/7"), arguments);
    assert_false(route_allows(route, "POST"));
    assert_string_equal(route_methods(&arena, routes, route->path),
                        "GET, HEAD, PUT, DELETE, OPTIONS");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_method_chooses_among_the_routes_of_one_path),
        cmocka_unit_test(a_wrong_method_finds_the_path_and_its_methods),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

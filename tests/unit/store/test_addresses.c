/* Forums' URLs and connection strings. */
#include "unit.h"

#include "store/db/database_url.h"
#include "store/topics/sources.h"

TEST(a_source_is_named_after_its_url)
{
    static const char *const cases[][3] = {
        {"https://discuss.pytorch.org/", "https://discuss.pytorch.org", "discuss.pytorch.org"},
        {"HTTPS://Forum.Example//", "https://forum.example", "forum.example"},
        {"http://127.0.0.1:3000/forum/", "http://127.0.0.1:3000/forum", "127.0.0.1-3000-forum"},
        {"http://[::1]:80/a/B", "http://[::1]:80/a/B", "1-80-a-B"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SourceAddress address;
        require(
            source_address_from_url(&arena, str_from(cases[i][0]), S(""), &address, &(Error){0}));
        assert_str(address.url, cases[i][1]);
        assert_str(address.name, cases[i][2]);
    }
    arena_free(&arena);
}

TEST(a_bad_url_or_name_is_refused_and_not_quoted)
{
    static const char *const cases[][2] = {
        {""},
        {"forum.example"},
        {"ftp://forum.example"},
        {"https://"},
        {"https://me:sesame@forum.example"},
        {"https://forum.example/?api_key=sesame"},
        {"https://forum.example:70000"},
        {"https://forum.example/a b"},
        {"https://forum.example\n"},
        {"https://forum.example", "a/b"},
        {"https://forum.example", ".."},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(source_address_from_url(&arena, str_from(cases[i][0]), str_from(cases[i][1]),
                                             &(SourceAddress){0}, &error));
        assert_int_equal(error.code, ERROR_INVALID);
        assert_null(strstr(error.message, "sesame"));
    }
    arena_free(&arena);
}

TEST(a_password_is_seen_in_any_form)
{
    static const char *const with[] = {
        "postgresql://me:sesame@db/x",
        "postgres://db/x?password=sesame",
        "postgres://db/x?%70assword=s",
        "host=db password = 'ses ame'",
        "postgresql://me:ses/ame@db/x",
        "postgresql://me:ses%zzame@db/x",
        "me:sesame@db/x",
        "host=db password='unclosed",
    };
    static const char *const without[] = {
        "postgresql://me@db:5432/x",
        "postgresql://db:5432/x?user=me@server",
        "postgresql:///x?host=/run/postgresql",
        "postgresql://[::1]:5432/x",
        "host=db user=me passfile=/etc/pass",
    };
    for (size_t i = 0; i < COUNT_OF(with); i++)
        assert_true(database_url_has_password(with[i]));
    for (size_t i = 0; i < COUNT_OF(without); i++) {
        assert_false(database_url_has_password(without[i]));
        assert_true(database_url_check(without[i], &(Error){0}));
    }
}

TEST(a_url_that_would_leak_its_password_is_refused)
{
    static const char *const cases[] = {
        "postgresql://me:open@sesame@db/x", "postgresql://me:sesame/open@db/x",
        "postgresql://me:12/sesame@db/x",   "postgresql://me:sesame%zz@db/x",
        "postgresql://me:open@sesame/a@db", "host=db password=open sesame",
        "mysql://me:sesame@db/x",           "postgresql://me:sesame@[db/x",
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_false(database_url_check(cases[i], &error));
        assert_null(strstr(error.message, "sesame"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_source_is_named_after_its_url),
        cmocka_unit_test(a_bad_url_or_name_is_refused_and_not_quoted),
        cmocka_unit_test(a_password_is_seen_in_any_form),
        cmocka_unit_test(a_url_that_would_leak_its_password_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

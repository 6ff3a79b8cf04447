/* The sources file. */
#include "unit.h"

#include "sync/sources_file.h"

static Arena arena;
static SourceConfigs configs;
static Error error;

static bool look_up(Arena *unused, const char *name, const char **secret, Error *no_error)
{
    (void)unused, (void)no_error;
    *secret = strcmp(name, "KEY") == 0 ? "the key" : strcmp(name, "HOOK") == 0 ? "the hook" : NULL;
    return true;
}

/* With ' for ". */
static bool parse(const char *json)
{
    Str text = arena_str(&arena, str_from(json));
    for (char *quote = NULL; (quote = strchr(text.ptr, '\''));)
        *quote = '"';
    static const char *const categories[] = {"vision"};
    SourceDefaults defaults = {0, categories, 1, "the token"};
    return source_configs_from_json(&arena, text, &defaults, look_up, &configs, &error);
}

TEST(every_field_is_read_and_the_flags_fill_in)
{
    require(parse("[{'name': 'work', 'url': 'https://a.example/forum/', 'rate': 0.5,"
                  "  'categories': [], 'api_username': 'mirror', 'api_key_env': 'KEY',"
                  "  'webhook_secret_env': 'HOOK', 'ca_file': '/dev/null',"
                  "  'include_restricted': true},"
                  " {'url': 'https://b.example', 'name': null}]"));
    assert_int_equal(configs.count, 2);
    const SourceConfig *full = &configs.items[0], *bare = &configs.items[1];
    assert_str(full->address.name, "work");
    assert_str(full->address.url, "https://a.example/forum");
    assert_float_equal(full->rate, 0.5, 0);
    assert_int_equal(full->category_count, 0);
    assert_string_equal(full->api_username, "mirror");
    assert_string_equal(full->api_key, "the key");
    assert_string_equal(full->webhook_secret, "the hook");
    assert_string_equal(full->ca_file, "/dev/null");
    assert_true(full->include_restricted);

    assert_str(bare->address.name, "b.example");
    assert_float_equal(bare->rate, 1, 0);
    assert_string_equal(bare->categories[0], "vision");
    assert_null(bare->api_key);
    assert_false(bare->include_restricted);
}

TEST(only_github_itself_gets_its_token)
{
    require(parse("[{'type': 'github', 'repo': 'PyTorch/pytorch'},"
                  " {'type': 'github', 'repo': 'a/b', 'api_url': 'https://git.example/api/v3/'},"
                  " {'type': 'github', 'repo': 'a/b', 'api_url': 'https://api.us.ghe.example',"
                  "  'token_env': 'KEY', 'rate': 9},"
                  " {'type': 'github', 'repo': 'https://github.com/a/b.js.git', 'name': 'js',"
                  "  'api_url': 'https://API.github.com/'},"
                  " {'type': 'discourse', 'url': 'https://api.github.com'}]"));
    const SourceConfig *each = configs.items;
    assert_str(each[0].address.name, "github.com-pytorch-pytorch");
    assert_string_equal(each[0].api_url, "https://api.github.com");
    assert_string_equal(each[0].api_key, "the token");
    assert_true(each[0].rate * 3600 < 5000 && !each[0].category_count);
    assert_str(each[1].address.url, "https://git.example/a/b");
    assert_null(each[1].api_key);
    assert_str(each[2].address.name, "us.ghe.example-a-b");
    assert_string_equal(each[2].api_key, "the key");
    assert_str(each[3].address.url, "https://github.com/a/b.js");
    assert_string_equal(each[3].api_key, "the token");
    assert_null(each[4].api_key);
}

TEST(a_mistake_names_its_entry_and_field)
{
    static const struct {
        const char *members, *field;
    } cases[] = {
        {"'rate': 2", "url"},
        {"'repo': 'a/b'", "type"},
        {"'type': 'gitlab', 'repo': 'a/b'", "type"},
        {"'type': 'github'", "repo"},
        {"'type': 'github', 'repo': 'a/..'", "repo"},
        {"'type': 'github', 'repo': 'a/b/c'", "repo"},
        {"'type': 'github', 'repo': 'a/b', 'categories': []", "categories"},
        {"'type': 'github', 'repo': 'a/b', 'api_url': 'git.example'", "api_url"},
        {"'type': 'github', 'repo': 'a/b', 'token_env': 'UNSET'", "token_env"},
        {"'url': 'ftp://b.example'", "url"},
        {"'url': 'https://a.example'", "name"},
        {"'url': 'https://b.example', 'name': 7", "name"},
        {"'url': 'https://b.example', 'rate': 0", "rate"},
        {"'url': 'https://b.example', 'rate': '2'", "rate"},
        {"'url': 'https://b.example', 'categories': 'vision'", "categories"},
        {"'url': 'https://b.example', 'categories': [5]", "categories"},
        {"'url': 'https://b.example', 'api_key_env': 'UNSET'", "api_key_env"},
        {"'url': 'https://b.example', 'ca_file': '/no/such/file'", "ca_file"},
        {"'url': 'https://b.example', 'include_restricted': 1", "include_restricted"},
        {"'url': 'https://b.example', 'categorys': []", "categorys"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(parse(
            arena_printf(&arena, "[{'url': 'https://a.example'}, {%s}]", cases[i].members).ptr));
        Str start = arena_printf(&arena, "entry 2: field \"%s\": ", cases[i].field);
        assert_str(str_take(str_from(error.message), start.len), start.ptr);
        assert_int_equal(error.code, ERROR_INVALID);
    }
    assert_false(parse("{'url': 'https://a.example'}"));
    assert_false(parse("['https://a.example']"));
    assert_false(parse("[{"));
}

TEST(a_secret_in_the_file_is_not_repeated)
{
    static const char *const fields[] = {"api_key", "api_key_env", "webhook_secret_env"};
    const char *key = "abcdef0123456789abcdef0123456789";
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        assert_false(
            parse(arena_printf(&arena, "[{'url': 'https://a.example', '%s': '%s'}]", fields[i], key)
                      .ptr));
        assert_null(strstr(error.message, key));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_is_read_and_the_flags_fill_in),
        cmocka_unit_test(only_github_itself_gets_its_token),
        cmocka_unit_test(a_mistake_names_its_entry_and_field),
        cmocka_unit_test(a_secret_in_the_file_is_not_repeated),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}

#include "unit.h"

#include "base/secrets.h"

/* A secret is written between < and >, and its parts apart with "|", so that no scanner takes this
 * file for a leak. */
static void assert_masks(const char *marked)
{
    Arena arena = {0};
    Buf text = {0}, expected = {0};
    for (Str rest = str_from(marked); rest.len;) {
        Str plain = str_cut(&rest, '<'), secret = str_cut(&rest, '>');
        buf_add(&text, plain);
        buf_add(&expected, plain);
        buf_add(&expected, secret.len ? S(SECRET_MASK) : S(""));
        while (secret.len)
            buf_add(&text, str_cut(&secret, '|'));
    }
    Str masked = mask_secrets(&arena, buf_finish(&text, &arena));
    assert_str(masked, expected.data);
    assert_str(mask_secrets(&arena, masked), expected.data);
    buf_free(&expected);
    arena_free(&arena);
}

#define ASSERT_EACH(...)                         \
    const char *const cases[] = {__VA_ARGS__};   \
    for (size_t i = 0; i < COUNT_OF(cases); i++) \
    assert_masks(cases[i])

#define LETTERS "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7"

TEST(tokens_that_their_issuers_mark)
{
    ASSERT_EACH("Invalid user token <hf|_" LETTERS "> for this repo", "'<gh|p_" LETTERS ">'",
                "<github|_pat_11A_" LETTERS ">", "<gl|pat-" LETTERS ">",
                "<xo|xb-12-34-" LETTERS ">", "Incorrect API key provided: <s|k-proj-" LETTERS ">",
                "The id <AK|IA0123456789ABCDEF> does not exist", "<AI|za" LETTERS ">",
                "got <ey|JhbGciOiJIUzI1.eyJzdWIiOiIx." LETTERS ">");
}

TEST(values_by_their_names)
{
    ASSERT_EACH("export WANDB_API_KEY=<0a1b2c> && run", "AWS_SECRET_ACCESS_KEY=<wJal/K7M+bPx>",
                "login(token=\"<abc def ghi>\", add=True)", "os.environ['HF_TOKEN'] = '<abcdefgh>'",
                "{\"password\": \"<it's a \\secret>\", \"user\": \"me\"}",
                "{\\\"client_secret\\\": \\\"<abc>\\\"}", "db_password: <hunter2>",
                "Server=a;Pwd=<x1>;Port=3", "PGPASSWORD=<a&b;c> psql", "X-Api-Key: <12345>",
                "train.py --hf-token <abcdefgh> --lr 3", "['x', '--password', '<p>', '--y']",
                "curl -u me:<hunter2> https://x", "wandb login <0123456789abcdef0123>",
                "wandb.login(key=\"<0123456789abcdef0123456789abcdef>\")",
                "docker login -u me -p <hunter2> x");
}

TEST(passwords_in_urls)
{
    ASSERT_EACH("could not reach postgresql://me:<hunter2>@db:5432/x", "redis://:<p@ss/w>@cache",
                "'https://me:<12ab>@host/a' failed", "git clone https://<" LETTERS ">@github.com/a",
                "https://s3/x?X-Amz-Credential=<AB%2F1>&X-Amz-Signature=<0a1b2c3d4e>&y=1",
                "https://x.blob/c?sv=1&sig=<abc%2Bdefgh>", "cut off at https://me:<hunt>",
                "https://hooks.slack.com/services/<T0/B0/" LETTERS ">");
}

TEST(headers)
{
    ASSERT_EACH(
        "Authorization: Bearer <abc>\nnext", "{'Authorization': 'Basic <bWU6eA==>', 'a': 1}",
        "proxy-authorization: <Digest user=\"me\", response=\"0a1b\">",
        "(b'authorization', b'<xyz>')", "Cookie: <a=1; b=2>", "sent Bearer <abc.def-123> to");
}

TEST(private_keys_keep_their_lines)
{
    ASSERT_EACH(
        "-----BEGIN RSA PRIV<>ATE KEY-----\n<MIIE>\n<abc=>\n-----END RSA PRIVATE KEY-----\nok",
        "-----BEGIN PRIV<>ATE KEY-----\n<cut off>",
        "[rank0]: <" LETTERS LETTERS "0123456789>\nnext");
}

TEST(what_only_looks_like_a_secret_stays)
{
    ASSERT_EACH("pad_token='[PADDING]', eos_token=tokenizer.eos_token, max_tokens=100000000",
                "Unexpected token: something", "token=None, password=None", "ms/token: 12.3456",
                "max_num_token=391285",
                "hf_hub_download(repo_id) in task-1234567890-abcdefghijklmnop", "PWD=/home/me",
                "http://localhost:8080/a@b and tcp://10.0.0.1:29500", "http://[::1]:80/x",
                "KeyError: 'password'", "if token == 'abcdefgh':", "Bearer authentication failed",
                "docker run --user 1000:1000 image", "ssh://git@github.com/a/b",
                "sha256 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef");
}

TEST(a_secret_is_found_after_text_that_is_hard_to_search)
{
    const char *const fillers[] = {"a", "://a:", "://a:b@c", "--", "password", "'", "\\", "-"};
    for (size_t i = 0; i < COUNT_OF(fillers); i++) {
        Arena arena = {0};
        Buf text = {0};
        while (text.len < 16 * KIB)
            buf_add(&text, str_from(fillers[i]));
        buf_add(&text, S(" x://me:hunter2@y --password hunter2"));
        assert_false(str_contains(mask_secrets(&arena, buf_finish(&text, &arena)), S("hunter2")));
        arena_free(&arena);
    }
}

TEST(every_string_of_a_document)
{
    json_t *json = json_parse(S("{\"a\": [1, {\"b\": \"secret=x\"}], \"c\": \"d\"}"), &(Error){0});
    mask_secrets_in_json(json);
    Buf text = {0};
    json_write_line(&text, json);
    assert_str(buf_str(&text), "{\"a\":[1,{\"b\":\"secret=REDACTED\"}],\"c\":\"d\"}\n");
    buf_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tokens_that_their_issuers_mark),
        cmocka_unit_test(values_by_their_names),
        cmocka_unit_test(passwords_in_urls),
        cmocka_unit_test(headers),
        cmocka_unit_test(private_keys_keep_their_lines),
        cmocka_unit_test(what_only_looks_like_a_secret_stays),
        cmocka_unit_test(a_secret_is_found_after_text_that_is_hard_to_search),
        cmocka_unit_test(every_string_of_a_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

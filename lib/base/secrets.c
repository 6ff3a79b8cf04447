#define MOST_ROUNDS 8

/* A search that runs out of its budget counts as no match, which here would store a secret. So the
 * patterns hardly backtrack. */
#include "base/secrets.h"

#include "base/regex.h"

/* clang-format off */
/* From a name to its value, in a shell, YAML, Python or JSON, whose quotes may be escaped. */
#define ASSIGNED "[\\\\'\"\\]]{0,4}+[ \\t]*+(?:=>|:=|=(?!=)|:(?!:))[ \\t]*+"
#define NO_VALUE "(?!(?:None|null|true|false)\\b)"
#define VALUE(least)                                                              \
    "(?|b?\\\\*+\"((?:[^\"\\\\\\n]|\\\\++[^\"\\n]){" least ",}+)"                 \
    "|b?\\\\*+'((?:[^'\\\\\\n]|\\\\++[^'\\n]){" least ",}+)"                      \
    "|" NO_VALUE "((?:[^\\s'\"&,;)}]|[&,;](?![\\w.-]++=|\\s|$)){" least ",}+))"
#define PASSWORD                                                                  \
    "(?:pass(?:word|wd|phrase)|[_;]pwd|_pass|secret|credentials?"                 \
    "|(?:api|access|secret|private|account|auth|license|subscription)[_ -]?keys?(?:_id)?)"
/* In a model's log most tokens are a tokenizer's. */
#define TOKEN "(?<!pad_|eos_|bos_|unk_|sep_|cls_|mask_|num_|per_|per |next_|expected |/)token"

/* Group 1 of each is the secret. */
STATIC_REGEX secrets[] = {
    /* A private key; and a line of one whose first line is not there. */
    {"-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]*+-----\\s*+((?:[^-]++|-(?!----END))++)"},
    {"(?m)(?<!\\S)(?=[a-z\\d+/]*+[A-Z])(?=[A-Z\\d+/]*+[a-z])(?=[A-Za-z+/]*+\\d)([A-Za-z\\d+/]{64,76}+=*+)$"},
    /* In a URL: a password, which may hold "@" or have been cut off; a token as the user; a query. */
    {"://[^\\s/:'\"\\[]*+:(?!\\d++(?:[/?,]|\\z))(?|((?:[^\\s@'\"]*+@(?=[^\\s@'\"]*+@))*+[^\\s@'\"]++)@|([^\\s/'\"@]++)\\z)"},
    {"://([^\\s/:@'\"]{16,}+)(?::[^\\s/@]*+)?+@"},
    {"(?i)[?&](?:[\\w-]{0,20}signature|sig|key|auth|code)=([^\\s&'\")]{8,}+)"},
    {"hooks\\.slack\\.com/\\w++/([\\w/]++)"},
    /* Headers. */
    {"(?i)(?:authori[sz]ation|cookie)(?:" ASSIGNED "|['\"], ?)(?:b?\\\\*+['\"])?+(?:(?:bearer|basic|token) ++)?+"
     NO_VALUE "((?:[^\\n'\"\\\\=]++|=(?:\"[^\"\\s]++\")?+)++)"},
    {"\\b[Bb]earer ++(?![a-z]++(?!\\.?[\\w~+/=-]))([\\w.~+/=-]{8,}+)"},
    /* A name and its value; a flag and its value. */
    {"(?i)" PASSWORD ASSIGNED VALUE("1")},
    {"(?i)" TOKEN ASSIGNED VALUE("6")},
    {"(?i)key" ASSIGNED "['\"]?+([a-z\\d]{32,}+)"},
    {"(?i)(?<![\\w-])--[\\w-]{0,30}?(?:" PASSWORD "|" TOKEN ")(?: ++|', '|\", \")(?!-)" VALUE("1")},
    {"(?| (?:-u|--user) ++['\"]?+[\\w.@$-]++:(?!\\d++\\s)([^\\s'\"]++)|wandb login (?:--\\S++ )*+([\\w-]{20,}+)"
     "|(?:(?:docker|podman) login\\b[^\\n]{0,200}?|sshpass) -p ?(\\S++))"},
    /* Tokens that their issuers mark, and JSON Web Tokens. */
    {"(?<![A-Za-z\\d])((?:hf|api_org|gh[pousr]|npm|[sr]k_(?:live|test))_[A-Za-z\\d]{16,}+"
     "|(?:github_pat_|glpat-|xox[a-z]-|sk-|nvapi-|pypi-Ag|wandb_v1_|dckr_pat_|AIza|ya29\\.|hvs\\.)[\\w-]{20,}+"
     "|A[KS]IA[A-Z\\d]{16}|dapi[a-f\\d]{32}|eyJ[\\w-]{8,}+\\.[\\w.-]{8,}+)"},
};
/* clang-format on */

static void add_mask(Buf *out, Str secret)
{
    while (secret.len) {
        bool has_break = str_find_char(secret, '\n') != STR_NOT_FOUND;
        buf_add(out, str_cut(&secret, '\n').len ? S(SECRET_MASK) : S(""));
        buf_add(out, has_break ? S("\n") : S(""));
    }
}

static Str mask_matches(Arena *arena, Regex *pattern, Str text)
{
    Buf out = {0};
    size_t done = 0;
    for (Match match; regex_find_from(pattern, text, done, &match);) {
        size_t start = (size_t)(match.groups[1].ptr - text.ptr);
        buf_add(&out, str_skip(str_take(text, start), done));
        add_mask(&out, match.groups[1]);
        done = start + match.groups[1].len;
    }
    if (!done)
        return text;
    buf_add(&out, str_skip(text, done));
    return buf_finish(&out, arena);
}

/* A mask may complete what an earlier pattern looks for, so text that changed is read again. */
Str mask_secrets(Arena *arena, Str text)
{
    Str before = {0};
    for (int round = 0; round < MOST_ROUNDS && !str_equal(text, before); round++) {
        before = text;
        for (size_t i = 0; i < COUNT_OF(secrets); i++)
            text = mask_matches(arena, &secrets[i], text);
    }
    return text;
}

void mask_secrets_in_json(json_t *value)
{
    const char *key = NULL;
    json_t *inner = NULL;
    json_object_foreach(value, key, inner)
        mask_secrets_in_json(inner);
    for (size_t i = 0; i < json_array_size(value); i++)
        mask_secrets_in_json(json_array_get(value, i));
    if (!json_is_string(value))
        return;
    Arena arena = {0};
    Str masked = mask_secrets(&arena, json_str(value));
    if (masked.ptr != json_string_value(value))
        json_string_setn_nocheck(value, masked.ptr, masked.len);
    arena_free(&arena);
}

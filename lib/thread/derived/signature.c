#include "thread/derived/signature.h"

#include "base/map.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "thread/derived/stem.h"

#include <endian.h>

/* More than enough for SIGNATURE_MAX_WORDS, and a bound on the work. */
#define SIGNATURE_MAX_BYTES 320
#define LEAD_MAX_BYTES 80
#define LONGEST_QUOTED_NAME 80

/* By then a message has said what is wrong, and goes on to which argument or operator. */
#define HEADLINE_MAX_WORDS 10

static Str after_last(Str text, char separator)
{
    size_t at = str_find_last_char(text, separator);
    return at == STR_NOT_FOUND ? text : str_skip(text, at + 1);
}

/* A signature as it is read. */
typedef struct {
    Signature *signature;
    Key *words;
    Words scratch;
} Builder;

/* Returns the positions that it filled. */
static WordSet add_words(Builder *builder, Str text)
{
    Signature *signature = builder->signature;
    WordSet before = words_before(signature->word_count);
    builder->scratch.count = 0;
    words_read(&builder->scratch, text);
    vec_each(word, &builder->scratch) {
        if (word->form == WORD_NUMBER || word->form == WORD_DOTTED ||
            signature->word_count == SIGNATURE_MAX_WORDS)
            continue;
        if (word->form == WORD_COMMON || word->form == WORD_PART)
            signature->minor |= 1U << signature->word_count;
        builder->words[signature->word_count++] = word->key;
    }
    return words_before(signature->word_count) & ~before;
}

/* The length of the quoted name that `text` starts with, quotes included; or 0. */
static size_t quoted_name(Str text)
{
    if (text.ptr[0] != '\'' && text.ptr[0] != '"')
        return 0;
    for (size_t i = 1; i < MIN(text.len, LONGEST_QUOTED_NAME); i++)
        if (!is_alnum(text.ptr[i]) && text.ptr[i] != '_' && text.ptr[i] != '.')
            return text.ptr[i] == text.ptr[0] ? i + 1 : 0;
    return 0;
}

/* The length of the incidental value that `text` starts with, or 0. In "argument #2 'mat1'" the
 * name says no more than the number. */
static size_t placeholder(Str text)
{
    static const Str placeholders[] = {S_INIT("<n>"), S_INIT("<path>"), S_INIT("<id>")};
    Str rest = text;
    if (str_eat(&rest, S("#<n> ")) && rest.len)
        return text.len - rest.len + quoted_name(rest);
    for (size_t i = 0; text.ptr[0] == '<' && i < COUNT_OF(placeholders); i++)
        if (str_starts_with(text, placeholders[i]))
            return placeholders[i].len;
    return 0;
}

static void add_masked(Builder *builder, Str masked)
{
    Signature *signature = builder->signature;
    for (size_t at = 0; at < masked.len && signature->word_count < SIGNATURE_MAX_WORDS;) {
        Str rest = str_skip(masked, at);
        size_t name = quoted_name(rest), special = name ? name : placeholder(rest);
        if (!special) {
            at++;
            continue;
        }
        add_words(builder, str_take(masked, at));
        signature->quoted |= add_words(builder, str_take(rest, name));
        masked = str_skip(rest, special);
        at = 0;
    }
    add_words(builder, masked);
}

/* The sentence, up to its HEADLINE_MAX_WORDS-th word that is not minor. */
static WordSet headline_of(const Signature *signature, WordSet sentence)
{
    WordSet beyond = sentence & ~signature->minor;
    for (size_t i = 0; i < HEADLINE_MAX_WORDS; i++)
        beyond &= beyond - 1;
    return beyond ? sentence & words_before(first_word(beyond)) : sentence;
}

/* What a title says before the words that were taken for its error may be the error's start. */
static Str lead_of(Str title, const LoggedError *error)
{
    size_t start = error->type.len ? STR_NOT_FOUND : str_find(title, error->message);
    return start == STR_NOT_FOUND ? (Str){0}
                                  : utf8_truncate(str_take(title, start), LEAD_MAX_BYTES);
}

/* `KeyError: 'size'` is not about sizes: the type is most of what it says. */
static bool is_mere_name(const LoggedError *error)
{
    Str headline = str_take(error->masked, error->headline_len);
    STATIC_REGEX two_words = {"[A-Za-z]{2}'? +[A-Za-z]{2}"};
    return error->is_generic && !regex_find(&two_words, headline, NULL);
}

const Signature *signature_of(Arena *arena, const LoggedError *error, Str title)
{
    Str type = after_last(error->type, '.');
    Builder builder = {ARENA_NEW(arena, Signature, 1), ARENA_NEW(arena, Key, SIGNATURE_MAX_WORDS)};
    Signature *signature = builder.signature;
    *signature = (Signature){
        .identity = error_identity(error),
        .kind = error->kind,
        .type = type.len ? stem_word(type).key : 0,
        .is_title = title.len > 0,
        .words = builder.words,
    };
    Str masked = utf8_truncate(error->masked, SIGNATURE_MAX_BYTES);
    WordSet lead = add_words(&builder, lead_of(title, error));
    if (is_mere_name(error))
        add_words(&builder, utf8_truncate(type, SIGNATURE_MAX_BYTES));
    add_masked(&builder, str_take(masked, error->headline_len));
    WordSet sentence = words_before(signature->word_count) & ~lead;
    add_masked(&builder, str_skip(masked, error->headline_len));
    vec_free(&builder.scratch);
    signature->headline =
        headline_of(signature, sentence ? sentence : words_before(signature->word_count));
    signature_set_hash(signature);
    return signature;
}

void signature_set_hash(Signature *signature)
{
    const uint32_t head[] = {
        signature->type,  signature->identity.variant,    signature->headline, signature->quoted,
        signature->minor, signature->identity.is_generic, signature->is_title,
    };
    uint32_t fields[COUNT_OF(head) + SIGNATURE_MAX_WORDS];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(head); i++)
        fields[count++] = htole32(head[i]);
    for (size_t i = 0; i < signature->word_count; i++)
        fields[count++] = htole32(signature->words[i]);
    uint64_t seed = hash_str(str_from(signature->kind->id), signature->identity.fingerprint);
    signature->hash = hash_str((Str){(const char *)fields, count * sizeof *fields}, seed);
}

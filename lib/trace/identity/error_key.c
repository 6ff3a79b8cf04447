#include "trace/identity/error_key.h"

#include "base/map.h"
#include "base/regex.h"
#include "base/secrets.h"
#include "trace/identity/headline.h"
#include "trace/scan.h"

#define FIGURES_REACH 320

/* Never 0, which stands for none. */
static uint32_t as_variant(uint64_t hash)
{
    return (uint32_t)(hash >> 32) | 1U << 31;
}

static bool starts_with_any(Str text, const Str *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (str_starts_with(text, prefixes[i]))
            return true;
    return false;
}

/* The fingerprint must ignore sizes, and so ignores every number; but a few say what is wrong.
 * "Expected 4-dimensional input, got 3" lacks one dimension, as does "5, got 4", and "got 2" has
 * another remedy. So has "takes 2 positional arguments but 4 were given" from "1 but 2". */
static uint32_t figures_in(Str message)
{
    static const Str of_arguments[] = {S_INIT(" positional"), S_INIT(" required"), S_INIT(" were")};
    uint32_t figures = 0;
    int expected = -1, lacking = 0;
    for (size_t i = 0; i < message.len; i++) {
        if (!is_digit(message.ptr[i]) || (i && is_alnum(message.ptr[i - 1])))
            continue;
        int figure = message.ptr[i] - '0';
        Str after = str_skip(message, i + 1);
        if (str_starts_with(after, S("-dimensional"))) {
            expected = expected < 0 ? figure : expected;
            lacking = expected - figure;
        } else if (starts_with_any(after, of_arguments, COUNT_OF(of_arguments)) ||
                   str_ends_with(str_take(message, i), S("except in dimension "))) {
            figures = as_variant(hash_pair(figures, (uint64_t)figure));
        }
    }
    return lacking ? as_variant(hash_pair(figures, (uint32_t)lacking)) : figures;
}

static uint32_t statement_of(const Frame *frame)
{
    if (!frame || !frame->statement.len)
        return 0;
    return as_variant(hash_str(frame->statement, hash_str(frame->function, 0)));
}

ErrorIdentity error_identity(const LoggedError *error)
{
    uint32_t variant = error->is_generic ? statement_of(error->raised_at)
                                         : figures_in(str_take(error->message, FIGURES_REACH));
    return (ErrorIdentity){error->fingerprint, variant, error->is_generic};
}

/* clang-format off */
/* What a message is about: a path in quotes, or a bare one that is no source file of a library. */
STATIC_REGEX named_file = {
    "(?|(?<=directory: |denied: |exists: )b?['\"]([^'\"]++)"
    "|['\"]([^'\"\\s]*[\\\\/.][^'\"]*+)['\"]"
    "|(?<![^\\s(=])((?:[\\w.~-]*+/)++[\\w.-]*\\w)(?<!\\.cpp|\\.cuh|\\.hpp|\\.cu|\\.cc|\\.c|\\.h)(?![\\w./-]*\\w))"};
/* clang-format on */

static uint64_t add_named_files(uint64_t key, const LoggedError *error)
{
    if (!str_contains(str_take(error->masked, error->headline_len), S("<path>")))
        return key;
    Str headline = headline_of(error->type, own_words(error->message));
    Match match;
    for (size_t at = 0; regex_find_from(&named_file, headline, at, &match);
         at = end_in(headline, match.groups[0]))
        key = hash_str(match.groups[1], key);
    return key;
}

uint64_t error_key(const LoggedError *error)
{
    if (error->unmasked_key)
        return error->unmasked_key;
    ErrorIdentity identity = error_identity(error);
    uint64_t key = hash_pair(identity.fingerprint, identity.variant);
    const Frame *frame = error->raised_at;
    if (identity.is_generic && !identity.variant && frame) /* the source line was not printed */
        key = hash_str(frame->function, hash_pair(key, frame->line));
    return hash_str(S(""), add_named_files(key, error));
}

bool error_lost_a_secret(const LoggedError *error)
{
    return str_contains(error->message, S(SECRET_MASK)) ||
           (error->raised_at && str_contains(error->raised_at->statement, S(SECRET_MASK)));
}

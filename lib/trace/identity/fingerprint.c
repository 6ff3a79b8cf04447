/* The fingerprint covers the letters of the message's headline: its first sentence, after any
 * wrapper's lead-in and without incidental values. The whole message would be the wrong thing to
 * hash. Its later sentences are hints that change with every release, a title leaves them out, and
 * once line breaks are lost nothing tells where they end. Spaces, punctuation and case are left out
 * because wrapping, Markdown and typists change them.
 *
 * A headline that says too little is helped out: by the type, and if it names nothing at all, by
 * the function and the statement that raised it. */
#include "trace/identity/fingerprint.h"

#include "base/alloc.h"
#include "base/regex.h"
#include "trace/identity/headline.h"
#include "trace/identity/mask.h"
#include "trace/parse/message.h"
#include "trace/scan.h"

#include <endian.h>
#include <openssl/evp.h>
#include <pthread.h>

#define HEADLINE_LETTERS 120
#define CONTEXT_LETTERS 32 /* of a type or a function */
#define DETAIL_LETTERS 20
#define STATEMENT_LETTERS 48
#define TELLING_WORDS 2 /* one is a key or an attribute, which the type must explain */

/* clang-format off */
/* NCCL and the internal assertions have a handful of headlines, and say the rest further on. */
STATIC_REGEX detail = {"(?:Last error: ?|report a bug to PyTorch\\. )(.+)"};

/* Numbers that are names: the signal that ended a process, and the driver's code for a fault. */
STATIC_REGEX status_code = {"(?|(?i:exit ?code|return code)[ :=]+(-\\d+|1[23]\\d\\b)|Xid \\([^)]*\\): (\\d+))"};

/* Windows words these in the user's language: only the code and the library count. */
STATIC_REGEX windows_error = {
    "^(?:\\[(WinError \\d+)\\](?:.*?\\b([\\w-]+\\.dll))?|(DLL load failed)( while importing \\w+)?)"};

/* Python's own complaints, which any line of any program can provoke. */
STATIC_REGEX commonplace = {
    "(?i)^(?:(?:list|tuple|string)(?: assignment)? index out of range|(?:\\w+ )?division (?:or modulo )?by zero"
    "|invalid syntax|(?:too many|not enough) values to unpack|maximum recursion depth"
    "|'?(?:NoneType|int|float|str|list|tuple|dict|bool)'? object is not|cannot unpack non-iterable"
    "|(?:list|string|tuple) indices must be|unexpected indent)"};

/* What the system says of many unrelated mishaps. */
STATIC_REGEX uninformative = {
    "(?i)^(?:segmentation fault|aborted|killed|terminated|bus error|illegal instruction|broken pipe"
    "|invalid argument|permission denied|no such file or directory|connection (?:refused|reset)"
    "|Command .* returned non-zero|exited with code|(?:is|not) a directory|file exists"
    "|timed out$|out of range\\W*(?:at <path>|$)|(?:File )?\\W*<path>\\W*(?:not found|does not exist))"};
/* clang-format on */

typedef struct {
    char letters[HEADLINE_LETTERS + 4 * CONTEXT_LETTERS];
    size_t len;
} Digest;

/* Accented Latin letters, which UTF-8 starts with these two bytes, often arrive damaged. */
static bool is_accented(char c)
{
    return c == '\xC2' || c == '\xC3';
}

static bool is_significant(char c)
{
    return is_alnum(c) || c & 0x80;
}

/* Adds at most `most` letters of masked text, and returns how many words they came from. */
static size_t add_letters(Digest *digest, Str text, size_t most)
{
    size_t words = 0, end = MIN(digest->len + most, sizeof digest->letters);
    bool in_word = false;
    for (size_t i = 0; i < text.len && digest->len < end; i++) {
        if (text.ptr[i] == '<') {
            Str rest = str_skip(text, i + 1);
            size_t name = eat_while(&rest, is_lower).len;
            i += char_at(rest, 0) == '>' ? name + 1 : 0;
        } else if (is_accented(text.ptr[i])) {
            i++;
        } else if (is_significant(text.ptr[i])) {
            digest->letters[digest->len++] = to_lower(text.ptr[i]);
            words += !in_word;
            in_word = true;
        } else if (is_space(text.ptr[i])) {
            in_word = false;
        }
    }
    return words;
}

static void add_statement(Digest *digest, Str statement)
{
    Buf masked = {0};
    mask_values(&masked, statement);
    add_letters(digest, buf_str(&masked), STATEMENT_LETTERS);
    buf_free(&masked);
}

/* Looking the algorithm up by name costs more than the digest does. */
static EVP_MD *sha256;

static void fetch_sha256(void)
{
    sha256 = allocated(EVP_MD_fetch(NULL, "SHA256", NULL));
}

static const EVP_MD *algorithm(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fetch_sha256);
    return sha256;
}

static uint64_t first_64_bits(const Digest *digest)
{
    uint8_t hash[EVP_MAX_MD_SIZE];
    uint64_t bits = 0;
    if (!EVP_Digest(digest->letters, digest->len, hash, NULL, algorithm(), NULL))
        allocated(NULL);
    memcpy(&bits, hash, sizeof bits);
    return be64toh(bits);
}

/* torchrun's report lists every rank, and the one that counts last. */
static void add_status_code(Digest *digest, const LoggedError *error, Str headline)
{
    Match match;
    Str text = headline;
    if (message_is_report(error->type))
        text = str_skip(error->message, str_find(error->message, S("Root Cause")));
    if (regex_find(&status_code, text, &match))
        add_letters(digest, match.groups[1], CONTEXT_LETTERS);
}

void fingerprint_error(LoggedError *error, Buf *scratch)
{
    Str text = own_words(error->message), headline = headline_of(error->type, text);
    buf_cut(scratch, 0);
    mask_values(scratch, headline);
    error->headline_len = scratch->len;
    mask_values(scratch, str_skip(text, headline.len));
    error->masked = buf_str(scratch);
    Digest digest;
    digest.len = 0;
    add_status_code(&digest, error, headline);
    headline = str_take(error->masked, error->headline_len);
    Match match;
    size_t words = TELLING_WORDS;
    if (regex_find(&windows_error, text, &match))
        for (size_t i = 1; i < REGEX_MAX_GROUPS; i++)
            add_letters(&digest, match.groups[i], CONTEXT_LETTERS);
    else
        words = add_letters(&digest, headline, HEADLINE_LETTERS);

    if (regex_find(&detail, error->masked, &match))
        add_letters(&digest, headline_of((Str){0}, match.groups[1]), DETAIL_LETTERS);

    bool is_commonplace = regex_find(&commonplace, headline, NULL);
    error->is_generic =
        words < TELLING_WORDS || is_commonplace || regex_find(&uninformative, headline, NULL);
    if (words < TELLING_WORDS)
        add_letters(&digest, run_at_end(error->type, is_word_char), CONTEXT_LETTERS);
    const Frame *origin = error->raised_at;
    if (origin && (!words || is_commonplace)) /* "<module>" adds nothing: forums lose it */
        add_letters(&digest, run_at_end(origin->function, is_word_char), CONTEXT_LETTERS);
    if (origin && !words)
        add_statement(&digest, origin->statement);
    error->fingerprint = first_64_bits(&digest);
}

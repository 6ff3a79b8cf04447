#include "trace/identity/mask.h"

#include "base/regex.h"
#include "trace/scan.h"

#define IN_PATH "[^\\s'\"`,;:()\\[\\]<>]"
#define LIBRARY "[\\w.+-]+\\.(?:so|dll|dylib|pyd)\\b"
#define EXTENSION                                                                                 \
    "\\.(?:py|ipynb|pth?|ckpt|bin|safetensors|onnx|pkl|pickle|np[yz]|h5|jsonl?|ya?ml|[ct]sv|txt|" \
    "log"                                                                                         \
    "|jpe?g|png|wav|mp[34]|zip|tar|gz|parquet|xlsx?|cpp|cuh?)\\b(?![.(]\\w)"
#define NUMBER "-?\\d++(?:\\.\\d++)*+(?:[eE][-+]?\\d+)?L?"

/* clang-format off */
/* A value starts where a word does. The groups are in the order of PLACEHOLDERS. */
STATIC_REGEX value = {
    "(?<!\\w)(?:"
    /* a library's folder; its build tag; what older releases put in every CUDA error; a class */
    "((?<![^\\s'\"`(])(?:\\w:)?(?:[^\\s'\"`\\\\/]*+[\\\\/])++(?=" LIBRARY ")|cpython-[\\w-]+\\.?"
        "|(?<=cuda )runtime (?=error)|(?<=CUDA )runtime (?=error)|[A-Z]\\w*+\\.(?=forward\\())"
    /* whatever the system could not open; a quoted path, with spaces or not; a URL; a path from a
     * root; one with several folders; a file's name, unless it is a module's */
    "|((?<=directory: |denied: |exists: )b?['\"][^'\"]*+"
        "|(?<=['\"])(?:\\w:)?[^'\"\\s\\\\/]*+[\\\\/][^'\"]*+(?<!\\.dll|\\.so)(?=['\"])"
        "|[a-z]++://[^\\s'\")]++|(?:\\w:|~|\\.\\.?)?[\\\\/]" IN_PATH "++"
        "|[\\w.-]++[\\\\/][\\w.-]*+[\\\\/]" IN_PATH "*+"
        "|(?<!\\.|named '|named |module '|from ')[\\w./\\\\-]{1,120}" EXTENSION ")"
    /* an address; a hash or a UUID; a numbered process; a host; a parameter's name */
    "|(0x[\\da-fA-F]++|[\\da-f]{8}(?:-[\\da-f]{4,12}){4}|(?=[a-f]*+\\d)(?=\\d*+[a-f])[\\da-f]{8,}+(?:-[\\da-f]{4,}+)*+\\b"
        "|(?i:rank|gpu|worker|node|tmp)[_-]?\\d\\w*+|(?<= ON |on node |on host |host=')[\\w.-]++"
        "|(?<=mismatch for )[\\w.]++)"
    /* a number, or a list of them, with its unit */
    "|((?:" NUMBER ")(?: ?[,x*] ?" NUMBER ")*+(?: ?(?:[KMGT]i?B|[Bb]ytes?)\\b|[a-zA-Z]{1,2}\\b|T[\\d:]+)?))"};
/* clang-format on */

static const Str PLACEHOLDERS[] = {S_INIT(""), S_INIT("<path>"), S_INIT("<id>"), S_INIT("<n>")};

static void add_squeezed(Buf *out, Str text)
{
    char *start = buf_reserve(out, text.len), *end = start;
    bool follows_space = !out->len || start[-1] == ' ';
    for (size_t i = 0; i < text.len; i++) {
        bool is_gap = is_space(text.ptr[i]);
        if (!is_gap || !follows_space)
            *end++ = is_gap ? ' ' : text.ptr[i];
        follows_space = is_gap;
    }
    buf_cut(out, out->len + (size_t)(end - start));
}

void mask_values(Buf *out, Str text)
{
    size_t done = 0;
    Match match;
    while (regex_find_from(&value, text, done, &match)) {
        size_t group = 1;
        while (!match.groups[group].ptr)
            group++;
        add_squeezed(out, str_slice(text, done, start_in(text, match.groups[0])));
        buf_add(out, PLACEHOLDERS[group - 1]);
        done = end_in(text, match.groups[0]);
    }
    add_squeezed(out, str_skip(text, done));
}

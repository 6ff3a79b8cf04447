#include "trace/identity/headline.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "trace/ceilings.h"
#include "trace/literals.h"
#include "trace/scan.h"

#define SENTENCE_WORDS 3

/* clang-format off */
/* What wrappers and macros put before an error's own words. */
STATIC_REGEX lead_in = {
    "^[\\s*`=-]*+(?:[\\w.]*(?:Error|Exception|error) ?: |\\[Errno -?\\d+\\]|\\[enforce fail at [^\\]]*\\][^.]*\\. "
    "|\\[(?:PG|[Rr]ank)[^\\]]*\\]|\\[(?:[^\\s\\]]*:)?\\d+\\] |\\S+\\.(?:cpp|cc|cuh?|c|h|hpp)(?::\\d+(?::\\d+)?|\\(\\d+\\)): |fatal "
    "|Error in model execution(?: \\([^)]*\\))?:|Error\\(s\\) in loading state_dict for [\\w.]+:"
    "|Fatal Python error:|invalid argument \\d+:)"};

/* Where a message stops being about this error. */
STATIC_REGEX hints = {
    "CUDA kernel errors might|HIP kernel errors might|For debugging consider|Search for `?(?:cuda|hip)Error"
    "|Compile with `?TORCH_USE|If reserved (?:but unallocated )?memory|See documentation|Did you mean"
    "|Hint: enable anomaly|Set TORCH(?:_LOGS|DYNAMO)|You can suppress this|\\[repeated \\d+x"
    "|\\((?:most likely due|unknown location|core dumped)"};

/* A headline ends, however short, before any of these: a line break; what follows one that was lost;
 * the details of errors that differ in nothing else. */
STATIC_REGEX certain_end = {
    "(?<![:\\s])\\s*\\n|\\s(?:\\[rank\\d|[IWEF]\\d{4} \\d|\\[?\\d{4}-\\d\\d-\\d\\d|(?:INFO|WARNING|ERROR|DEBUG)\\b"
    "|(?:ninja|make|srun|slurmstepd)(?:\\[\\d+\\])?: |[-=^*~>]{3}|#+ |E  |```|\\d+%\\|"
    "|\\d+ \\| |Killed$|\\[end of output\\]|(?:\\(\\S+\\) )?[\\w-]+@[\\w.-]+:|\\S+\\.py:\\d+: \\w+Warning)"
    "|(?<=[a-z_])\\s+(?:I|My|Any(?:one|body| idea)|How|What|Why|Here|This|The|Thanks?|Please|However|Epoch"
        "|Exception|Process|Thread|Current thread|Extension modules)\\b"
    "| in call to | \\(run with |, NCCL version| \\(\\w+ at\\s| at (?:\\.{0,2}/|[A-Za-z]:[\\\\/])"};

/* It ends with any of these: a name that completes a sentence of Python's, or a phrase that says
 * all. As one pattern, they would take three times as long to find. */
STATIC_REGEX last_names[] = {
    {"(?:attribute|module named|keyword argument|import name) '[^' ]+'|is not defined"},
    {"required \\S+ arguments?: '\\w+'(?:,? (?:and )?'\\w+')*+|scalar type \\S+ but found \\S+|object, not \\w++"
     "|CUDNN_STATUS_\\w++|for \\S+: '\\w+' and '\\w+'|\\d validation errors? for \\w++"},
};
static const Literal LAST_PHRASES[] = {
    {S_INIT("object is not callable")}, {S_INIT("object is not iterable")},
    {S_INIT("object is not subscriptable")}, {S_INIT("values to unpack")}, {S_INIT("before assignment")},
    {S_INIT("were given")}, {S_INIT("two devices")}, {S_INIT("inplace operation")}, {S_INIT("a second time")},
    {S_INIT("in state_dict")}, {S_INIT("CUDA out of memory")}, {S_INIT("assert triggered")},
    {S_INIT("access was encountered")}, {S_INIT("have a grad_fn")}, {S_INIT("should be the same")},
    {S_INIT("cannot be multiplied")}, {S_INIT("singleton dimension")}, {S_INIT("out of range in self")},
    {S_INIT("invalid for input of size")}, {S_INIT("channels instead")},
    {S_INIT("invalid combination of arguments")},
};
static LiteralSet last_phrases = {LAST_PHRASES, COUNT_OF(LAST_PHRASES), .is_ordered = true};

/* Where it ends once it has said enough: a full stop, a new sentence without one, or the
 * circumstances that an asker adds. */
STATIC_REGEX likely_end = {
    "(?<!e\\.g|i\\.e|\\bvs|\\.\\.)[.!?](?=[\\s\"']|[A-Z][a-z]+ |$)"
    "|(?<=[\\d'\")\\]>])\\s+(?=[A-Z][a-z]|I\\b)"
    "|(?<!occurred|rror|ailed|xception|raised)\\s(?i:when|while|during|please|how (?:to|do|can)|what should|any idea"
        "|(?:in|with|using|on) (?:pytorch|(?:google )?colab))\\b"};

/* All that a KeyError says. */
STATIC_REGEX key = {"^(?:'[^'\\n]*+'|-?\\d++(?!\\S))"};
/* clang-format on */

/* Numbers are no words, and they differ from run to run. */
static size_t count_words(Str text)
{
    size_t words = 0;
    for (size_t i = 0; i < text.len; i++)
        words += (is_alpha(text.ptr[i]) || text.ptr[i] & 0x80) &&
                 (!i || is_one_of(text.ptr[i - 1], " \t\n'\"`"));
    return words;
}

static Str before(Regex *end, Str text)
{
    Match match;
    return regex_find(end, text, &match) ? str_take(text, start_in(text, match.groups[0])) : text;
}

Str own_words(Str message)
{
    Match match;
    Str text = utf8_truncate(message, 2 * MASKED_BYTES);
    while (regex_find(&lead_in, text, &match) && match.groups[0].len < text.len)
        text = str_skip(text, match.groups[0].len);
    return str_trim(before(&hints, utf8_truncate(text, MASKED_BYTES)));
}

/* Whichever sign of it starts first decides. */
static size_t certain_end_of(Str text)
{
    size_t first = before(&certain_end, text).len, end = first;
    Match match;
    for (size_t i = 0; i < COUNT_OF(last_names); i++) {
        if (regex_find(&last_names[i], text, &match) && start_in(text, match.groups[0]) < first) {
            first = start_in(text, match.groups[0]);
            end = end_in(text, match.groups[0]);
        }
    }
    LiteralHit hit = {0};
    return literals_next(&last_phrases, text, &hit) && hit.start < first ? hit.end : end;
}

Str headline_of(Str type, Str text)
{
    Match match;
    if (str_equal(type, S("KeyError")) && regex_find(&key, text, &match))
        return match.groups[0];
    text = str_take(text, certain_end_of(text));
    for (size_t at = 0; regex_find_from(&likely_end, text, at, &match);) {
        at = end_in(text, match.groups[0]);
        Str sentence = str_take(text, start_in(text, match.groups[0]));
        if (count_words(sentence) >= SENTENCE_WORDS)
            return sentence;
    }
    return text;
}

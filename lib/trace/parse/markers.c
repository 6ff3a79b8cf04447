/* One pass looks every four bytes of the line up in a small table of anchors. Only where an anchor
 * stands does its reader look around it, and never further than a fixed reach. */
#include "trace/parse/markers.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "trace/ceilings.h"
#include "trace/parse/frames.h"
#include "trace/scan.h"

#include <pthread.h>

#define ANCHOR_BYTES 4
#define TABLE_BITS 14
#define NAME_REACH 96
#define ASSERTION_REACH 1200 /* the signature of a templated kernel */

/* A line, cut where an anchor starts. `before` stops at the previous marker. */
typedef struct {
    Str line, before, from_anchor;
} Site;

static bool is_in_name(char c)
{
    return is_word_char(c) || c == '.';
}

static bool is_in_rule(char c)
{
    return is_one_of(c, " -+");
}

static Str last_component(Str name)
{
    return run_at_end(name, is_word_char);
}

static bool has_exception_suffix(Str name)
{
    static const Str SUFFIXES[] = {
        S_INIT("Error"),          S_INIT("Exception"),     S_INIT("Warning"),
        S_INIT("Interrupt"),      S_INIT("StopIteration"), S_INIT("SystemExit"),
        S_INIT("ExceptionGroup"), S_INIT("Failed"),
    };
    for (size_t i = 0; i < COUNT_OF(SUFFIXES); i++)
        if (str_ends_with(name, SUFFIXES[i]))
            return true;
    return false;
}

/* "Test Error:" and "Warning:" name no exception, and ncclSystemError is a status code. */
static bool is_exception_name(Str name)
{
    Str last = last_component(name);
    if (!is_upper(char_at(last, last.ptr[0] == '_')))
        return false;
    if (str_contains(name, S(".exc")) || str_contains(name, S(".errors.")))
        return true;
    bool is_plain_word = str_equal(name, S("Error")) || str_equal(name, S("Warning")) ||
                         str_equal(name, S("Failed")) || str_equal(name, S("Interrupt"));
    return !is_plain_word && has_exception_suffix(last);
}

/* Reads what follows an exception's name: a colon, perhaps after Markdown's or Ray's additions. */
static bool read_after_name(Str line, Str name, Marker *marker)
{
    Str rest = str_skip(line, end_in(line, name)), inner = rest;
    if (str_eat(&inner, S("(")) && has_exception_suffix(eat_while(&inner, is_in_name)) &&
        str_eat(&inner, S(")")))
        rest = inner;
    *marker = (Marker){MARKER_BARE_NAME, start_in(line, name), start_in(line, rest), name};

    Str colon = rest;
    (void)(str_eat(&colon, S("**")) || str_eat(&colon, S("`")) || str_eat(&colon, S(" ")));
    if (str_eat(&colon, S(":")) && char_at(colon, 0) != ':') {
        marker->kind = MARKER_EXCEPTION;
        marker->end = start_in(line, colon);
        return true;
    }
    return !rest.len || is_space(rest.ptr[0]);
}

static bool read_exception(Site site, Marker *marker)
{
    Str after = str_take(site.from_anchor, NAME_REACH);
    size_t right = eat_while(&after, is_in_name).len;
    if (right == NAME_REACH)
        return false;
    Str left = run_at_end(str_tail(site.before, NAME_REACH), is_in_name);
    Str name = {left.ptr, left.len + right};
    while (name.len && !is_alpha(name.ptr[0]) && name.ptr[0] != '_')
        name = str_skip(name, 1);
    if (!last_component(name).len || !is_exception_name(name))
        return false;
    Str next = str_trim_start(str_take(str_skip(site.line, end_in(site.line, name)), NAME_BYTES));
    return !str_starts_with(next, S("Traceback (")) && read_after_name(site.line, name, marker);
}

bool marker_read_any_exception(Str line, Marker *marker)
{
    Str rest = str_take(line, NAME_BYTES), name = eat_while(&rest, is_in_name);
    Str last = last_component(name);
    if (!last.len || is_digit(name.ptr[0]) || !read_after_name(line, name, marker))
        return false;
    bool has_colon = marker->kind == MARKER_EXCEPTION, is_dotted = last.len < name.len;
    if (!has_colon && marker->end < line.len)
        return false;
    if (is_lower(last.ptr[0]))
        return has_colon && (str_ends_with(last, S("error")) || str_equal(last, S("timeout")));
    size_t humps = 0;
    for (size_t i = 0; i < last.len; i++)
        humps += is_upper(last.ptr[i]) && is_lower(char_at(last, i + 1));
    return humps >= 2 || (humps && is_dotted) || str_equal(name, S("Empty")) ||
           (has_colon && (str_equal(name, S("Error")) || str_equal(name, S("Unsupported"))));
}

static bool read_traceback(Site site, Marker *marker)
{
    Str rest = site.from_anchor;
    if (!str_eat(&rest, S("Traceback (most recent call last)")) &&
        !str_eat(&rest, S("Traceback (most recent call")))
        return false;
    if (str_starts_with(rest, S("::"))) /* PowerShell describing the line before */
        return false;
    bool is_ipython = !str_eat(&rest, S(":"));
    eat_while(&rest, is_in_rule);
    marker->end = start_in(site.line, rest);

    Str lead = str_trim_end(str_tail(site.before, NAME_BYTES));
    Str name = run_at_end(lead, is_in_name);
    if (last_char(lead) == ')') /* RayTaskError(ValueError) */
        name = run_at_end(str_take(lead, str_find_last_char(lead, '(')), is_in_name);
    if (str_equal(name, S("Original")) || (is_ipython && name.len)) {
        marker->start = start_in(site.line, name);
        marker->name = is_ipython ? name : (Str){0};
    }
    return true;
}

static bool read_frame(Site site, Marker *marker, Str (*reader)(Str, Str, Frame *))
{
    Str text = reader(site.before, site.from_anchor, &marker->frame);
    if (!text.len)
        return false;
    marker->start = start_in(site.line, text);
    marker->end = end_in(site.line, text);
    return true;
}

static bool read_labelled_frame(Site site, Marker *marker)
{
    return read_frame(site, marker, frame_read_labelled);
}

static bool read_path_frame(Site site, Marker *marker)
{
    return read_frame(site, marker, frame_read_path);
}

/* Markdown eats the backticks, and C's own assert closes them with an apostrophe. */
STATIC_REGEX assertion = {"^ssertion:? [`']?.{1,600}?[`']? failed\\b\\.?"};
STATIC_REGEX assertion_place = {
    "(?<![^\\s\"'\\]])([^\\s:\"']{1,300}+(?::[\\\\/][^\\s:]{1,300}+)?):(\\d++): (?:[^\\s(]++ )*?"
    "(?:\\w++::)*+(\\w++)(?:<[^(]*>)?(?:\\(.*?)?: (?:block: .*+|Device-side )?$"};

static bool read_assertion(Site site, Marker *marker)
{
    Match match;
    if (to_lower(last_char(site.before)) != 'a' ||
        !regex_find(&assertion, str_take(site.from_anchor, ASSERTION_REACH), &match))
        return false;
    marker->name = (Str){site.from_anchor.ptr - 1, match.groups[0].len + 1};
    marker->start = start_in(site.line, marker->name);
    marker->end = end_in(site.line, marker->name);

    Str lead = str_tail(str_take(site.before, site.before.len - 1), ASSERTION_REACH);
    for (size_t at; (at = str_find(lead, S("ssertion"))) != STR_NOT_FOUND;)
        lead = str_skip(lead, at + 1); /* that much has been searched before */
    if (regex_find(&assertion_place, lead, &match)) {
        marker->start = start_in(site.line, match.groups[0]);
        marker->frame = (Frame){.file = match.groups[1],
                                .line = (uint32_t)MAX(small_number(match.groups[2]), 0),
                                .function = match.groups[3]};
        return true;
    }
    return str_contains(lead, S("thread: [")) || str_contains(marker->name, S("`"));
}

static bool read_terminate(Site site, Marker *marker)
{
    Str rest = utf8_truncate(str_skip(site.line, marker->end), NAME_BYTES);
    marker->name = str_cut(&rest, '\'');
    marker->end = start_in(site.line, rest);
    return true;
}

STATIC_REGEX thrown_at = {"^Exception raised from (\\S+) at (\\S+):(\\d+)"};

static bool read_thrown_at(Site site, Marker *marker)
{
    Match match;
    if (!regex_find(&thrown_at, str_take(site.from_anchor, NAME_BYTES + PATH_BYTES), &match))
        return false;
    marker->frame = (Frame){.function = match.groups[1],
                            .file = match.groups[2],
                            .line = (uint32_t)MAX(small_number(match.groups[3]), 0)};
    marker->end = end_in(site.line, match.groups[0]);
    return true;
}

/* For a phrase that is the start of its own message. */
static bool keep_phrase(Site site, Marker *marker)
{
    marker->name = str_slice(site.line, marker->start, marker->end);
    return true;
}

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the table reads best so */
typedef struct {
    Str anchor;
    MarkerKind kind;
    bool (*read)(Site, Marker *); /* NULL where the anchor is the whole marker */
    bool only_inside;             /* too common in logs to be worth a look outside an error */
} MarkerRule;

/* Where several anchors start at one place, the first whose reader agrees wins. */
static const MarkerRule RULES[] = {
    {S_INIT("Traceback (most"), MARKER_TRACEBACK, read_traceback},
    {S_INIT("Traceback of TorchScript"), MARKER_TRACEBACK},
    {S_INIT("Traceback of forward call"), MARKER_OTHER_STACK},
    {S_INIT("Stack (most recent call"), MARKER_OTHER_STACK},
    {S_INIT("(most recent call first)"), MARKER_OTHER_STACK},
    {S_INIT("File "), MARKER_FRAME, read_labelled_frame},
    {S_INIT("Cell In"), MARKER_FRAME, read_labelled_frame},
    {S_INIT("Input In"), MARKER_FRAME, read_labelled_frame},
    {S_INIT("<ipython-input-"), MARKER_FRAME, read_labelled_frame},
    {S_INIT(".py in "), MARKER_FRAME, read_path_frame},
    {S_INIT(".pyx in "), MARKER_FRAME, read_path_frame},
    {S_INIT(".py:"), MARKER_FRAME, read_path_frame, .only_inside = true},
    {S_INIT(": in "), MARKER_FRAME, read_path_frame},
    {S_INIT("frame #"), MARKER_NATIVE_FRAME, .only_inside = true},
    {S_INIT("Exception raised from "), MARKER_NATIVE_FRAME, read_thrown_at},
    {S_INIT("Exception ignored "), MARKER_IGNORED},
    {S_INIT("Error in atexit"), MARKER_IGNORED},
    {S_INIT("Error in sys.excepthook"), MARKER_IGNORED},
    {S_INIT("--- Logging error ---"), MARKER_IGNORED},
    {S_INIT("Raises:"), MARKER_DOCSTRING},
    {S_INIT("Error"), MARKER_EXCEPTION, read_exception},
    {S_INIT("Exception"), MARKER_EXCEPTION, read_exception},
    {S_INIT("Warning"), MARKER_EXCEPTION, read_exception},
    {S_INIT("Interrupt"), MARKER_EXCEPTION, read_exception},
    {S_INIT("StopIteration"), MARKER_EXCEPTION, read_exception},
    {S_INIT("SystemExit"), MARKER_EXCEPTION, read_exception},
    {S_INIT("CompilerFailed"), MARKER_EXCEPTION, read_exception},
    {S_INIT(".exc"), MARKER_EXCEPTION, read_exception},
    {S_INIT(".errors."), MARKER_EXCEPTION, read_exception},
    {S_INIT("ssertion"), MARKER_ASSERTION, read_assertion},
    {S_INIT("terminate called after throwing an instance of '"), MARKER_TERMINATE, read_terminate},
    {S_INIT("what():"), MARKER_NATIVE_ERROR},
    {S_INIT("terminated with exception:"), MARKER_NATIVE_ERROR},
    {S_INIT("Fatal Python error:"), MARKER_NATIVE_ERROR, keep_phrase},
    {S_INIT("The above exception was the direct cause"), MARKER_CAUSED},
    {S_INIT("During handling of the above exception"), MARKER_HANDLING},
};

static bool is_anchor_hash[1 << TABLE_BITS];
static uint32_t anchor_starts[COUNT_OF(RULES)];

static uint32_t four_bytes(const char *text)
{
    uint32_t bytes = 0;
    memcpy(&bytes, text, ANCHOR_BYTES);
    return bytes;
}

static uint32_t table_slot(uint32_t bytes)
{
    return bytes * 0x9E3779B1U >> (32 - TABLE_BITS); /* Fibonacci hashing */
}

static void fill_table(void)
{
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        anchor_starts[i] = four_bytes(RULES[i].anchor.ptr);
        is_anchor_hash[table_slot(anchor_starts[i])] = true;
    }
}

/* The first place from `at` on where an anchor may start, or STR_NOT_FOUND. */
static size_t next_candidate(Str line, size_t at)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    size_t places = line.len - MIN(line.len, ANCHOR_BYTES - 1);
#pragma GCC unroll 8
    for (; at < places; at++)
        if (is_anchor_hash[table_slot(four_bytes(line.ptr + at))])
            return at;
    return STR_NOT_FOUND;
}

static bool anchor_stands(size_t rule, Str text)
{
    return anchor_starts[rule] == four_bytes(text.ptr) && str_starts_with(text, RULES[rule].anchor);
}

size_t markers_count_beginnings(Str line, size_t most)
{
    size_t count = 0;
    for (size_t at = 0; count < most && (at = next_candidate(line, at)) != STR_NOT_FOUND; at++) {
        size_t rule = 0;
        while (rule < COUNT_OF(RULES) && !anchor_stands(rule, str_skip(line, at)))
            rule++;
        count += rule < COUNT_OF(RULES) && !RULES[rule].only_inside;
    }
    return count;
}

bool marker_find(Str line, size_t offset, Marker *marker)
{
    for (size_t at = offset; (at = next_candidate(line, at)) != STR_NOT_FOUND; at++) {
        Site site = {line, str_slice(line, offset, at), str_skip(line, at)};
        for (size_t i = 0; i < COUNT_OF(RULES); i++) {
            if (!anchor_stands(i, site.from_anchor))
                continue;
            *marker = (Marker){RULES[i].kind, at, at + RULES[i].anchor.len};
            if (!RULES[i].read || RULES[i].read(site, marker))
                return true;
        }
    }
    return false;
}

/* Each marker has an anchor: a literal that it holds. Only where an anchor stands does its reader
 * look around it, and never further than a fixed reach. */
#include "trace/parse/markers.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "trace/ceilings.h"
#include "trace/parse/frames.h"
#include "trace/scan.h"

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

typedef struct {
    bool (*read)(Site, Marker *); /* NULL where the anchor is the whole marker */
    MarkerKind kind;
    bool may_begin; /* or else it is too common in logs to be worth a look outside an error */
} MarkerRule;

/* Where several anchors start at one place, the first whose reader agrees wins. */
/* clang-format off */
#define MARKER_RULES(RULE) \
    RULE("Traceback (most", MARKER_TRACEBACK, read_traceback, true) \
    RULE("Traceback of TorchScript", MARKER_TRACEBACK, NULL, true) \
    RULE("Traceback of forward call", MARKER_OTHER_STACK, NULL, true) \
    RULE("Stack (most recent call", MARKER_OTHER_STACK, NULL, true) \
    RULE("(most recent call first)", MARKER_OTHER_STACK, NULL, true) \
    RULE("File ", MARKER_FRAME, read_labelled_frame, true) \
    RULE("Cell In", MARKER_FRAME, read_labelled_frame, true) \
    RULE("Input In", MARKER_FRAME, read_labelled_frame, true) \
    RULE("<ipython-input-", MARKER_FRAME, read_labelled_frame, true) \
    RULE(".py in ", MARKER_FRAME, read_path_frame, true) \
    RULE(".pyx in ", MARKER_FRAME, read_path_frame, true) \
    RULE(".py:", MARKER_FRAME, read_path_frame, false) \
    RULE(": in ", MARKER_FRAME, read_path_frame, true) \
    RULE("frame #", MARKER_NATIVE_FRAME, NULL, false) \
    RULE("Exception raised from ", MARKER_NATIVE_FRAME, read_thrown_at, true) \
    RULE("Exception ignored ", MARKER_IGNORED, NULL, true) \
    RULE("Error in atexit", MARKER_IGNORED, NULL, true) \
    RULE("Error in sys.excepthook", MARKER_IGNORED, NULL, true) \
    RULE("--- Logging error ---", MARKER_IGNORED, NULL, true) \
    RULE("Raises:", MARKER_DOCSTRING, NULL, true) \
    RULE("Error", MARKER_EXCEPTION, read_exception, true) \
    RULE("Exception", MARKER_EXCEPTION, read_exception, true) \
    RULE("Warning", MARKER_EXCEPTION, read_exception, true) \
    RULE("Interrupt", MARKER_EXCEPTION, read_exception, true) \
    RULE("StopIteration", MARKER_EXCEPTION, read_exception, true) \
    RULE("SystemExit", MARKER_EXCEPTION, read_exception, true) \
    RULE("CompilerFailed", MARKER_EXCEPTION, read_exception, true) \
    RULE(".exc", MARKER_EXCEPTION, read_exception, true) \
    RULE(".errors.", MARKER_EXCEPTION, read_exception, true) \
    RULE("ssertion", MARKER_ASSERTION, read_assertion, true) \
    RULE("terminate called after throwing an instance of '", MARKER_TERMINATE, read_terminate, true) \
    RULE("what():", MARKER_NATIVE_ERROR, NULL, true) \
    RULE("terminated with exception:", MARKER_NATIVE_ERROR, NULL, true) \
    RULE("Fatal Python error:", MARKER_NATIVE_ERROR, keep_phrase, true) \
    RULE("The above exception was the direct cause", MARKER_CAUSED, NULL, true) \
    RULE("During handling of the above exception", MARKER_HANDLING, NULL, true)

#define AS_ANCHOR(anchor, kind, read, may_begin) {S_INIT(anchor)},
#define AS_RULE(anchor, kind, read, may_begin) {read, kind, may_begin},
static const Literal ANCHORS[] = {MARKER_RULES(AS_ANCHOR)};
static const MarkerRule RULES[] = {MARKER_RULES(AS_RULE)};
/* clang-format on */

LiteralSet marker_anchors = {ANCHORS, COUNT_OF(ANCHORS), .is_ordered = true};

bool marker_may_begin(size_t anchor)
{
    return RULES[anchor].may_begin;
}

bool markers_may_begin_in(Str text)
{
    for (LiteralHit hit = {0}; literals_next(&marker_anchors, text, &hit);)
        if (marker_may_begin(hit.index))
            return true;
    return false;
}

bool marker_find_within(Str line, size_t offset, Span anchors, Marker *marker)
{
    size_t from = MAX(offset, anchors.start);
    Str searched = str_slice(line, from, anchors.end);
    for (LiteralHit hit = {0}; searched.len && literals_next(&marker_anchors, searched, &hit);) {
        const MarkerRule *rule = &RULES[hit.index];
        size_t at = from + hit.start;
        Site site = {line, str_slice(line, offset, at), str_skip(line, at)};
        *marker = (Marker){rule->kind, at, from + hit.end};
        if (!rule->read || rule->read(site, marker))
            return true;
    }
    return false;
}

bool marker_find(Str line, size_t offset, Marker *marker)
{
    return marker_find_within(line, offset, span_of(line, line), marker);
}

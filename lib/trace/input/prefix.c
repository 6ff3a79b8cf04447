/* A prefix is any stack of pieces, and a piece is known by its shape, not by its product: a time, a
 * level, something in brackets, a label before a bar. So "(Worker pid=7) ERROR 04-12 09:15:01
 * [base.py:62]" needs no rule of its own, and neither does the same behind a pod's name. */
#include "trace/input/prefix.h"

#include "base/map.h"
#include "base/regex.h"
#include "trace/input/tag.h"

#define MOST_PIECES 24

#define CLOCK "\\d\\d?:\\d\\d:\\d\\d(?:[.,:]\\d{1,9})?(?:Z| ?[+-]\\d\\d:?\\d\\d| UTC| [AP]M)?"
#define MONTH "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
#define DATE                                        \
    "(?:\\d{4}[-/.](?:\\d\\d|" MONTH ")[-/.]\\d\\d" \
    "|\\d\\d?[-/]\\d\\d?(?:[-/]\\d{2,4})?|(?:[A-Z][a-z]{2} )?" MONTH " +\\d\\d?(?:,? \\d{4})?)"
#define TIME "(?:" DATE "[T _,-]{1,3})?" CLOCK
#define LEVEL "(?:DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|CRITICAL|FATAL)"
#define NAME "[\\w.@/-]{1,80}+"
#define BEFORE_PIECE "\\G[ \\t]{0,12}+"
#define AFTER_PIECE "(?::(?!:)|(?:\\s--?|\\s+\\|)(?= |$))?[ \\t]?"

enum { PIECE_TIME = 1, PIECE_LEVEL, PIECE_WRITER, PIECE_NOTE, PIECE_MARGIN, PIECE_PYTEST };

/* clang-format off */
STATIC_REGEX piece = {
    BEFORE_PIECE "(?:"
    /* PIECE_TIME: a date and a clock; seconds since 1970; seconds and a line number; a build step */
    "(" TIME
        "|\\d{10}(?:\\.\\d+|\\d{3})?(?=\\s)|\\d+\\.\\ds\\s+\\d+(?=\\s|$)|#\\d+ \\d+\\.\\d+|\\d+(?=\\t))"
    /* PIECE_LEVEL: a word, with Python's logger; a letter, with glog's date and thread */
    "|(" LEVEL "\\b(?::[\\w.]+:| +(?= -))?|\\[ ?" LEVEL "(?::[a-z]+)? *\\]|##\\[(?:error|warning)\\]"
        "|[IWEF]\\d{4} " CLOCK " +\\d+|\\[[IWEF](?:\\d{3,4})? [^\\]]{1,100}\\]"
        "|[IWEF](?= \\S+:\\d+\\]))"
    /* PIECE_WRITER: a tag with a rank or a pid; MPI's; a pod; syslog's; NCCL's; a task; a host; a
     * service before a bar; a rank after the time */
    "|(\\[(?i:rank|default|worker|node)[ _-]?\\d+\\]|\\([^()]{0,80}\\b(?:pid|rank)=[^()]{1,80}\\)"
        "|\\[\\d+,\\d+\\] ?<std(?:err|out)>|\\[(?:pod/" NAME "|" NAME ":\\d{5,})\\]"
        "|(?:" NAME " )?kernel(?=: )|(?:" NAME " )?" NAME " ?\\[(?:\\w+\\.)?\\d+\\](?=:)|" NAME ":\\d+:\\d+ \\[\\d+\\]"
        "|\\d{1,5}(?=:(?: |$))|(?:[a-z][a-z._-]*+\\d[a-z\\d._-]*+|\\d+(?:\\.\\d+){3})(?<!\\.py|error)(?=: )"
        "|" NAME " +\\|(?= |$)|(?<=\\d )rank[=:]\\d+(?= ))"
    /* PIECE_NOTE: anything else in brackets, unless messages start so; the place in the code that
     * logged; a stream; a logger's name between dashes */
    "|(\\[(?!Errno|WinError|enforce|Previous|torch\\.[A-Zc]|['\"]|-?\\d+(?:, -?\\d+)+\\])[^\\[\\]]{1,120}+\\]"
        "|" NAME ":\\d+(?:\\]| --)|std(?:err|out) [FP]\\b|Step #\\d+"
        "|\\{" NAME ":\\d+\\}|(?<=[-|] )[\\w.:<>]{1,120}+(?= -(?: |$)))"
    /* PIECE_MARGIN: quoting, a box, an exception group */
    "|(>+|\\||\\+(?= ))"
    "|(E(?=   |$| [\\w.]+(?:Error|Exception)\\b))"
    ")" AFTER_PIECE};

/* A PIECE_TIME too: GitHub's command line puts the job and the step before it, between tabs. */
STATIC_REGEX after_columns = {
    BEFORE_PIECE "([^\\t]{1,80}\\t[^\\t]{1,80}\\t(?=\\d{4}-)" TIME ")" AFTER_PIECE};

STATIC_REGEX record = {
    "(?<=\\s)(?:\\[rank\\d+\\]:|\\([^()]{0,80}\\bpid=|[IWEF]\\d{4} \\d\\d:|" LEVEL "(?::| +\\d\\d)"
    "|(?<!(?i:at|on) )\\[?\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:|" MONTH " +\\d\\d? \\d\\d:)"};
/* clang-format on */

/* These put their names before their errors, and the names look like a host's. */
STATIC_REGEX program = {
    "^(?:(?:python|pip|gcc-|g\\+\\+-|clang-)[\\d.]+|(?:collect|cc|bzip|sqlite)\\d|cc\\dplus)$"};

static Level level_of(Str text)
{
    while (text.len && !is_alpha(text.ptr[0]))
        text = str_skip(text, 1);
    char initial = to_lower(char_at(text, 0));
    if (initial == 'w' || initial == 'd') /* what is logged for debugging was dealt with, too */
        return LEVEL_WARNING;
    return is_one_of(initial, "efc") ? LEVEL_ERROR : LEVEL_INFO;
}

/* What a piece's digits say. */
enum { SAYS_WRITER = 1, SAYS_LABELLED = 2, SAYS_PLACE = 4, SAYS_UPTIME = 8, SAYS_LOGGER = 16 };

struct NumberedPiece {
    Span span;
    unsigned says;
};

/* Returns what its digits say. */
static unsigned add_level(Prefix *prefix, Str text)
{
    prefix->level = level_of(text);
    prefix->shape += 7 * prefix->level;
    Str rest = str_skip(text, text.ptr[0] == '[');
    prefix->is_native |= is_digit(char_at(rest, 1)) || char_at(rest, 1) == ' ';
    return prefix->is_native && text.ptr[0] != '[' ? SAYS_LOGGER : 0;
}

static bool has_clock(Str text)
{
    size_t at = str_find_char(text, ':');
    return at != STR_NOT_FOUND && is_digit(char_at(text, at - 1)) && char_at(text, at + 3) == ':';
}

/* "[  812.304117]" */
static bool read_uptime(Str note, double *seconds)
{
    Str number = str_trim(str_slice(note, 1, note.len - 1));
    return char_at(number, number.len - strlen(".000000")) == '.' && str_to_double(number, seconds);
}

/* Adds what a piece says whatever its digits are, and returns what those say. */
static unsigned add_piece(Prefix *prefix, unsigned kind, Str text)
{
    prefix->pieces++;
    prefix->shape = prefix->shape * 31 + kind;
    prefix->is_pytest_error |= kind == PIECE_PYTEST;
    if (kind != PIECE_WRITER && !prefix->time.len &&
        (has_clock(text) || (kind == PIECE_TIME && text.len >= 10)))
        prefix->time = text;
    if (kind == PIECE_LEVEL)
        return add_level(prefix, text);
    if (kind != PIECE_WRITER && kind != PIECE_NOTE)
        return 0;

    Process labelled = NO_PROCESS;
    tag_read_labelled(text, &labelled);
    unsigned says = process_is_known(labelled) ? SAYS_LABELLED : 0;
    if (kind == PIECE_WRITER) {
        prefix->is_kernels |= str_ends_with(text, S("kernel"));
        return says | SAYS_WRITER;
    }
    double uptime = 0;
    return says | (str_contains(text, S(".py:")) ? SAYS_PLACE : 0) |
           (prefix->pieces == 1 && read_uptime(text, &uptime) ? SAYS_UPTIME : 0);
}

static void add_numbers(Prefix *prefix, unsigned says, Str text)
{
    if (says & SAYS_WRITER) {
        prefix->writer = hash_str(text, prefix->writer);
        if (str_starts_with(text, S("[rank"))) /* another rank had written only its tag */
            prefix->process.rank = -1;
        tag_read_bare(text, &prefix->process);
    }
    if (says & SAYS_LABELLED)
        tag_read_labelled(text, &prefix->process);
    if (says & SAYS_PLACE) /* one record is logged in one place */
        prefix->shape = hash_str(str_skip(text, str_find(text, S(".py:"))), prefix->shape);
    if (says & SAYS_UPTIME)
        read_uptime(text, &prefix->uptime);
    if (says & SAYS_LOGGER)
        prefix->logger_pid = small_number(run_at_end(text, is_digit));
}

/* Without syslog's label, the kernel's lines are known by the parts of it that matter here. */
static bool is_kernel_message(Str body)
{
    static const Str STARTS[] = {S_INIT("NVRM: "), S_INIT("Out of memory: Kill"),
                                 S_INIT("oom-kill:"), S_INIT("Memory cgroup out of memory")};
    for (size_t i = 0; i < COUNT_OF(STARTS); i++)
        if (str_starts_with(body, STARTS[i]))
            return true;
    return false;
}

/* Most lines of a traceback are indented code, numbered or not: no piece need be tried on those. */
static bool is_indented_code(Str text)
{
    if (!str_starts_with(text, S("  ")))
        return false;
    eat_while(&text, is_space);
    if (eat_while(&text, is_digit).len)
        return !text.len || text.ptr[0] == ' ';
    return is_lower(char_at(text, 0)) || char_at(text, 0) == '^' ||
           str_starts_with(text, S("File "));
}

/* `numbered` has room for MOST_PIECES. */
static PrefixForm read_form(Str line, NumberedPiece *numbered)
{
    PrefixForm form = {{.process = NO_PROCESS, .logger_pid = -1}, .numbered = numbered};
    Prefix *prefix = &form.common;
    size_t done = 0;
    bool is_boxed = false, has_tab = str_find_char(line, '\t') != STR_NOT_FOUND;
    Match match;
    while (prefix->pieces < MOST_PIECES && !is_indented_code(str_skip(line, done)) &&
           ((has_tab && regex_find_from(&after_columns, line, done, &match)) ||
            regex_find_from(&piece, line, done, &match))) {
        unsigned kind = PIECE_TIME;
        while (!match.groups[kind].ptr)
            kind++;
        Str text = match.groups[kind];
        if (kind == PIECE_WRITER && is_lower(text.ptr[0]) && regex_find(&program, text, NULL))
            break;
        unsigned says = add_piece(prefix, kind, text);
        if (says)
            numbered[form.numbered_count++] = (NumberedPiece){span_of(line, text), says};
        is_boxed |= text.ptr[0] == '|';
        done = end_in(line, match.groups[0]);
    }
    Str body = str_trim_end(str_skip(line, done));
    if (is_boxed && last_char(body) == '|')
        body = str_trim_end(str_take(body, body.len - 1));
    prefix->is_kernels |= is_kernel_message(body);
    form.body = span_of(line, body);
    form.time = span_of(line, prefix->time);
    return form;
}

const PrefixForm *prefix_form_of(Arena *arena, Str template)
{
    NumberedPiece numbered[MOST_PIECES];
    PrefixForm form = read_form(template, numbered);
    form.numbered = arena_copy(arena, numbered, form.numbered_count * sizeof *numbered);
    return arena_copy(arena, &form, sizeof form);
}

Prefix prefix_read_by(const PrefixForm *form, Str line)
{
    Prefix prefix = form->common;
    prefix.body = span_text(line, form->body);
    prefix.time = span_text(line, form->time);
    for (size_t i = 0; i < form->numbered_count; i++)
        add_numbers(&prefix, form->numbered[i].says, span_text(line, form->numbered[i].span));
    if (prefix.is_kernels &&
        !str_starts_with(prefix.body, S("segfault"))) /* "python[7]: segfault" */
        prefix.process.pid = tag_kernels_subject(prefix.body);
    return prefix;
}

Prefix prefix_read(Str line)
{
    NumberedPiece numbered[MOST_PIECES];
    PrefixForm form = read_form(line, numbered);
    return prefix_read_by(&form, line);
}

void prefix_inherit(Prefix *prefix, const Prefix *outer)
{
    prefix->process = process_merge(prefix->process, outer->process);
    prefix->writer = outer->writer ? hash_pair(outer->writer, prefix->writer) : prefix->writer;
    prefix->time = outer->time.len ? outer->time : prefix->time; /* one clock for all lines */
    prefix->is_kernels |= outer->is_kernels;
    prefix->is_in_record |= outer->is_in_record;
    prefix->record_level = outer->record_level;
}

size_t prefix_find_record(Str text, size_t offset)
{
    Match match;
    return regex_find_from(&record, text, offset, &match) ? start_in(text, match.groups[0])
                                                          : STR_NOT_FOUND;
}

void prefix_learn(LearntPrefix *learnt, Str lead)
{
    lead = str_trim(lead);
    if (!lead.len || lead.len > sizeof learnt->text)
        return;
    memcpy(learnt->text, lead.ptr, lead.len);
    learnt->len = lead.len;
}

Str prefix_drop_learnt(const LearntPrefix *learnt, Str body)
{
    Str model = {learnt->text, learnt->len}, rest = str_trim_start(body);
    if (!model.len)
        return body;
    while (model.len) {
        Str expected = eat_while(&model, is_alnum);
        bool ends_in_number = !model.len && small_number(expected) >= 0;
        Str found = ends_in_number ? eat_while(&rest, is_digit) : eat_while(&rest, is_alnum);
        if (!str_equal(expected, found) && !(has_digit(expected) && has_digit(found)))
            return body;
        if (model.len && !str_eat(&rest, str_take(model, 1)))
            return body;
        model = str_skip(model, 1);
    }
    str_eat(&rest, S(" "));
    return rest;
}

#include "trace/parse/parser.h"

#include "base/utf8.h"
#include "trace/input/fold.h"
#include "trace/input/record.h"
#include "trace/job/events.h"
#include "trace/job/observe.h"
#include "trace/parse/grammar.h"
#include "trace/parse/markers.h"
#include "trace/scan.h"

static void close_assembler(Parser *parser, Assembler *assembler)
{
    parser->busy_assemblers -= !assembler_is_idle(assembler);
    assembler_close(assembler);
}

/* A logger puts its tag on a traceback's header, and nothing on the lines below. The assembler that
 * took the header then changes places with the one that would take those. */
static void follow_header(Parser *parser, const Prefix *prefix)
{
    Assembler *last = parser->last_assembler;
    if (!last || last->stack_kind != STACK_TRACEBACK || last->stack.frames.count ||
        last->writer == prefix->writer || prefix->pieces >= last->pieces)
        return;
    vec_each(each, &parser->assemblers) {
        if ((*each)->writer == prefix->writer) {
            close_assembler(parser, *each);
            (*each)->writer = last->writer;
        }
    }
    last->writer = prefix->writer;
}

/* The writer's own assembler, or else an idle one, or else the one that has been silent longest. */
static Assembler *assembler_for(Parser *parser, const Prefix *prefix)
{
    Assembler *spare = NULL;
    vec_each(each, &parser->assemblers) {
        Assembler *assembler = *each;
        if (assembler->writer == prefix->writer)
            return assembler;
        if (!spare || assembler_is_idle(assembler) ||
            (!assembler_is_idle(spare) && assembler->last_used < spare->last_used))
            spare = assembler;
    }
    if (spare && (assembler_is_idle(spare) || parser->assemblers.count == OPEN_ASSEMBLERS)) {
        close_assembler(parser, spare);
    } else {
        spare = xcalloc(1, sizeof *spare);
        spare->timeline = &parser->timeline;
        vec_push(&parser->assemblers, spare);
    }
    spare->writer = prefix->writer;
    return spare;
}

/* An open assembler makes every line cost the full reading, so none stays open for long. */
static void close_stale_assemblers(Parser *parser)
{
    vec_each(each, &parser->assemblers) {
        size_t patience = (*each)->stack_kind ? STACK_PATIENCE : ERROR_PATIENCE;
        if (parser->lines_read - (*each)->last_used > patience * MAX(parser->busy_assemblers, 1))
            close_assembler(parser, *each);
    }
}

static void add_to_opening(Parser *parser, Str body)
{
    Buf *opening = &parser->opening;
    if (!body.len || opening->len >= OPENING_BYTES)
        return;
    buf_add(opening, utf8_truncate(body, OPENING_BYTES - opening->len));
    buf_add_char(opening, '\n');
}

static void report_line(const Parser *parser, Str text, bool is_in_error)
{
    const AnalyserHooks *hooks = &parser->hooks;
    if (hooks->on_line)
        hooks->on_line(hooks->context, parser->timeline.file.name, parser->line, text, is_in_error);
}

static bool is_callers_error(const Parser *parser, Str text)
{
    return parser->hooks.is_error && parser->hooks.is_error(parser->hooks.context, text);
}

/* An error of one line, which the grammar did not take for one. */
static void add_plain_error(Assembler *assembler, const Line *line, Str message)
{
    assembler_begin_error(assembler, (Str){0}, EVIDENCE_LINE, false,
                          timeline_next_position(line->timeline), &line->prefix);
    message_append(&assembler->message, message);
    assembler->takes_lines = false;
}

/* Returns whether the line is part of an error. */
static bool read_errors(const Parser *parser, Assembler *assembler, const Line *line,
                        Str stop_words)
{
    bool is_used = grammar_read(assembler, line);
    bool is_warning = is_used && assembler->has_error && !assembler->stack_kind &&
                      assembler->entry.evidence == EVIDENCE_WARNING;
    if (is_used && !is_warning)
        return true;
    Str message = is_callers_error(parser, line->text) ? str_trim(line->prefix.body) : stop_words;
    if (message.len)
        add_plain_error(assembler, line, message);
    return is_used || message.len;
}

/* A writer's errors must be with the timeline before its progress is. */
static void read_output(Assembler *assembler, Timeline *timeline, const Prefix *prefix)
{
    ProgressLine progress;
    bool is_progress = progress_read(prefix->body, &progress);
    if (is_progress && assembler && assembler->has_error && !assembler->stack_kind)
        assembler_close(assembler);
    timeline_end_output_line(timeline, prefix, is_progress ? &progress : NULL);
}

/* `outer` is the prefix of the record that the line was packed in, or NULL. */
static void read_clean_line(Parser *parser, Str text, const Prefix *outer)
{
    Timeline *timeline = &parser->timeline;
    Line line = {text, prefix_read(text), timeline, &parser->learnt};
    if (outer)
        prefix_inherit(&line.prefix, outer);
    add_to_opening(parser, line.prefix.body);
    if (line.prefix.body.len)
        timeline_begin_line(timeline, parser->line, &line.prefix);
    Str stop_words = line.prefix.body.len ? observe_line(timeline, text, &line.prefix) : (Str){0};
    follow_header(parser, &line.prefix);

    Assembler *assembler = assembler_for(parser, &line.prefix);
    parser->busy_assemblers -= !assembler_is_idle(assembler);
    bool is_in_error = read_errors(parser, assembler, &line, stop_words);
    if (is_in_error)
        assembler->last_used = parser->lines_read;
    if (line.prefix.body.len && is_in_error)
        timeline_end_error_line(timeline, &line.prefix);
    else if (line.prefix.body.len)
        read_output(assembler, timeline, &line.prefix);
    parser->busy_assemblers += !assembler_is_idle(assembler);
    report_line(parser, text, is_in_error);

    parser->last_assembler = assembler;
    parser->lines_read += line.prefix.body.len > 0;
    if (parser->lines_read % ERROR_PATIENCE == 0)
        close_stale_assemblers(parser);
}

static void read_plain_output(Parser *parser, uint64_t number, Str text)
{
    Prefix prefix = prefix_read(text);
    if (!prefix.body.len)
        return;
    timeline_begin_line(&parser->timeline, number, &prefix);
    read_output(NULL, &parser->timeline, &prefix);
}

static void read_skipped_lines(Parser *parser, size_t most)
{
    for (const SkippedLine *line; (line = skipped_take(&parser->skipped, most));)
        read_plain_output(parser, line->number, (Str){line->text, line->len});
}

/* Nothing in it begins an error or tells of a process, and no error is open for it to continue. */
static bool is_plain_output(const Parser *parser, const Workspace *space, Str text)
{
    return !parser->busy_assemblers && !space->unpacker.in_string &&
           !markers_count_beginnings(text, 1) && !catalogue_may_spot(text) &&
           !events_may_occur(text) && !is_callers_error(parser, text) &&
           !unpack_is_byte_array(text) && !str_starts_with(text, S("E   "));
}

/* Returns whether it could do without the full reading. */
static bool pass_over(Parser *parser, const Workspace *space, Str text)
{
    bool is_watched = timeline_is_watching(&parser->timeline);
    bool may_be_packed = char_at(text, 0) == '{' || str_find_char(text, '\\') != STR_NOT_FOUND;
    if (parser->opening.len < OPENING_BYTES || (is_watched && may_be_packed) ||
        !is_plain_output(parser, space, text))
        return false;
    if (is_watched)
        read_plain_output(parser, parser->line, text);
    else if (text.len)
        skipped_add(&parser->skipped, parser->line, text);
    report_line(parser, text, false);
    return true;
}

static void read_at_depth(Parser *parser, Str raw, bool is_cut, size_t depth, const Prefix *outer)
{
    Workspace *space = &parser->workspaces[depth];
    Str text = fold_characters(raw, &space->folded);
    if (!is_cut && !outer && pass_over(parser, space, text))
        return;
    read_skipped_lines(parser, LINES_BEFORE_ERROR);
    text = fold_remnants(text, &space->plain);
    bool is_packed = depth < PACKING_DEPTH &&
                     (unpack_escaped(&space->unpacker, text, is_cut, &space->unpacked) ||
                      unpack_flattened(text, &space->unpacked));
    if (!is_packed) {
        read_clean_line(parser, text, outer);
        return;
    }
    Prefix record =
        space->unpacker.in_record ? record_prefix(text) : (Prefix){.process = NO_PROCESS};
    if (outer)
        prefix_inherit(&record, outer);
    for (Str lines = buf_str(&space->unpacked); lines.len;) {
        Str line = str_cut(&lines, '\n');
        do
            read_at_depth(parser, str_cut(&line, '\r'), false, depth + 1, &record);
        while (line.len);
    }
}

void parser_read(void *context, RawLine line)
{
    Parser *parser = context;
    /* A colour code after a carriage return is no blank line. */
    if (parser->line == line.number && char_at(line.text, 0) == '\x1b' &&
        !fold_characters(line.text, &parser->workspaces[0].folded).len)
        return;
    parser->line = line.number;
    read_at_depth(parser, line.text, line.is_cut, 0, NULL);
}

void parser_begin_file(Parser *parser, JobSummary *summary, Str name)
{
    timeline_begin(&parser->timeline, summary, name);
    parser->learnt.len = 0;
    parser->workspaces[0].unpacker = (Unpacker){0};
    parser->line = parser->lines_read = 0;
    parser->last_assembler = NULL;
    buf_cut(&parser->opening, 0);
}

void parser_end_file(Parser *parser)
{
    Timeline *timeline = &parser->timeline;
    vec_each(each, &parser->assemblers) {
        close_assembler(parser, *each);
        assembler_free(*each);
        free(*each);
    }
    parser->assemblers.count = 0;
    read_skipped_lines(parser, LINES_AT_END);
    summary_offer_opening(timeline->summary, timeline->file.name, buf_str(&parser->opening));
    timeline_end(timeline);
}

void parser_free(Parser *parser)
{
    vec_free(&parser->assemblers);
    for (size_t i = 0; i < COUNT_OF(parser->workspaces); i++) {
        buf_free(&parser->workspaces[i].folded);
        buf_free(&parser->workspaces[i].plain);
        buf_free(&parser->workspaces[i].unpacked);
    }
    skipped_free(&parser->skipped);
    buf_free(&parser->opening);
}

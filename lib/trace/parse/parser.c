#include "trace/parse/parser.h"

#include "base/utf8.h"
#include "trace/input/fold.h"
#include "trace/input/record.h"
#include "trace/job/observe.h"
#include "trace/parse/grammar.h"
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

static void report_line(const Parser *parser, const LineTemplate *template, Str text,
                        bool is_in_error)
{
    const AnalyserHooks *hooks = &parser->hooks;
    if (hooks->on_line)
        hooks->on_line(hooks->context, &(SeenLine){parser->timeline.file.name, parser->line, text,
                                                   is_in_error, template->may_be_callers_error});
}

static bool is_callers_error(const Parser *parser, const LineTemplate *template, Str text)
{
    return template->may_be_callers_error && parser->hooks.is_error(parser->hooks.context, text);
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
                        const LineTemplate *template, Str stop_words)
{
    bool is_used = grammar_read(assembler, line);
    bool is_warning = is_used && assembler->has_error && !assembler->stack_kind &&
                      assembler->entry.evidence == EVIDENCE_WARNING;
    if (is_used && !is_warning)
        return true;
    Str message =
        is_callers_error(parser, template, line->text) ? str_trim(line->prefix.body) : stop_words;
    if (message.len)
        add_plain_error(assembler, line, message);
    return is_used || message.len;
}

/* A writer's errors must be with the timeline before its progress is. */
static void read_output(Parser *parser, Assembler *assembler, LineTemplate *template,
                        const Prefix *prefix)
{
    const OutputForm *form = template_output(&parser->templates, template);
    ProgressLine progress;
    bool is_progress = progress_read(&form->progress, prefix->body, &progress);
    if (is_progress && assembler && assembler->has_error && !assembler->stack_kind)
        assembler_close(assembler);
    timeline_end_output_line(&parser->timeline, prefix, form, is_progress ? &progress : NULL);
}

static LineTemplate *template_of(Parser *parser, Str text)
{
    return templates_find(&parser->templates, text, &parser->hooks);
}

static Prefix prefix_of(Parser *parser, LineTemplate *template, Str text)
{
    return prefix_read_by(template_prefix(&parser->templates, template), text);
}

/* `outer` is the prefix of the record that the line was packed in, or NULL. */
static void read_clean_line(Parser *parser, LineTemplate *template, Str text, const Prefix *outer)
{
    Timeline *timeline = &parser->timeline;
    Line line = {text, prefix_of(parser, template, text), &template->clues, timeline,
                 &parser->learnt};
    if (outer)
        prefix_inherit(&line.prefix, outer);
    add_to_opening(parser, line.prefix.body);
    if (line.prefix.body.len)
        timeline_begin_line(timeline, parser->line, &line.prefix);
    Str stop_words = line.prefix.body.len
                         ? observe_line(timeline, text, line.clues->events, &line.prefix)
                         : (Str){0};
    follow_header(parser, &line.prefix);

    Assembler *assembler = assembler_for(parser, &line.prefix);
    parser->busy_assemblers -= !assembler_is_idle(assembler);
    bool is_in_error = read_errors(parser, assembler, &line, template, stop_words);
    if (is_in_error)
        assembler->last_used = parser->lines_read;
    if (line.prefix.body.len && is_in_error)
        timeline_end_error_line(timeline, &line.prefix);
    else if (line.prefix.body.len)
        read_output(parser, assembler, template, &line.prefix);
    parser->busy_assemblers += !assembler_is_idle(assembler);
    report_line(parser, template, text, is_in_error);

    parser->last_assembler = assembler;
    parser->lines_read += line.prefix.body.len > 0;
    if (parser->lines_read % ERROR_PATIENCE == 0)
        close_stale_assemblers(parser);
}

static void read_plain_output(Parser *parser, uint64_t number, LineTemplate *template, Str text)
{
    Prefix prefix = prefix_of(parser, template, text);
    if (!prefix.body.len)
        return;
    timeline_begin_line(&parser->timeline, number, &prefix);
    read_output(parser, NULL, template, &prefix);
}

/* Returns whether there were any. */
static bool read_skipped_lines(Parser *parser, size_t most)
{
    bool has_read = false;
    for (const SkippedLine *line; (line = skipped_take(&parser->skipped, most)); has_read = true) {
        Str text = {line->text, line->len};
        read_plain_output(parser, line->number, template_of(parser, text), text);
    }
    return has_read;
}

/* It is plain, and no error is open for it to continue. */
static bool is_plain_output(const Parser *parser, const Workspace *space,
                            const LineTemplate *template, Str text)
{
    return template->is_plain && !parser->busy_assemblers && !space->unpacker.in_string &&
           !is_callers_error(parser, template, text);
}

/* Returns whether it could do without the full reading. */
static bool pass_over(Parser *parser, const Workspace *space, LineTemplate *template, Str text)
{
    bool is_watched = timeline_is_watching(&parser->timeline);
    if (parser->opening.len < OPENING_BYTES || (is_watched && template->may_be_packed) ||
        !is_plain_output(parser, space, template, text))
        return false;
    if (is_watched)
        read_plain_output(parser, parser->line, template, text);
    else if (text.len)
        skipped_add(&parser->skipped, parser->line, text);
    report_line(parser, template, text, false);
    return true;
}

static void read_at_depth(Parser *parser, Str raw, bool is_cut, size_t depth, const Prefix *outer)
{
    Workspace *space = &parser->workspaces[depth];
    Str text = fold_characters(raw, &space->folded);
    LineTemplate *template = template_of(parser, text);
    if (!is_cut && !outer && pass_over(parser, space, template, text))
        return;
    bool has_remnants = template->may_have_remnants;
    if (has_remnants)
        text = fold_remnants(text, &space->plain);
    if (read_skipped_lines(parser, LINES_BEFORE_ERROR) || has_remnants)
        template = template_of(parser, text);
    bool is_packed = depth < PACKING_DEPTH &&
                     (unpack_escaped(&space->unpacker, text, is_cut, &space->unpacked) ||
                      (template->clues.beginnings > 1 && unpack_flattened(text, &space->unpacked)));
    if (!is_packed) {
        read_clean_line(parser, template, text, outer);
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

void parser_read(void *context, const RawLine *line)
{
    Parser *parser = context;
    /* A colour code after a carriage return is no blank line. */
    if (parser->line == line->number && char_at(line->text, 0) == '\x1b' &&
        !fold_characters(line->text, &parser->workspaces[0].folded).len)
        return;
    parser->line = line->number;
    read_at_depth(parser, line->text, line->is_cut, 0, NULL);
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
    templates_free(&parser->templates);
    skipped_free(&parser->skipped);
    buf_free(&parser->opening);
}

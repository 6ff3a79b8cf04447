#include "trace/parse/parser.h"

#include "base/utf8.h"
#include "trace/input/fold.h"
#include "trace/parse/context.h"
#include "trace/parse/grammar.h"
#include "trace/parse/markers.h"
#include "trace/scan.h"

static void close_assembler(Parser *parser, Assembler *assembler)
{
    parser->busy_assemblers -= !assembler_is_idle(assembler);
    assembler_close(assembler);
    parser->saw_cut_traceback |= assembler->was_cut_off;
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
        spare->error_set = &parser->error_set;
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

static void read_clean_line(Parser *parser, Str text)
{
    Line line = {text, prefix_read(text), &parser->position, &parser->learnt};
    add_to_opening(parser, line.prefix.body);
    follow_header(parser, &line.prefix);
    Assembler *assembler = assembler_for(parser, &line.prefix);
    bool follows_error = assembler->has_error && !assembler->stack_kind;
    parser->busy_assemblers -= !assembler_is_idle(assembler);
    if (grammar_read(assembler, &line))
        assembler->last_used = parser->lines_read;
    else if (line.prefix.body.len)
        parser->position.progress +=
            follows_error && shows_progress(line.prefix.body) ? TRAINING_STEP : 1;
    parser->busy_assemblers += !assembler_is_idle(assembler);
    parser->last_assembler = assembler;
    parser->lines_read += line.prefix.body.len > 0;
    if (parser->lines_read % ERROR_PATIENCE == 0)
        close_stale_assemblers(parser);
}

static void read_at_depth(Parser *parser, Str raw, bool is_cut, size_t depth)
{
    Workspace *space = &parser->workspaces[depth];
    Str text = fold_characters(raw, &space->folded);
    bool is_resting = !parser->busy_assemblers && !is_cut && !space->unpacker.in_string &&
                      parser->opening.len >= OPENING_BYTES;
    if (is_resting && !markers_count_beginnings(text, 1) && !catalogue_may_spot(text)) {
        parser->position.progress += text.len > 0;
        return;
    }
    text = fold_remnants(text, &space->plain);
    bool is_packed = depth < PACKING_DEPTH &&
                     (unpack_escaped(&space->unpacker, text, is_cut, &space->unpacked) ||
                      unpack_flattened(text, &space->unpacked));
    if (!is_packed) {
        read_clean_line(parser, text);
        return;
    }
    for (Str lines = buf_str(&space->unpacked); lines.len;) {
        Str line = str_cut(&lines, '\n');
        do
            read_at_depth(parser, str_cut(&line, '\r'), false, depth + 1);
        while (line.len);
    }
}

void parser_read(void *context, RawLine line)
{
    Parser *parser = context;
    /* A colour code after a carriage return is no blank line. */
    if (parser->position.line == line.number && char_at(line.text, 0) == '\x1b' &&
        !fold_characters(line.text, &parser->workspaces[0].folded).len)
        return;
    parser->position.line = line.number;
    read_at_depth(parser, line.text, line.is_cut, 0);
}

void parser_end_file(Parser *parser, Str next_name)
{
    vec_each(each, &parser->assemblers)
        close_assembler(parser, *each);
    parser->learnt.len = 0;
    parser->workspaces[0].unpacker = (Unpacker){0};
    parser->position.progress = 0;
    buf_cut(&parser->file, 0);
    if (next_name.len)
        utf8_repair(&parser->file, str_take(next_name, PATH_BYTES));
    parser->position.file = buf_str(&parser->file);
}

void parser_free(Parser *parser)
{
    vec_each(each, &parser->assemblers) {
        assembler_free(*each);
        free(*each);
    }
    vec_free(&parser->assemblers);
    for (size_t i = 0; i < COUNT_OF(parser->workspaces); i++) {
        buf_free(&parser->workspaces[i].folded);
        buf_free(&parser->workspaces[i].plain);
        buf_free(&parser->workspaces[i].unpacked);
    }
    error_set_free(&parser->error_set);
    buf_free(&parser->opening);
    buf_free(&parser->file);
}

/* Runs the stages: input/ and parse/ as the text arrives, with identity/ and catalogue/ for each
 * error, into the summary of job/; then cause/, once. A dump goes to flight/ instead. */
#include "trace/analyser.h"

#include "trace/cause/verdict.h"
#include "trace/parse/parser.h"

/* Enough to tell a dump from a log. */
#define SNIFF_BYTES (4 * KIB)

typedef enum { CONTENT_UNKNOWN, CONTENT_LOG, CONTENT_DUMP, CONTENT_HUGE_DUMP } FileContent;

struct Analyser {
    JobSummary *summary;
    Lines lines;
    Parser parser;

    bool is_in_file;
    Buf name;
    FileContent content;
    Buf held; /* the file's start, or all of a dump */
};

Analyser *analyser_new(void)
{
    Analyser *analyser = xcalloc(1, sizeof *analyser);
    analyser->summary = summary_new();
    analyser->lines = (Lines){parser_read, &analyser->parser};
    return analyser;
}

void analyser_set_hooks(Analyser *analyser, AnalyserHooks hooks)
{
    analyser->parser.hooks = hooks;
}

void analyser_skip_file(Analyser *analyser, Str name, Str reason)
{
    summary_skip_file(analyser->summary, (SkippedFile){name, reason});
}

static void begin_log(Analyser *analyser)
{
    analyser->content = CONTENT_LOG;
    parser_begin_file(&analyser->parser, analyser->summary, buf_str(&analyser->name));
    lines_feed(&analyser->lines, buf_str(&analyser->held));
    buf_free(&analyser->held);
}

/* JSON that turns out to be no dump may still be a log. */
static void end_dump(Analyser *analyser)
{
    Str name = buf_str(&analyser->name), bytes = buf_str(&analyser->held);
    Error error;
    if (dumps_add(&analyser->summary->dumps, name, bytes, &error))
        return;
    if (error.code == ERROR_NOT_FOUND && str_find_char(bytes, '\x80') != 0)
        begin_log(analyser);
    else
        analyser_skip_file(analyser, name, str_from(error.message));
}

static void sniff(Analyser *analyser)
{
    if (looks_like_dump(buf_str(&analyser->held)))
        analyser->content = CONTENT_DUMP;
    else
        begin_log(analyser);
}

static void end_file(Analyser *analyser)
{
    if (!analyser->is_in_file)
        return;
    if (analyser->content == CONTENT_UNKNOWN)
        sniff(analyser);
    if (analyser->content == CONTENT_DUMP)
        end_dump(analyser);
    if (analyser->content == CONTENT_LOG) {
        lines_end_file(&analyser->lines);
        parser_end_file(&analyser->parser);
    }
    buf_free(&analyser->held);
    analyser->content = CONTENT_UNKNOWN;
    analyser->is_in_file = false;
}

void analyser_begin_file(Analyser *analyser, Str name)
{
    end_file(analyser);
    analyser->is_in_file = true;
    buf_cut(&analyser->name, 0);
    buf_add(&analyser->name, str_take(name, 2 * PATH_BYTES));
}

void analyser_feed(Analyser *analyser, Str bytes)
{
    analyser->is_in_file = true;
    if (analyser->content == CONTENT_UNKNOWN) {
        size_t room = SNIFF_BYTES - analyser->held.len;
        buf_add(&analyser->held, str_take(bytes, room));
        bytes = str_skip(bytes, room);
        if (bytes.len)
            sniff(analyser);
    }
    if (analyser->content == CONTENT_DUMP && analyser->held.len + bytes.len > DUMP_MAX_BYTES) {
        analyser->content = CONTENT_HUGE_DUMP;
        analyser_skip_file(analyser, buf_str(&analyser->name), S("a dump of over 32 MiB"));
        buf_free(&analyser->held);
    }
    if (analyser->content == CONTENT_DUMP)
        buf_add(&analyser->held, bytes);
    else if (analyser->content == CONTENT_LOG)
        lines_feed(&analyser->lines, bytes);
}

void analyser_free(Analyser *analyser)
{
    if (!analyser)
        return;
    if (analyser->content == CONTENT_LOG)
        parser_end_file(&analyser->parser);
    lines_free(&analyser->lines);
    parser_free(&analyser->parser);
    summary_free(analyser->summary);
    buf_free(&analyser->name);
    buf_free(&analyser->held);
    free(analyser);
}

JobSummary *analyser_summary(Analyser *analyser, const JobOptions *options)
{
    JobSummary *summary = analyser->summary;
    end_file(analyser);
    Str host = summary_intern(summary, str_take(str_trim(options->host), NAME_BYTES));
    vec_each(file, &summary->files)
        file->host = host;
    summary_add_ending(summary, options->exit_code, job_state_from(options->state),
                       timestamp_of_option(options->started_at));
    return summary;
}

const Diagnosis *analyser_finish(Analyser *analyser, const JobOptions *options, Arena *arena)
{
    return diagnose_job(arena, analyser_summary(analyser, options));
}

const Diagnosis *diagnose(Arena *arena, Str text)
{
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, text);
    const Diagnosis *diagnosis = analyser_finish(analyser, &NO_JOB_OPTIONS, arena);
    analyser_free(analyser);
    return diagnosis;
}

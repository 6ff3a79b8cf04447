/* Any bytes are a job: a line of options, and then files that a form feed and a name begin. Storing
 * it changes no verdict, unless a secret was masked. */
#include "fuzz.h"

#include "base/secrets.h"
#include "handlers/request/paste_lines.h"
#include "jobs/job_content.h"
#include "trace/analyser.h"
#include "trace/cause/verdict.h"

static JobOptions read_options(Str line)
{
    JobOptions options = NO_JOB_OPTIONS;
    int64_t code = 0;
    if (str_to_int(str_cut(&line, ','), &code))
        options.exit_code = (int32_t)code;
    options.state = str_take(str_cut(&line, ','), NAME_BYTES);
    options.host = utf8_truncate(str_cut(&line, ','), NAME_BYTES);
    options.started_at = str_take(line, NAME_BYTES);
    return options;
}

static void check_same(const Diagnosis *a, const Diagnosis *b)
{
    assert(a->kind == b->kind && a->action == b->action && a->outcome == b->outcome);
    assert(!a->cause == !b->cause && !a->culprit == !b->culprit);
    assert(!a->cause || a->cause->fingerprint == b->cause->fingerprint);
    assert(!a->culprit ||
           (a->culprit->rank == b->culprit->rank && str_equal(a->culprit->host, b->culprit->host)));
}

void fuzz(Arena *arena, Str input)
{
    JobOptions options = read_options(utf8_cleaned(arena, str_cut(&input, '\f')));
    PasteLines lines = {.around_errors = excerpter_new()};
    Analyser *analyser = analyser_new();
    analyser_set_hooks(analyser, paste_lines_hooks(&lines));
    while (input.len) {
        Str file = str_cut(&input, '\f');
        analyser_begin_file(analyser, str_cut(&file, '\n'));
        analyser_feed(analyser, file);
    }
    const JobSummary *summary = analyser_summary(analyser, &options);
    const Diagnosis *fresh = diagnose_job(arena, summary);
    JobContent report =
        job_content_of_report(summary, paste_lines_excerpt(&lines, arena, options.host, fresh));

    Error error;
    JobContent stored;
    Str text = job_content_text(arena, &report);
    bool is_read = job_content_parse(arena, text, &stored, &error);
    assert(is_read && utf8_is_clean(text));
    const Diagnosis *again = diagnose_job(arena, stored.summary);
    if (!str_contains(text, S(SECRET_MASK)))
        check_same(fresh, again);

    job_content_free(&stored);
    job_content_free(&report);
    analyser_free(analyser);
    paste_lines_free(&lines);
}

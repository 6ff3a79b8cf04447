/* The jobs in jobs/ get their verdicts, whatever the order of their files, and whether they are
 * read at once or file by file through stored summaries.
 *
 * A job's options are exit_code, state, started_at and on_host. Each other line between the marks
 * must be among those that `describe` writes, or start one of them if it ends in "...". */
#include "made_job.h"
#include "trace/cause/verdict.h"
#include "trace/job/summary_json.h"

static Str describe(Arena *arena, const Diagnosis *diagnosis)
{
    const Culprit *culprit = diagnosis->culprit;
    Buf out = {0};
    buf_printf(&out, "\noutcome: %s\nkind: %s\nconfidence: %s\naction: %s\nculprit:%s",
               outcome_name(diagnosis->outcome), diagnosis->kind->id,
               confidence_name(diagnosis->confidence), action_name(diagnosis->action),
               culprit ? "" : " none");
    if (culprit && culprit->rank >= 0)
        buf_printf(&out, " rank %d", culprit->rank);
    if (culprit && culprit->host.len)
        buf_printf(&out, " on " STR_FMT, STR_ARG(culprit->host));
    for (size_t i = 0; culprit && i < culprit->evidence_count; i++)
        buf_printf(&out, "\nevidence: " STR_FMT, STR_ARG(culprit->evidence[i]));
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        buf_printf(&out, "\n%s",
                   error->fate == FATE_FATAL ? role_name(error->role) : fate_name(error->fate));
        if (error->test.len)
            buf_printf(&out, " in " STR_FMT, STR_ARG(error->test));
        buf_printf(&out, ": " STR_FMT "%s", STR_ARG(error->type), error->type.len ? ": " : "");
        for (Str lines = error->message; lines.len; buf_add(&out, lines.len ? S(" / ") : S("")))
            buf_add(&out, str_cut(&lines, '\n'));
    }
    for (size_t i = 0; i < diagnosis->rank_group_count; i++) {
        const RankGroup *group = &diagnosis->rank_groups[i];
        buf_printf(&out, "\nranks: " STR_FMT " %s", STR_ARG(group->ranks),
                   rank_state_name(group->state));
    }
    buf_add_char(&out, '\n');
    return buf_finish(&out, arena);
}

static bool take_option(JobOptions *options, Str line)
{
    Str name = cut_at(&line, S(": "));
    int64_t code = 0;
    if (str_equal(name, S("exit_code")) && str_to_int(line, &code))
        options->exit_code = (int32_t)code;
    else if (str_equal(name, S("state")))
        options->state = line;
    else if (str_equal(name, S("started_at")))
        options->started_at = line;
    else if (str_equal(name, S("on_host")))
        options->host = line;
    else
        return false;
    return true;
}

/* As when each node reports by itself, and the reports are stored. */
static const Diagnosis *diagnose_from_summaries(MadeJob *job)
{
    JobSummary *whole = summary_new();
    for (size_t i = 0; i < job->files.count; i++) {
        Analyser *analyser = made_job_read(job, i, 1);
        json_t *json = summary_to_json(analyser_summary(analyser, &job->options));
        analyser_free(analyser);
        JobSummary *part = summary_from_json(json);
        json_decref(json);
        summary_merge(whole, part);
        summary_free(part);
    }
    const Diagnosis *diagnosis = diagnose_job(&job->arena, whole);
    summary_free(whole);
    return diagnosis;
}

static bool is_unchanged(const char *by, Str verdict, Str again)
{
    if (!str_equal(verdict, again))
        fprintf(stderr, "%s changes the verdict to:" STR_FMT, by, STR_ARG(again));
    return str_equal(verdict, again);
}

static bool gets_its_verdict(const Paste *paste)
{
    MadeJob job = {.options = NO_JOB_OPTIONS};
    VEC(Str) expected = {0};
    for (Str lines = paste->expectations; lines.len;) {
        Str line = str_cut(&lines, '\n');
        bool is_start = str_ends_with(line, S("..."));
        if (!take_option(&job.options, line))
            vec_push(&expected, arena_printf(&job.arena, "\n" STR_FMT "%s",
                                             STR_ARG(str_take(line, line.len - (is_start ? 3 : 0))),
                                             is_start ? "" : "\n"));
    }
    made_job_add(&job, paste->text, (Scope){0});
    Str verdict = describe(&job.arena, made_job_diagnose(&job));
    bool is_right = expected.count > 0;
    vec_each(line, &expected) {
        if (!str_contains(verdict, *line)) {
            print_error("expected " STR_FMT "\n", STR_ARG(str_trim(*line)));
            is_right = false;
        }
    }
    for (uint64_t seed = 0; seed < (job.files.count > 1 ? 3 : 1); seed++) {
        made_job_shuffle(&job, seed);
        Str again = describe(&job.arena,
                             seed % 2 ? made_job_diagnose(&job) : diagnose_from_summaries(&job));
        is_right &= is_unchanged(seed % 2 ? "Shuffling" : "Merging", verdict, again);
    }
    if (!is_right)
        fprintf(stderr, "The verdict was:" STR_FMT, STR_ARG(verdict));
    vec_free(&expected);
    made_job_free(&job);
    return is_right;
}

TEST(every_job_gets_its_verdict)
{
    check_pastes_in("jobs/*.txt", gets_its_verdict);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_job_gets_its_verdict)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

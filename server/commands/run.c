/* precedent run: runs a command, and diagnoses it if it fails. Whatever becomes of the diagnosis,
 * the exit status is the command's. */
#include "server/child/child.h"
#include "server/child/transcript.h"
#include "server/local.h"
#include "server/remote.h"
#include "trace/cause/verdict.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* A scheduler that has sent SIGTERM usually allows 30 seconds more. */
#define SERVER_SECONDS 15

/* The command's standard output or standard error. Each is a file of the job. */
typedef struct {
    const char *name;
    Analyser *analyser; /* reads every line, for the offline report */
    bool is_transcribed;
    Transcript transcript;
} Output;

static void hear(void *context, Str bytes)
{
    Output *output = context;
    if (output->is_transcribed)
        transcript_add(&output->transcript, bytes);
    analyser_feed(output->analyser, bytes);
}

static void mark_errors(void *transcript, const SeenLine *line)
{
    if (line->is_in_error)
        transcript_mark_error(transcript);
}

static void output_open(Output *output, const char *name, bool is_transcribed)
{
    *output = (Output){name, analyser_new(), is_transcribed};
    if (is_transcribed)
        analyser_set_hooks(output->analyser,
                           (AnalyserHooks){.on_line = mark_errors, .context = &output->transcript});
    analyser_begin_file(output->analyser, str_from(name));
}

static void output_close(Output *output)
{
    analyser_free(output->analyser);
    transcript_free(&output->transcript);
}

static bool open_transcripts(Run *run, Output *outputs, size_t count, Question *question)
{
    const char **paths = ARENA_NEW(&run->arena, const char *, count);
    const char **names = ARENA_NEW(&run->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        int fd = transcript_open(&outputs[i].transcript, &run->error);
        if (fd < 0)
            return false;
        paths[i] = arena_printf(&run->arena, "/proc/self/fd/%d", fd).ptr;
        names[i] = outputs[i].name;
    }
    question->paths = (Strings){paths, count};
    question->names = names;
    return true;
}

static bool ask(Run *run, Respondent respondent, Output *outputs, size_t count, Question *question,
                Buf *out)
{
    if (respondent == ASK_NOBODY) {
        explain_offline(run);
        return false;
    }
    if (open_transcripts(run, outputs, count, question) &&
        (respondent == ASK_SERVER ? remote_classify(run, question, SERVER_SECONDS, out)
                                  : answer_from_database(run, question, out)))
        return true;
    say("precedent: %s\nprecedent: so this answer is offline.", run->error.message);
    return false;
}

static const Diagnosis *diagnose_outputs(Arena *arena, Output *outputs, size_t count,
                                         const JobOptions *options)
{
    JobSummary *summary = analyser_summary(outputs[0].analyser, options);
    for (size_t i = 1; i < count; i++)
        summary_merge(summary, analyser_summary(outputs[i].analyser, options));
    return diagnose_job(arena, summary);
}

static void report(Run *run, Respondent respondent, Output *outputs, size_t count,
                   Question *question)
{
    Buf text = {0};
    fputc('\n', stderr);
    if (!ask(run, respondent, outputs, count, question, &text))
        answer_diagnosis_offline(
            run, question, diagnose_outputs(&run->arena, outputs, count, &question->options.job),
            &text);
    fputs(buf_str(&text).ptr, stderr);
    buf_free(&text);
}

/* A descriptor of ours must not take the number of a standard stream that is closed. */
static void fill_closed_streams(void)
{
    int fd;
    do
        fd = open("/dev/null", O_RDWR | O_CLOEXEC);
    while (fd >= 0 && fd <= STDERR_FILENO);
    close(fd);
}

/* A shell leaves its loop or script on Ctrl-C only if the command died of the signal. It reports
 * 130 all the same. A session's leader has no such shell. */
static void die_of_ctrl_c(void)
{
    if (getsid(0) == getpid())
        return;
    signal(SIGINT, SIG_DFL);
    raise(SIGINT);
}

static void run_and_report(Run *run, Question *question)
{
    fill_closed_streams();
    bool are_joined = outputs_are_joined();
    Respondent respondent = choose_respondent(run);
    Output outputs[2];
    output_open(&outputs[0], are_joined ? "output" : "stderr", respondent != ASK_NOBODY);
    output_open(&outputs[1], "stdout", respondent != ASK_NOBODY);
    ChildEnd end;
    if (!child_run((char *const *)run->settings.operands.items, (RelayListener){hear, &outputs[1]},
                   (RelayListener){hear, &outputs[0]}, &end, &run->error)) {
        say("precedent: %s", run->error.message);
    } else if (end.died_of_ctrl_c) {
        die_of_ctrl_c();
    } else if (end.status && !end.was_interrupted) {
        question_set_exit_code(question, end.status);
        report(run, respondent, outputs, are_joined ? 1 : 2, question);
    }
    run->commands_status = end.status;
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        output_close(&outputs[i]);
}

ExitStatus command_run(Run *run)
{
    if (!run->settings.operands.count)
        return WRONG_USAGE(run, "run needs a command, as in: precedent run -- python train.py");
    Question question;
    bool is_valid = question_read(run, &question);
    if (is_valid)
        run_and_report(run, &question);
    question_free(&question);
    return is_valid ? STATUS_DONE : STATUS_USAGE;
}

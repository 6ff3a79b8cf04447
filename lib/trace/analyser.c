/* Runs the stages: input/ and parse/ as the text arrives, with identity/ for each error that they
 * find; then catalogue/ and cause/, once, on the errors that were kept. */
#include "trace/analyser.h"

#include "base/utf8.h"
#include "trace/cause/cause.h"
#include "trace/identity/fingerprint.h"
#include "trace/input/fold.h"
#include "trace/parse/context.h"
#include "trace/parse/markers.h"
#include "trace/parse/parser.h"
#include "trace/scan.h"

#include <signal.h>

#define SHELL_SIGNAL_BASE 128

struct Analyser {
    Lines lines;
    Parser parser;
};

const char *role_name(Role role)
{
    static const char *const NAMES[] = {"cause", "wrapper", "symptom", "warning"};
    return NAMES[role];
}

Analyser *analyser_new(void)
{
    Analyser *analyser = xcalloc(1, sizeof *analyser);
    analyser->lines = (Lines){parser_read, &analyser->parser};
    return analyser;
}

void analyser_free(Analyser *analyser)
{
    if (!analyser)
        return;
    lines_free(&analyser->lines);
    parser_free(&analyser->parser);
    free(analyser);
}

void analyser_begin_file(Analyser *analyser, Str name)
{
    lines_end_file(&analyser->lines);
    parser_end_file(&analyser->parser, name);
}

void analyser_feed(Analyser *analyser, Str bytes)
{
    lines_feed(&analyser->lines, bytes);
}

/* What a shell would have printed for a process that ended so. */
static const char *signal_words(int32_t exit_code)
{
    static const char *const WORDS[] = {
        [SIGHUP] = "Hangup",
        [SIGINT] = "KeyboardInterrupt",
        [SIGILL] = "Illegal instruction",
        [SIGABRT] = "Aborted",
        [SIGBUS] = "Bus error",
        [SIGFPE] = "Floating point exception",
        [SIGKILL] = "Killed",
        [SIGSEGV] = "Segmentation fault",
        [SIGTERM] = "Terminated",
    };
    int64_t number = exit_code < 0 ? -(int64_t)exit_code : exit_code - SHELL_SIGNAL_BASE;
    return number > 0 && number < (int64_t)COUNT_OF(WORDS) ? WORDS[number] : NULL;
}

static bool has_errors(ErrorSet *error_set)
{
    vec_each(entry, &error_set->entries)
        if (entry->evidence != EVIDENCE_WARNING)
            return true;
    return false;
}

/* The exit code speaks only when the log does not. A plain failure adds nothing to a traceback that
 * was cut off, but a signal explains it. */
static void hear_exit_code(Parser *parser, int32_t exit_code, Arena *arena)
{
    if (exit_code == 0 || exit_code == EXIT_CODE_UNKNOWN || has_errors(&parser->error_set))
        return;
    const char *words = signal_words(exit_code);
    if (!words && parser->saw_cut_traceback)
        return;
    Str message = words ? str_from(words) : arena_printf(arena, "Exited with code %d", exit_code);
    ErrorEntry entry = {.error = {.message = message, .process = NO_PROCESS},
                        .evidence = EVIDENCE_LINE,
                        .order = UINT64_MAX};
    error_set_add(&parser->error_set, entry);
}

/* "Caught X in DataLoader worker process 2" tells where the error that it wraps came from. */
static void find_worker(ErrorSet *error_set)
{
    static const Str LABEL = S_INIT("DataLoader worker process ");
    vec_each(outer, &error_set->entries) {
        Str rest = str_skip(outer->error.message, str_find(outer->error.message, LABEL));
        if (!str_eat(&rest, LABEL))
            continue;
        outer->error.process.worker = small_number(eat_while(&rest, is_digit));
        vec_each(inner, &error_set->entries) {
            if (inner->link == LINK_QUOTED && inner->linked_to == outer->error.fingerprint)
                inner->error.process.worker = outer->error.process.worker;
        }
    }
}

/* Moves the error's text into `arena`, and classifies it. */
static void settle(Arena *arena, LoggedError *error)
{
    Str *texts[] = {&error->type, &error->message, &error->masked, &error->input_file,
                    &error->process.host};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_str(arena, *texts[i]);
    frames_keep(arena, error);
    Classification classification = catalogue_classify(error);
    error->kind = classification.kind;
    error->confidence = classification.confidence;
}

/* A kernel's assertion has no Python frames, and a worker's may be all PyTorch's. The error that
 * brought it to light then shows where the user's code was. */
static void borrow_users_frame(ErrorEntry *cause, ErrorSet *error_set)
{
    vec_each(entry, &error_set->entries) {
        Role role = entry->error.role;
        if (!cause->error.users_frame &&
            (role == ROLE_WRAPPER || (role == ROLE_SYMPTOM && cause->is_assertion)))
            cause->error.users_frame = entry->error.users_frame;
    }
}

static void conclude(Parser *parser, int32_t exit_code, Arena *arena, Diagnosis *diagnosis)
{
    ErrorSet *error_set = &parser->error_set;
    hear_exit_code(parser, exit_code, arena);
    error_set_sort(error_set);
    find_worker(error_set);
    vec_each(entry, &error_set->entries)
        settle(arena, &entry->error);
    ErrorEntry *cause = cause_choose(error_set->entries.items, error_set->entries.count);
    if (cause)
        borrow_users_frame(cause, error_set);

    LoggedError *errors = ARENA_NEW(arena, LoggedError, error_set->entries.count);
    for (size_t i = 0; i < error_set->entries.count; i++)
        errors[i] = error_set->entries.items[i].error;
    *diagnosis = (Diagnosis){
        .errors = errors,
        .error_count = error_set->entries.count,
        .errors_omitted = error_set->omitted,
        .opening = arena_str(arena, str_trim(buf_str(&parser->opening))),
    };
    if (cause) {
        diagnosis->cause = &errors[cause - error_set->entries.items];
        diagnosis->kind = cause->error.kind;
        /* An exit code is weak evidence: anyone may have sent the signal. */
        diagnosis->confidence = MIN(cause->error.confidence,
                                    cause->error.input_line ? CONFIDENCE_HIGH : CONFIDENCE_MEDIUM);
        diagnosis->cause_in_paste = !diagnosis->kind->is_symptom && cause->error.input_line;
    } else {
        diagnosis->kind = kind_find(parser->saw_cut_traceback ? S("truncated") : S("none"));
        diagnosis->confidence = diagnosis->error_count ? CONFIDENCE_MEDIUM : CONFIDENCE_HIGH;
    }
}

const Diagnosis *analyser_finish(Analyser *analyser, int32_t exit_code, Arena *arena)
{
    Diagnosis *diagnosis = ARENA_NEW(arena, Diagnosis, 1);
    analyser_begin_file(analyser, (Str){0});
    conclude(&analyser->parser, exit_code, arena, diagnosis);
    catalogue_explain(arena, diagnosis);
    return diagnosis;
}

const Diagnosis *diagnose(Arena *arena, Str text)
{
    Analyser *analyser = analyser_new();
    analyser_feed(analyser, text);
    const Diagnosis *diagnosis = analyser_finish(analyser, EXIT_CODE_UNKNOWN, arena);
    analyser_free(analyser);
    return diagnosis;
}

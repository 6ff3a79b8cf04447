#include "server/question.h"

#include "http/problem.h"

#include <inttypes.h>
#include <unistd.h>

static void set_text(Params *params, const char *name, const char *value)
{
    if (value)
        params_set(params, str_from(name), str_from(value));
}

static void set_number(Params *params, const char *name, int64_t value)
{
    set_text(params, name, arena_printf(params->arena, "%" PRId64, value).ptr);
}

static bool set_label(Params *params, const char *pair, Error *error)
{
    Str value = str_from(pair), name = str_cut(&value, '=');
    if (!strchr(pair, '=') || !is_label_name(name))
        return FAIL(
            error, ERROR_INVALID,
            "--label: \"%s\" is not NAME=VALUE, with a name of letters, digits and \"_-./\"", pair);
    params_set(params, arena_printf(params->arena, "label." STR_FMT, STR_ARG(name)), value);
    return true;
}

bool question_read(Run *run, Question *question)
{
    static const char *const formats[] = {
        [FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", [FORMAT_MARKDOWN] = "markdown"};
    const Settings *settings = &run->settings;
    *question = (Question){.params.arena = &run->arena,
                           .format = settings->json ? FORMAT_JSON : (ReportFormat)settings->format};
    Params *params = &question->params;
    set_text(params, "format", formats[question->format]);
    set_number(params, "limit", settings->limit);
    set_text(params, "resolved_only", settings->unresolved ? "false" : NULL);
    set_text(params, "related", settings->related ? "true" : NULL);
    set_text(params, "source", settings->source);
    if (settings->exit_code != EXIT_CODE_UNKNOWN)
        set_number(params, "exit_code", settings->exit_code);
    set_text(params, "started_at", settings->started_at);
    set_text(params, "state", settings->state);
    set_text(params, "host", settings->host);
    set_text(params, "job_id", settings->job_id);
    set_text(params, "record", settings->no_record ? "false" : NULL);
    set_text(params, "keep", settings->keep ? "true" : NULL);
    for (size_t i = 0; i < settings->labels.count; i++)
        if (!set_label(params, settings->labels.items[i], &run->error))
            return false;

    question->options = read_classify_options(params);
    return !params->bad_name ||
           FAIL(&run->error, ERROR_INVALID, "%s", params_complaint(params).ptr);
}

void question_set_exit_code(Question *question, int32_t code)
{
    set_number(&question->params, "exit_code", code);
    question->options = read_classify_options(&question->params);
}

void question_free(Question *question)
{
    params_free(&question->params);
}

Respondent choose_respondent(Run *run)
{
    const Settings *settings = &run->settings;
    if (settings->offline)
        return ASK_NOBODY;
    if (settings->server)
        return ASK_SERVER;
    const char *folder = default_data_dir(&run->arena);
    bool has_data =
        settings->database_url || settings->data || (folder && access(folder, F_OK) == 0);
    return has_data ? ASK_DATABASE : ASK_NOBODY;
}

void explain_offline(const Run *run)
{
    if (!run->settings.offline)
        say("precedent: no server or database is named, so this answer is offline. --server URL "
            "asks a service.");
}

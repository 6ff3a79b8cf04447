/* What `classify` and `run` ask about a job. Their flags become the options of POST /classify, so
 * they are checked by the same code, and mean the same here as on a server. */
#pragma once

#include "handlers/request/classify_options.h"
#include "server/command.h"

typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_MARKDOWN
} ReportFormat; /* as --format lists them */

typedef struct {
    Params params;           /* for a server */
    ClassifyOptions options; /* the same, as read; borrows from `params` */
    ReportFormat format;
    Strings paths; /* files, folders, and "-" */
    const char *const
        *names; /* NULL, or what the report calls each of `paths`, all of them files */
} Question;

/* Any failure is wrong usage. Free the question either way. */
MUST_CHECK bool question_read(Run *run, Question *question);
void question_set_exit_code(Question *question, int32_t code);
void question_free(Question *question);

typedef enum { ASK_SERVER, ASK_DATABASE, ASK_NOBODY } Respondent;

/* Nobody, under --offline, or where nothing is named and the default data folder does not exist. */
Respondent choose_respondent(Run *run);

/* Says why the answer is an offline one, unless that is what was asked for. */
void explain_offline(const Run *run);

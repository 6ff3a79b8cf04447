/* Answers a question in this process. Each function appends the report to `out`. */
#pragma once

#include "server/question.h"

/* With the threads and the notes of the database, in which it keeps the job if asked to. */
MUST_CHECK bool answer_from_database(Run *run, const Question *question, Buf *out);

/* With the example threads. It needs no database, and writes no file. */
MUST_CHECK bool answer_offline(Run *run, const Question *question, Buf *out);
void answer_diagnosis_offline(Run *run, const Question *question, const Diagnosis *diagnosis,
                              Buf *out);

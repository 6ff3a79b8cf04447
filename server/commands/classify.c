/* precedent classify: by asking a running service, from the database, or offline. */
#include "server/local.h"
#include "server/remote.h"

#include <unistd.h>

static bool answer(Run *run, const Question *question, Buf *out)
{
    Respondent respondent = choose_respondent(run);
    if (respondent == ASK_SERVER)
        return remote_classify(run, question, 0, out);
    if (respondent == ASK_DATABASE)
        return answer_from_database(run, question, out);
    explain_offline(run);
    return answer_offline(run, question, out);
}

ExitStatus command_classify(Run *run)
{
    static const char *standard_input[] = {"-"};
    Question question;
    Buf report = {0};
    ExitStatus status = STATUS_USAGE;
    if (question_read(run, &question)) {
        Strings operands = run->settings.operands;
        if (!operands.count && isatty(STDIN_FILENO))
            say("Paste the traceback, then press Ctrl-D.");
        question.paths = operands.count ? operands : (Strings){standard_input, 1};
        bool is_done = answer(run, &question, &report) && print(buf_str(&report), &run->error);
        status = is_done ? STATUS_DONE : STATUS_FAILED;
    }
    buf_free(&report);
    question_free(&question);
    return status;
}

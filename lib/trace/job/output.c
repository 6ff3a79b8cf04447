#include "trace/job/output.h"

#include "trace/job/last_words.h"
#include "trace/job/runs.h"

OutputForm output_form_of(Str body)
{
    OutputForm form = {
        .progress = progress_form_of(body),
        .letters = runs_letters_of(body),
        .complains = last_words_complain(last_words_of(body)),
    };
    form.gives_up = form.complains && last_words_give_up(last_words_of(body));
    form.has_error_level = form.progress.work && str_contains(body, S("ERROR"));
    return form;
}

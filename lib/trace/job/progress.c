#include "trace/job/progress.h"

#include "base/regex.h"
#include "trace/keywords.h"
#include "trace/scan.h"

#define REACH 240
#define STEPS_PER_EPOCH 1e9 /* more than any has, so that one number orders both */

enum { COUNT = 1, TOTAL };

/* clang-format off */
#define LABEL_END "['\"]?\\s*+[:=#\\[(]?\\s*+"
#define OUT_OF "(?:\\s*+(?:/|of)\\s*+(\\d++))?"

STATIC_REGEX epoch = {"(?i)\\bepoch" LABEL_END "(\\d++(?:\\.\\d++)?)" OUT_OF};

/* A labelled counter; a progress bar; things done of a total; "[epoch, batch] loss". */
STATIC_REGEX step = {
    "(?i)(?|(?:\\b|global_|train_|num_)(?:steps?|iter(?:ation)?|batch|updates?|trial|episode)" LABEL_END "(\\d++)(?![.x]\\d)" OUT_OF
    "|[|\\]] *+(\\d++)/(\\d++) +(?:\\[|\\d+:\\d\\d)"
    "|(?:^\\[? *+|\\b(?:processed|processing|completed|saved|loaded|chunk|shard|sample|file)s? )(\\d++)(?:/(\\d++)|(?= [a-z]+\\b))(?<=[a-z] \\d|\\d\\d|/\\d)"
    "|^\\[\\d++, *+(\\d++)\\])"};

/* Work with no counter: a loss, a server's reply, a checkpoint. */
STATIC_REGEX uncounted = {
    "(?i)loss" LABEL_END "\\d|(?<!health|metrics|ping|ready|live) HTTP/[\\d.]+\" 200"
    "|throughput[^:]{0,12}: *(?!0\\.0 )\\d|\\bsav(?:ed|ing) (?:model )?checkpoint"};

/* Settings are printed in the same shape as counters. */
STATIC_REGEX setting = {"(?i)^\\W*+[\\w.]++['\"]?\\s*+[:=]\\s*+\\d++[,}]*+$|Namespace\\("};

/* Only the program that did the work writes these. */
STATIC_REGEX summary = {
    "^=* ?(?:\\d+ \\w+, )*?(?<!failed, |error, |errors, )\\d+ passed(?!.*(?:failed|error)).* in [\\d.]+s|^OK(?: \\(.*\\))?$"
    "|'train_runtime'|Trainer\\.fit` stopped: |Process \\d+ exits successfully|worker group successfully finished"};

STATIC_REGEX announcement = {
    "(?i)\\b(?:(?:pre-?)?training|fine-?tuning|job|run|evaluation|inference|experiment|script|task|all|everything)"
        "(?: \\w++){0,2}? (?:complete|completed|finished|done|ended)\\b(?! with (?:error|exit code [1-9]))"
    "|\\b(?:completed|finished) (?:successfully|training)|\\bsuccessfully (?:completed|finished)"
    "|^\\W*+(?:all )?(?:done|finished|completed?)\\W*+$|\\btotal (?:\\w++ )?time\\b|^training time\\b"
    "|\\bsav\\w++ (?:the )?final\\b|^results (?:saved|written) to|\\bend of training|Destroy COMPLETE"};

/* Source code that would print it, or words that take it back. */
STATIC_REGEX no_finish = {
    "(?i)\\w\\(f?['\"]|^\\s*(?:#|echo\\b)|\\b(?:not|never|until|when|before|after(?! \\d)|once|if|waiting|fail(?:ed|ure)?|abort(?:ed)?|errors?)\\b"
    "|(?:code|status)[ :=]+[1-9]"};
/* clang-format on */

/* Every match of `epoch`, `step` or `uncounted` holds one of its words below, unless it is a step
 * that has_bare_count finds. Every match of `summary` or `announcement` holds one of the others. */
/* clang-format off */
static const Str PROGRESS_WORDS[] = {
    S_INIT("epoch"),
    S_INIT("loss"), S_INIT("http/"), S_INIT("throughput"), S_INIT(" checkpoint"),
    S_INIT("step"), S_INIT("iter"), S_INIT("batch"), S_INIT("update"), S_INIT("trial"), S_INIT("episode"),
    S_INIT("process"), S_INIT("completed"),
    S_INIT("saved"), S_INIT("loaded"), S_INIT("chunk"), S_INIT("shard"), S_INIT("sample"), S_INIT("file "), S_INIT("files ")};
enum { EPOCH_WORDS = 1, UNCOUNTED_WORDS = 0x1E, STEP_WORDS = ~(EPOCH_WORDS | UNCOUNTED_WORDS) };

static const Str FINISH_WORDS[] = {
    S_INIT(" passed"), S_INIT("train_runtime"), S_INIT(" stopped: "), S_INIT("successfully"), S_INIT("complet"),
    S_INIT("finished"), S_INIT("done"), S_INIT(" ended"), S_INIT("total "), S_INIT("training time"), S_INIT(" final"),
    S_INIT("end of training"), S_INIT("results ")};
/* clang-format on */

static Keywords progress_words = {PROGRESS_WORDS, COUNT_OF(PROGRESS_WORDS), true};
static Keywords finish_words = {FINISH_WORDS, COUNT_OF(FINISH_WORDS), true};

/* A number at the start, or "3/40" anywhere. */
static bool has_bare_count(Str body)
{
    if (is_digit(char_at(str_trim_start(str_skip(body, char_at(body, 0) == '[')), 0)))
        return true;
    for (size_t at; (at = str_find_char(body, '/')) != STR_NOT_FOUND; body = str_skip(body, at + 1))
        if (is_digit(char_at(body, at - 1)) && is_digit(char_at(body, at + 1)))
            return true;
    return false;
}

static double number(Str digits)
{
    double value = 0;
    return str_to_double(digits, &value) ? value : 0;
}

/* The letters before the number say which counter it is. */
static uint64_t series_of(Str body, const Match *match)
{
    Str label =
        str_slice(body, start_in(body, match->groups[0]), start_in(body, match->groups[COUNT]));
    return hash_str(match->groups[TOTAL], hash_str(eat_while(&label, is_alpha), 0)) | 1;
}

static bool has_reached_total(const Match *match)
{
    Str total = match->groups[TOTAL];
    return total.len && number(match->groups[COUNT]) + 1 >= number(total);
}

bool progress_read(Str body, ProgressLine *line)
{
    Match epochs, steps;
    body = str_take(body, REACH);
    uint64_t words = keywords_find(&progress_words, body);
    bool has_epoch = words & EPOCH_WORDS && regex_find(&epoch, body, &epochs);
    bool has_step =
        (words & (uint64_t)STEP_WORDS || has_bare_count(body)) && regex_find(&step, body, &steps);
    *line = (ProgressLine){0};
    if (!has_epoch && !has_step)
        return words & UNCOUNTED_WORDS && regex_find(&uncounted, body, NULL);
    if (regex_find(&setting, body, NULL))
        return false;
    const Match *finest = has_step ? &steps : &epochs;
    line->series = series_of(body, finest);
    line->count = (has_epoch ? STEPS_PER_EPOCH * number(epochs.groups[COUNT]) : 0) +
                  (has_step ? number(steps.groups[COUNT]) : 0);
    line->is_last = has_reached_total(finest) && (!has_epoch || has_reached_total(&epochs));
    return true;
}

Finish finish_read(Str body)
{
    body = str_take(body, REACH);
    if (!str_starts_with(body, S("OK")) && !keywords_find(&finish_words, body))
        return FINISH_NONE;
    if (regex_find(&summary, body, NULL))
        return FINISH_SHOWN;
    return regex_find(&announcement, body, NULL) && !regex_find(&no_finish, body, NULL)
               ? FINISH_ANNOUNCED
               : FINISH_NONE;
}

void progress_add(Progress *progress, ProgressLine line)
{
    if (!line.series) {
        progress->activity++;
        return;
    }
    size_t at = 0;
    while (at + 1 < COUNT_OF(progress->counters) && progress->counters[at].series != line.series)
        at++;
    bool is_known = progress->counters[at].series == line.series;
    double highest = is_known ? progress->counters[at].highest : line.count;
    progress->steps += line.count > highest;
    progress->moves += is_known && line.count > progress->counters[at].last;
    progress->activity += !is_known || line.count > progress->counters[at].last;

    memmove(progress->counters + 1, progress->counters, at * sizeof *progress->counters);
    progress->counters[0].series = line.series;
    progress->counters[0].last = line.count;
    progress->counters[0].highest = MAX(highest, line.count);
}

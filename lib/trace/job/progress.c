#include "trace/job/progress.h"

#include "base/regex.h"
#include "trace/literals.h"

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

/* Work with no counter: a loss or a checkpoint; a server's reply or its rate. */
STATIC_REGEX uncounted = {"(?i)loss" LABEL_END "\\d|\\bsav(?:ed|ing) (?:model )?checkpoint"};
STATIC_REGEX served = {
    "(?i)(?<!health|metrics|ping|ready|live) HTTP/[\\d.]+\" 200|throughput[^:]{0,12}: *(?!0\\.0 )\\d"};

/* Settings are printed in the same shape as counters. */
STATIC_REGEX setting = {"(?i)^\\W*+[\\w.]++['\"]?\\s*+[:=]\\s*+\\d++[,}]*+$|Namespace\\("};

/* Only the program that did the work writes these. */
STATIC_REGEX summary = {
    "^=* ?(?:\\d+ \\w+, )*?(?<!failed, |error, |errors, )\\d+ passed(?!.*(?:failed|error)).* in [\\d.]+s|^OK(?: \\(.*\\))?$"
    "|'train_runtime'|^ *train_runtime +=|Trainer\\.fit` stopped: |Process \\d+ exits successfully|worker group successfully finished"};

STATIC_REGEX announcement = {
    "(?i)\\b(?:(?:pre-?)?training|fine-?tuning|job|run|evaluation|inference|experiment|script|task|all|everything)"
        "(?: \\w++){0,2}? (?:complete|completed|finished|done|ended)\\b(?! with (?:error|exit code [1-9]))"
    "|\\b(?:completed|finished) (?:successfully|training)|\\bsuccessfully (?:completed|finished)"
    "|^\\W*+(?:all )?(?:done|finished|completed?)\\W*+$|\\btotal (?:\\w++ )?time\\b|^training time\\b"
    "|\\bsav\\w++ (?:the )?final\\b|^results (?:saved|written) to|\\bend of training|\\bearly stopping(?: triggered| at |\\W*$)|Destroy COMPLETE"};

/* Source code that would print it, or words that take it back. */
STATIC_REGEX no_finish = {
    "(?i)\\w\\(f?['\"]|^\\s*(?:#|echo\\b)|\\b(?:not|never|until|when|before|after(?! \\d)|once|if|waiting|fail(?:ed|ure)?|abort(?:ed)?|errors?)\\b"
    "|(?:code|status)[ :=]+[1-9]"};
/* clang-format on */

/* Every match of a pattern holds one of its words, unless it is a step that has_bare_count finds,
 * or unittest's "OK". */
enum { FOR_EPOCH = 1, FOR_STEP = 2, FOR_UNCOUNTED = 4, FOR_SERVED = 8, FOR_FINISH = 16 };

/* clang-format off */
#define WORD(text, patterns) {S_INIT(text), true, patterns}
static const Literal WORDS[] = {
    WORD("epoch", FOR_EPOCH),
    WORD("step", FOR_STEP), WORD("iter", FOR_STEP), WORD("batch", FOR_STEP), WORD("update", FOR_STEP),
    WORD("trial", FOR_STEP), WORD("episode", FOR_STEP), WORD("process", FOR_STEP),
    WORD("completed", FOR_STEP), WORD("saved", FOR_STEP), WORD("loaded", FOR_STEP),
    WORD("chunk", FOR_STEP), WORD("shard", FOR_STEP), WORD("sample", FOR_STEP), WORD("file", FOR_STEP),
    WORD("loss", FOR_UNCOUNTED), WORD(" checkpoint", FOR_UNCOUNTED),
    WORD("http/", FOR_SERVED), WORD("throughput", FOR_SERVED),
    WORD(" passed", FOR_FINISH), WORD("train_runtime", FOR_FINISH), WORD(" stopped: ", FOR_FINISH),
    WORD("successfully", FOR_FINISH), WORD("complet", FOR_FINISH), WORD("finished", FOR_FINISH),
    WORD("done", FOR_FINISH), WORD(" ended", FOR_FINISH), WORD("total ", FOR_FINISH),
    WORD("training time", FOR_FINISH), WORD(" final", FOR_FINISH), WORD("end of training", FOR_FINISH),
    WORD("results ", FOR_FINISH), WORD("early stopping", FOR_FINISH),
};
/* clang-format on */

static bool is_punctuation(char c)
{
    return !is_word_char(c);
}

/* The patterns that are worth trying. A step's word is common, and counts only before a number. */
static unsigned patterns_for(Str body)
{
    static LiteralSet words = {WORDS, COUNT_OF(WORDS)};
    unsigned patterns = 0;
    for (LiteralHit hit = {0}; literals_next(&words, body, &hit);) {
        Str rest = str_skip(body, hit.end);
        eat_while(&rest, is_alpha);
        eat_while(&rest, is_punctuation);
        if (WORDS[hit.index].tag != FOR_STEP || is_digit(char_at(rest, 0)))
            patterns |= WORDS[hit.index].tag;
    }
    return patterns;
}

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

static CounterForm counter_in(Str body, const Match *match)
{
    return (CounterForm){span_of(body, match->groups[COUNT]), span_of(body, match->groups[TOTAL])};
}

/* The letters before the number say which counter it is. */
static uint64_t label_of(Str body, const Match *match)
{
    Str label =
        str_slice(body, start_in(body, match->groups[0]), start_in(body, match->groups[COUNT]));
    return hash_str(eat_while(&label, is_alpha), 0);
}

static void find_work(ProgressForm *form, Str body, unsigned patterns)
{
    Match epochs, steps;
    bool has_epoch = patterns & FOR_EPOCH && regex_find(&epoch, body, &epochs);
    bool has_step =
        (patterns & FOR_STEP || has_bare_count(body)) && regex_find(&step, body, &steps);
    if (!has_epoch && !has_step) {
        form->work = patterns & FOR_UNCOUNTED && regex_find(&uncounted, body, NULL) ? WORK_UNCOUNTED
                     : patterns & FOR_SERVED                                        ? WORK_IF_SERVED
                                                                                    : WORK_NONE;
    } else if (!regex_find(&setting, body, NULL)) {
        form->work = WORK_COUNTED;
        form->label = label_of(body, has_step ? &steps : &epochs);
        form->epoch = has_epoch ? counter_in(body, &epochs) : (CounterForm){0};
        form->step = has_step ? counter_in(body, &steps) : (CounterForm){0};
    }
}

static Finish finish_of(Str body)
{
    if (regex_find(&summary, body, NULL))
        return FINISH_SHOWN;
    return regex_find(&announcement, body, NULL) && !regex_find(&no_finish, body, NULL)
               ? FINISH_ANNOUNCED
               : FINISH_NONE;
}

ProgressForm progress_form_of(Str body)
{
    ProgressForm form = {0};
    body = str_take(body, REACH);
    unsigned patterns = patterns_for(body);
    find_work(&form, body, patterns);
    /* Other digits than 0 can only take a finish back. */
    form.may_finish = (patterns & FOR_FINISH || str_starts_with(body, S("OK"))) && finish_of(body);
    return form;
}

/* 0 if there is none. */
static double number_at(Str body, Span span)
{
    Str digits = span_text(body, span);
    int64_t whole = 0;
    double value = 0;
    if (!digits.len || str_to_int(digits, &whole))
        return (double)whole;
    return str_to_double(digits, &value) ? value : 0;
}

static bool has_reached_total(Str body, CounterForm counter)
{
    return counter.total.end &&
           number_at(body, counter.count) + 1 >= number_at(body, counter.total);
}

bool progress_read(const ProgressForm *form, Str body, ProgressLine *line)
{
    *line = (ProgressLine){0};
    if (form->work == WORK_IF_SERVED)
        return regex_find(&served, str_take(body, REACH), NULL);
    if (form->work != WORK_COUNTED)
        return form->work == WORK_UNCOUNTED;
    CounterForm finest = form->step.count.end ? form->step : form->epoch;
    line->series = hash_str(span_text(body, finest.total), form->label) | 1;
    line->count =
        STEPS_PER_EPOCH * number_at(body, form->epoch.count) + number_at(body, form->step.count);
    line->is_last = has_reached_total(body, finest) &&
                    (!form->epoch.count.end || has_reached_total(body, form->epoch));
    return true;
}

Finish finish_read(const ProgressForm *form, Str body)
{
    return form->may_finish ? finish_of(str_take(body, REACH)) : FINISH_NONE;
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

/* An excerpt is one unbroken run of passages, since sentences picked from here and there no longer
 * make sense together. Each passage has a worth, length beyond the usual has a price, and the run
 * with the best balance wins. */
#include "thread/solution/excerpt.h"

#include "base/regex.h"
#include "base/utf8.h"
#include "thread/solution/cues.h"
#include "thread/solution/passages.h"

#include <limits.h>

#define WHOLE_ANSWER_BYTES 500 /* an answer this short is given whole */
#define FREE_BYTES 380
#define BYTES_PER_POINT 22
#define PASSAGE_MAX_BYTES 720 /* leaves room for the sentence that introduces it */
#define ABRIDGED_BYTES 400
#define ADDRESS_COST_BYTES 60
#define ADDRESSES_MAX_BYTES (4 * KIB)
#define ELLIPSIS "…"

/* Bounds on the search for code that the question already had. */
#define QUESTION_MAX_BYTES (16 * KIB)
#define CODE_MAX_LINES 200

#define POINTS_FOR_SENTENCE 1
#define POINTS_FOR_OPENING 6 /* answers tend to start with their point */
#define POINTS_FOR_CODE 6
#define POINTS_FOR_ADVISED_CODE 5
#define POINTS_FOR_LOOSE_END (-8)
#define ASIDE_DISCOUNT 3
#define PASSAGES_PER_POINT_OF_DELAY 2

static const CuePoints in_a_sentence[] = {
    {CUE_ADVISES | CUE_OWN_FIX, 4},
    {CUE_PRESCRIBES | CUE_EXPLAINED, 5},
    {CUE_ASKS, -2},
};

static bool is_new_line(Str line, Str question)
{
    return str_trim(line).len && !str_contains(question, str_trim(line));
}

/* Code too long to show is cut between lines, to the stretch where most of them are new. */
static Str abridged_code(Str code, Str question)
{
    STATIC_REGEX preamble = {"^\\s*(?:import|from) "};
    Str lines[CODE_MAX_LINES], best = utf8_truncate(code, ABRIDGED_BYTES), rest = code;
    size_t news_before[CODE_MAX_LINES + 1] = {0}, best_rank = 0;
    for (size_t first = 0, last = 0; rest.len && last < CODE_MAX_LINES; last++) {
        Str line = lines[last] = str_cut(&rest, '\n');
        news_before[last + 1] =
            news_before[last] + (is_new_line(line, question) && !regex_find(&preamble, line, NULL));
        while (first <= last && line.ptr + line.len - lines[first].ptr > ABRIDGED_BYTES)
            first++;
        size_t rank = 1 + news_before[last + 1] - news_before[first];
        if (first <= last && rank > best_rank) {
            best = (Str){lines[first].ptr, (size_t)(line.ptr + line.len - lines[first].ptr)};
            best_rank = rank;
        }
    }
    return best;
}

static Str abridged_sentence(Str sentence)
{
    Str start = utf8_truncate(sentence, ABRIDGED_BYTES);
    return str_take(start, str_find_last_char(start, ' '));
}

static void abridge(Passage *passage, Str question)
{
    Str whole = passage->text;
    Str part = passage->is_code ? abridged_code(whole, question) : abridged_sentence(whole);
    passage->text = part;
    passage->is_cut_before = part.ptr > whole.ptr;
    passage->is_cut_after = part.ptr + part.len < whole.ptr + whole.len;
}

/* Code is worth most right after advice, and nothing if it is output or the asker's own. */
static int worth_of_code(Str code, int worth_before, Str question)
{
    STATIC_REGEX output = {
        "^\\s*(?:Traceback|tensor\\(|torch\\.Size|\\w+Error\\b|\\[|Epoch|-----)"};
    if (regex_find(&output, code, NULL) || !is_new_line(code, question))
        return 0;
    return POINTS_FOR_CODE + (worth_before > POINTS_FOR_SENTENCE) * POINTS_FOR_ADVISED_CODE;
}

/* After "alternatively" or "by the way", what follows is second best. */
static const int *worths_of(Arena *arena, const PassageList *list, Str question)
{
    Cues wanted = CUES_IN(in_a_sentence) | CUE_DIGRESSES;
    int *worths = ARENA_NEW(arena, int, list->count);
    bool is_aside = false;
    for (size_t i = 0; i < list->count; i++) {
        const Passage *passage = &list->items[i];
        if (passage->is_code) {
            worths[i] = worth_of_code(passage->text, i ? worths[i - 1] : 0, question);
        } else if (!passage->is_quoted) {
            Cues cues = cues_of_sentence(passage->text, wanted);
            worths[i] = POINTS_FOR_SENTENCE + POINTS(cues, in_a_sentence);
            is_aside = !(cues & CUE_PRESCRIBES) && (is_aside || (i && cues & CUE_DIGRESSES));
        }
        if (is_aside)
            worths[i] /= ASIDE_DISCOUNT;
    }
    return worths;
}

/* Does the passage lead into the next, as "Change this:" and "to" do? */
static bool leads_on(const Passage *passage)
{
    Str text = passage->text;
    if (passage->is_code)
        return !passage[1].is_code && !passage[1].is_quoted && is_lower(passage[1].text.ptr[0]) &&
               passage[1].text.len < sizeof "should be changed to:";
    char last = text.ptr[text.len - 1];
    return last == ':' || last == ',' ||
           ((passage[1].is_code || is_lower(passage[1].text.ptr[0])) && is_alnum(last));
}

/* With room for what is added when it is shown. An address is not read, so it costs little. */
static size_t length_of(const Passage *passage)
{
    if (is_address(passage->block))
        return MIN(passage->text.len, ADDRESS_COST_BYTES);
    return passage->text.len +
           (passage->is_cut_before + passage->is_cut_after) * strlen(" " ELLIPSIS);
}

typedef struct {
    size_t first, end;
} Run;

static Run best_run(const PassageList *list, const int *worths)
{
    const Passage *passages = list->items;
    Run best = {0, 1};
    int best_points = INT_MIN;
    for (size_t first = 0; first < list->count; first++) {
        int points = first ? -(int)first / PASSAGES_PER_POINT_OF_DELAY : POINTS_FOR_OPENING;
        if (first && (passages[first].is_code || leads_on(&passages[first - 1])))
            points += POINTS_FOR_LOOSE_END;
        size_t bytes = 0;
        for (size_t last = first; last < list->count; last++) {
            bytes += length_of(&passages[last]) + (last > first ? passages[last].gap.len : 0);
            if (bytes > EXCERPT_MAX_BYTES)
                break;
            points += worths[last];
            bool is_loose = last + 1 < list->count && leads_on(&passages[last]);
            int balance = points + is_loose * POINTS_FOR_LOOSE_END -
                          (int)(bytes - MIN(bytes, FREE_BYTES)) / BYTES_PER_POINT;
            if (balance > best_points) {
                best = (Run){first, last + 1};
                best_points = balance;
            }
        }
    }
    return best;
}

static Run choose_run(Arena *arena, PassageList *list, Str question)
{
    size_t bytes = 0;
    vec_each(passage, list)
        bytes += passage->gap.len + length_of(passage);
    if (bytes <= WHOLE_ANSWER_BYTES)
        return (Run){0, list->count};

    const int *worths = worths_of(arena, list, question);
    vec_each(passage, list)
        if (passage->text.len > PASSAGE_MAX_BYTES && !is_address(passage->block))
            abridge(passage, question);
    return best_run(list, worths);
}

static void add_passage(RichTextWriter *writer, const Passage *passage)
{
    Str gap = passage->gap;
    if (passage->is_cut_before) {
        rich_text_add(writer, gap, passage->block, str_take(passage->text, 0), passage->is_code);
        rich_text_append(writer, S(ELLIPSIS));
        gap = S("\n");
    }
    rich_text_add(writer, gap, passage->block, passage->text, passage->is_code);
    if (passage->is_cut_after)
        rich_text_append(writer, passage->is_code ? S("\n" ELLIPSIS) : S(" " ELLIPSIS));
}

/* An answer that is all courtesy is shown by its first block. */
static void add_opening(RichTextWriter *writer, const PostText *answer)
{
    for (size_t i = 0; i < answer->block_count && !writer->marks.count; i++) {
        const Block *block = &answer->blocks[i];
        if (block->kind == BLOCK_PROSE || block->kind == BLOCK_QUOTATION)
            rich_text_add(writer, S(""), block, utf8_truncate(block->text, WHOLE_ANSWER_BYTES),
                          false);
    }
}

RichText excerpt_of(Arena *arena, const PostText *answer, Str question)
{
    RichTextWriter writer = {.address_room = ADDRESSES_MAX_BYTES};
    PassageList list = passages_of(answer);
    if (!list.count)
        add_opening(&writer, answer);
    Run run = choose_run(arena, &list, str_take(question, QUESTION_MAX_BYTES));
    for (size_t i = run.first; i < run.end; i++)
        add_passage(&writer, &list.items[i]);
    vec_free(&list);
    return rich_text_finish(&writer, arena);
}

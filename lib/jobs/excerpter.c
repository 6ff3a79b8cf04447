/* A passage is an error's lines with a few on each side. When they take too much room, those that
 * repeat others but for their numbers go first: of 8,192 ranks that timed out, a few are enough,
 * and the one that failed in another way must stay. */
#include "jobs/excerpter.h"

#include "base/utf8.h"
#include "base/vec.h"

#define CONTEXT_LINES 5
#define HELD_LINE_BYTES \
    (4 * KIB) /* more than is stored, so that a secret at the cut is seen whole */
#define PASSAGE_BYTES (16 * KIB)
#define HELD_BYTES MIB

typedef struct {
    uint64_t number;
    uint32_t len;
    bool is_in_error;
} HeldLine;

typedef struct {
    Buf text; /* the file's name, and then the lines */
    size_t name_len;
    uint64_t file, order; /* both count as the text arrives */
    VEC(HeldLine) lines;
    uint64_t shape; /* a hash of its error's letters */
    size_t expendability;
} HeldPassage;

struct Excerpter {
    Buf file_name;
    uint64_t file, last_number;
    struct {
        Buf text;
        uint64_t number;
    } recent[CONTEXT_LINES]; /* a ring of the lines since the last passage */
    size_t recent_count;
    size_t lines_to_follow; /* in the last passage */
    VEC(HeldPassage) passages;
    uint64_t passages_begun;
    size_t bytes;
};

Excerpter *excerpter_new(void)
{
    return xcalloc(1, sizeof(Excerpter));
}

static void passage_free(HeldPassage *passage)
{
    buf_free(&passage->text);
    vec_free(&passage->lines);
}

void excerpter_free(Excerpter *excerpter)
{
    if (!excerpter)
        return;
    vec_each(passage, &excerpter->passages)
        passage_free(passage);
    vec_free(&excerpter->passages);
    for (size_t i = 0; i < CONTEXT_LINES; i++)
        buf_free(&excerpter->recent[i].text);
    buf_free(&excerpter->file_name);
    free(excerpter);
}

static Str name_of(const HeldPassage *passage)
{
    return str_take(buf_str(&passage->text), passage->name_len);
}

static size_t size_of(const HeldPassage *passage)
{
    return sizeof *passage + passage->text.len + passage->lines.count * sizeof(HeldLine);
}

/* Thinning. */

static uint64_t shape_of(const HeldPassage *passage)
{
    uint64_t shape = 1;
    const char *text = passage->text.data + passage->name_len;
    vec_each(line, &passage->lines) {
        for (size_t i = 0; line->is_in_error && i < line->len; i++)
            shape = is_alpha(text[i]) ? shape * 31 + (uint64_t)text[i] : shape;
        text += line->len;
    }
    return shape;
}

static int by_order(const void *left, const void *right)
{
    const HeldPassage *a = left, *b = right;
    return ORDER(a->order, b->order);
}

/* The verdict quotes an error from the file whose name comes first. */
static int by_shape(const void *left, const void *right)
{
    const HeldPassage *a = left, *b = right;
    int order =
        a->shape != b->shape ? ORDER(a->shape, b->shape) : str_compare(name_of(a), name_of(b));
    return order ? order : by_order(a, b);
}

static int by_expendability(const void *left, const void *right)
{
    const HeldPassage *a = left, *b = right;
    return ORDER(a->expendability, b->expendability);
}

static size_t from_nearer_end(size_t at, size_t count)
{
    return MIN(at, count - 1 - at);
}

/* The first and the last of each shape matter most; and among those, the first and the last. */
static void thin(Excerpter *excerpter)
{
    HeldPassage *passages = excerpter->passages.items;
    size_t count = excerpter->passages.count;
    for (size_t i = 0; i < count; i++) {
        passages[i].shape = passages[i].shape ? passages[i].shape : shape_of(&passages[i]);
        passages[i].expendability = from_nearer_end(i, count);
    }
    SORT(passages, count, by_shape);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && passages[end].shape == passages[first].shape)
            end++;
        for (size_t i = first; i < end; i++)
            passages[i].expendability += count * from_nearer_end(i - first, end - first);
    }
    SORT(passages, count, by_expendability);
    while (excerpter->bytes > HELD_BYTES / 2) {
        excerpter->bytes -= size_of(&passages[--count]);
        passage_free(&passages[count]);
    }
    excerpter->passages.count = count;
    SORT(passages, count, by_order);
}

/* Collecting. */

static HeldPassage *last_passage(Excerpter *excerpter)
{
    return &excerpter->passages.items[excerpter->passages.count - 1];
}

static void begin_passage(Excerpter *excerpter)
{
    if (excerpter->bytes > HELD_BYTES)
        thin(excerpter);
    HeldPassage passage = {.name_len = excerpter->file_name.len,
                           .file = excerpter->file,
                           .order = excerpter->passages_begun++};
    buf_add(&passage.text, buf_str(&excerpter->file_name));
    excerpter->bytes += size_of(&passage);
    vec_push(&excerpter->passages, passage);
}

static void hold_line(Excerpter *excerpter, uint64_t number, Str text, bool is_in_error)
{
    if (size_of(last_passage(excerpter)) > PASSAGE_BYTES)
        begin_passage(excerpter);
    HeldPassage *passage = last_passage(excerpter);
    buf_add(&passage->text, text);
    vec_push(&passage->lines, (HeldLine){number, (uint32_t)text.len, is_in_error});
    excerpter->bytes += text.len + sizeof(HeldLine);
}

static void hold_recent_lines(Excerpter *excerpter)
{
    size_t end = excerpter->recent_count;
    for (size_t i = end - MIN(end, CONTEXT_LINES); i < end; i++)
        hold_line(excerpter, excerpter->recent[i % CONTEXT_LINES].number,
                  buf_str(&excerpter->recent[i % CONTEXT_LINES].text), false);
    excerpter->recent_count = 0;
}

static void begin_file(Excerpter *excerpter, Str name)
{
    buf_cut(&excerpter->file_name, 0);
    buf_add(&excerpter->file_name, name);
    excerpter->file++;
    excerpter->recent_count = excerpter->lines_to_follow = 0;
}

void excerpter_add_line(Excerpter *excerpter, Str file, uint64_t number, Str text, bool is_in_error)
{
    if (number < excerpter->last_number || !str_equal(file, buf_str(&excerpter->file_name)))
        begin_file(excerpter, file);
    excerpter->last_number = number;
    text = text.len > HELD_LINE_BYTES ? utf8_truncate(text, HELD_LINE_BYTES) : text;

    if (is_in_error && !excerpter->lines_to_follow) {
        begin_passage(excerpter);
        hold_recent_lines(excerpter);
    }
    if (is_in_error || excerpter->lines_to_follow) {
        hold_line(excerpter, number, text, is_in_error);
        excerpter->lines_to_follow = is_in_error ? CONTEXT_LINES : excerpter->lines_to_follow - 1;
        return;
    }
    size_t slot = excerpter->recent_count++ % CONTEXT_LINES;
    excerpter->recent[slot].number = number;
    buf_cut(&excerpter->recent[slot].text, 0);
    buf_add(&excerpter->recent[slot].text, text);
}

JobExcerpt excerpter_finish(Excerpter *excerpter, Arena *arena, Str host)
{
    size_t line_count = 0;
    vec_each(passage, &excerpter->passages)
        line_count += passage->lines.count;
    ExcerptLine *next = ARENA_NEW(arena, ExcerptLine, line_count);
    JobExcerpt excerpt = {ARENA_NEW(arena, ExcerptFile, excerpter->passages.count)};
    vec_each(passage, &excerpter->passages) {
        if (passage == excerpter->passages.items || passage->file != passage[-1].file)
            excerpt.files[excerpt.file_count++] = (ExcerptFile){name_of(passage), host, next};
        excerpt.files[excerpt.file_count - 1].line_count += passage->lines.count;
        Str rest = str_skip(buf_str(&passage->text), passage->name_len);
        vec_each(line, &passage->lines) {
            *next++ = (ExcerptLine){line->number, str_take(rest, line->len), line->is_in_error};
            rest = str_skip(rest, line->len);
        }
    }
    return excerpt;
}

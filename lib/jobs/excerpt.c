#include "jobs/excerpt.h"

#include "base/emit.h"
#include "base/secrets.h"
#include "base/utf8.h"
#include "base/vec.h"

/* What JSON adds to each, so that very short lines cannot make a large record. */
#define LINE_OVERHEAD 48
#define FILE_OVERHEAD 40

/* A line's distance is how many lines away its error is, plus these. */
#define NEAR_LINES ((uint64_t)200)
#define NOT_THE_CAUSE NEAR_LINES
#define SURVIVED (2 * NEAR_LINES)
#define MAYBE_ANOTHER_FILE (4 * NEAR_LINES)
#define NEAR_NO_ERROR (8 * NEAR_LINES)

#define TELLING_BYTES 24 /* of a message, to know it again in a line */

typedef struct {
    uint64_t distance;
    size_t file, line;
} Candidate;

static int by_distance(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    if (a->distance != b->distance)
        return ORDER(a->distance, b->distance);
    return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->line, b->line);
}

static int by_name_then_host(const void *left, const void *right)
{
    const ExcerptFile *a = left, *b = right;
    int order = str_compare(a->name, b->name);
    return order ? order : str_compare(a->host, b->host);
}

/* The file has the error's name, but so may a file of each other node. */
static bool surely_holds(const ExcerptFile *file, const LoggedError *error)
{
    if (file->host.len && error->process.host.len && !str_equal(file->host, error->process.host))
        return false;
    Str message = error->message, start = str_take(str_cut(&message, '\n'), TELLING_BYTES);
    for (size_t i = 0; i < file->line_count; i++)
        if (file->lines[i].number == error->input_line && str_contains(file->lines[i].text, start))
            return true;
    return false;
}

static void measure_from(const ExcerptFile *file, const LoggedError *error, bool is_cause,
                         Candidate *candidates)
{
    uint64_t least = (is_cause ? 0 : NOT_THE_CAUSE) + (error->role == ROLE_WARNING ? SURVIVED : 0) +
                     (surely_holds(file, error) ? 0 : MAYBE_ANOTHER_FILE);
    for (size_t i = 0; i < file->line_count; i++) {
        uint64_t number = file->lines[i].number;
        uint64_t away = MAX(number, error->input_line) - MIN(number, error->input_line);
        if (away < NEAR_LINES)
            candidates[i].distance = MIN(candidates[i].distance, least + away);
    }
}

static Candidate *measure(const JobExcerpt *excerpt, const Diagnosis *diagnosis, size_t *count)
{
    VEC(Candidate) candidates = {0};
    for (size_t f = 0; f < excerpt->file_count; f++) {
        const ExcerptFile *file = &excerpt->files[f];
        size_t first = candidates.count;
        for (size_t i = 0; i < file->line_count; i++) /* a file's end says the most */
            vec_push(&candidates, (Candidate){NEAR_NO_ERROR + file->line_count - i, f, i});
        for (size_t e = 0; file->line_count && e < diagnosis->error_count; e++) {
            const LoggedError *error = &diagnosis->errors[e];
            if (error->input_line && str_equal(error->input_file, file->name))
                measure_from(file, error, error == diagnosis->cause, candidates.items + first);
        }
    }
    *count = candidates.count;
    return candidates.items;
}

/* Those whose number is 0. */
static void drop_marked_lines(JobExcerpt *excerpt)
{
    size_t files = 0;
    for (size_t f = 0; f < excerpt->file_count; f++) {
        ExcerptFile file = excerpt->files[f];
        size_t lines = 0;
        for (size_t i = 0; i < file.line_count; i++)
            if (file.lines[i].number)
                file.lines[lines++] = file.lines[i];
        file.line_count = lines;
        if (lines)
            excerpt->files[files++] = file;
    }
    excerpt->file_count = files;
}

void excerpt_trim(JobExcerpt *excerpt, const Diagnosis *diagnosis)
{
    SORT(excerpt->files, excerpt->file_count, by_name_then_host);
    size_t count, bytes = 0;
    Candidate *candidates = measure(excerpt, diagnosis, &count);
    bool *is_counted = xcalloc(excerpt->file_count + 1, sizeof *is_counted);
    SORT(candidates, count, by_distance);
    for (size_t i = 0; i < count; i++) {
        ExcerptFile *file = &excerpt->files[candidates[i].file];
        ExcerptLine *line = &file->lines[candidates[i].line];
        bytes += LINE_OVERHEAD + MIN(line->text.len, EXCERPT_LINE_BYTES);
        bytes +=
            is_counted[candidates[i].file] ? 0 : FILE_OVERHEAD + file->name.len + file->host.len;
        is_counted[candidates[i].file] = true;
        if (bytes > EXCERPT_BYTES)
            line->number = 0;
    }
    drop_marked_lines(excerpt);
    free(is_counted);
    free(candidates);
}

/* As one text, because a private key takes many lines. */
static void mask_file(Arena *arena, ExcerptFile *file)
{
    Buf joined = {0};
    for (size_t i = 0; i < file->line_count; i++) {
        buf_add(&joined, file->lines[i].text);
        buf_add_char(&joined, '\n');
    }
    Str rest = mask_secrets(arena, buf_finish(&joined, arena));
    for (size_t i = 0; i < file->line_count; i++)
        file->lines[i].text = utf8_truncate(str_cut(&rest, '\n'), EXCERPT_LINE_BYTES);
    file->name = mask_secrets(arena, file->name);
    file->host = mask_secrets(arena, file->host);
}

void excerpt_mask(Arena *arena, JobExcerpt *excerpt)
{
    for (size_t i = 0; i < excerpt->file_count; i++)
        mask_file(arena, &excerpt->files[i]);
}

static ExcerptFile copy_file(Arena *arena, const ExcerptFile *file)
{
    ExcerptLine *lines = arena_copy(arena, file->lines, file->line_count * sizeof *lines);
    for (size_t i = 0; i < file->line_count; i++)
        lines[i].text = arena_str(arena, lines[i].text);
    return (ExcerptFile){arena_str(arena, file->name), arena_str(arena, file->host), lines,
                         file->line_count};
}

JobExcerpt excerpt_join(Arena *arena, const JobExcerpt *parts, size_t count)
{
    size_t file_count = 0;
    for (size_t i = 0; i < count; i++)
        file_count += parts[i].file_count;
    JobExcerpt whole = {ARENA_NEW(arena, ExcerptFile, file_count)};
    for (size_t i = 0; i < count; i++)
        for (size_t f = 0; f < parts[i].file_count; f++)
            whole.files[whole.file_count++] = copy_file(arena, &parts[i].files[f]);
    return whole;
}

void emit_excerpt(Buf *out, const char *key, JobExcerpt excerpt)
{
    emit_list(out, key);
    for (size_t f = 0; f < excerpt.file_count; f++) {
        const ExcerptFile *file = &excerpt.files[f];
        emit_object(out, NULL);
        emit_text_or_null(out, "file", file->name);
        emit_text_or_null(out, "host", file->host);
        emit_list(out, "lines");
        for (size_t i = 0; i < file->line_count; i++) {
            emit_object(out, NULL);
            emit_count(out, "number", file->lines[i].number);
            emit_text(out, "text", file->lines[i].text);
            emit_bool(out, "in_error", file->lines[i].is_in_error);
            emit_end_object(out);
        }
        emit_end_list(out);
        emit_end_object(out);
    }
    emit_end_list(out);
}

static ExcerptFile file_from_json(Arena *arena, const json_t *json)
{
    const json_t *lines = json_object_get(json, "lines");
    ExcerptFile file = {
        arena_str(arena, json_str_at(json, "file")), arena_str(arena, json_str_at(json, "host")),
        ARENA_NEW(arena, ExcerptLine, json_array_size(lines)), json_array_size(lines)};
    for (size_t i = 0; i < file.line_count; i++) {
        const json_t *line = json_array_get(lines, i);
        file.lines[i] = (ExcerptLine){(uint64_t)json_int_at(line, "number"),
                                      arena_str(arena, json_str_at(line, "text")),
                                      json_true_at(line, "in_error")};
    }
    return file;
}

JobExcerpt excerpt_from_json(Arena *arena, const json_t *json)
{
    JobExcerpt excerpt = {ARENA_NEW(arena, ExcerptFile, json_array_size(json)),
                          json_array_size(json)};
    for (size_t i = 0; i < excerpt.file_count; i++)
        excerpt.files[i] = file_from_json(arena, json_array_get(json, i));
    return excerpt;
}

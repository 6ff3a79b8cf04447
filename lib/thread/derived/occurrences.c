/* Finds the errors that a thread reports. People paste them in code blocks, quotations and prose,
 * mention them in a sentence, add them in a later post, or give them only as the title. */
#include "thread/derived/occurrences.h"
#include "base/regex.h"
#include "base/utf8.h"
#include "thread/derived/blocks.h"
#include "thread/derived/thread.h"
#include "trace/analyser.h"
#include "trace/phrase.h"

#define MAX_OCCURRENCES 16
#define MAX_FOLLOW_UPS 8

/* Bounds on the search through a post that the analyser found nothing in. */
#define PHRASE_MIN_BYTES 12
#define PHRASE_MAX_BYTES 600
#define MAX_PHRASES 24

typedef struct {
    Occurrence *items;
    size_t count;
} Occurrences;

static void add(Occurrences *found, const LoggedError *error, int32_t post_number)
{
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].error->fingerprint == error->fingerprint)
            return;
    if (found->count < MAX_OCCURRENCES)
        found->items[found->count++] = (Occurrence){error, post_number};
}

static bool is_recognised(const LoggedError *error)
{
    return error->confidence == CONFIDENCE_HIGH && kind_says_something(error->kind);
}

static const LoggedError *recognise(Arena *arena, Str text)
{
    if (text.len < PHRASE_MIN_BYTES)
        return NULL;
    const LoggedError *error = diagnose_phrase(arena, text);
    return error && is_recognised(error) ? error : NULL;
}

/* Narrows a paragraph that mentions an error to the error's own words: to what it puts in quotes,
 * or else to the sentence, or what follows a colon. */
static const LoggedError *narrow(Arena *arena, Str paragraph, const LoggedError *whole)
{
    STATIC_REGEX parts[] = {
        {"(?:[\"`]|\xE2\x80\x9C)(.+?)(?:[\"`]|\xE2\x80\x9D)"},
        {"(?:error|message|get|got|saying|says) ?: (.+)"},
        {"(.+?)(?:[.?!] +(?=[A-Z])|$)"},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Match match;
        for (Str rest = paragraph; regex_find(&parts[i], rest, &match);) {
            const LoggedError *error = recognise(arena, match.groups[1]);
            if (error && error->kind == whole->kind)
                return error;
            rest = str_skip(rest, (size_t)(match.groups[0].ptr - rest.ptr) + match.groups[0].len);
        }
    }
    return whole;
}

/* A line that holds a known error's own words, with no type or traceback to announce them. */
static const LoggedError *find_quoted_error(Arena *arena, const PostText *post)
{
    size_t tried = 0;
    for (size_t i = 0; i < post->block_count; i++) {
        const Block *block = &post->blocks[i];
        bool is_short_code = block->kind == BLOCK_CODE && block->text.len <= PHRASE_MAX_BYTES;
        if (!is_authors_own(block) || (block->kind == BLOCK_CODE && !is_short_code))
            continue;
        for (Str rest = block->text; rest.len && tried < MAX_PHRASES;) {
            Str line = utf8_truncate(str_trim(str_cut(&rest, '\n')), PHRASE_MAX_BYTES);
            tried += line.len >= PHRASE_MIN_BYTES;
            const LoggedError *error = recognise(arena, line);
            if (error)
                return block->kind == BLOCK_PROSE ? narrow(arena, line, error) : error;
        }
    }
    return NULL;
}

/* The analyser reads a paragraph that quotes an error as it would a line of a log. */
static bool is_in_askers_words(const LoggedError *error)
{
    STATIC_REGEX first_person = {"\\b(?:I|[Mm]y)[ ']"};
    return !error->type.len && regex_find(&first_person, error->message, NULL);
}

static void add_post(Arena *arena, Occurrences *found, const PostText *post)
{
    const Diagnosis *diagnosis = diagnose_post(arena, post);
    const LoggedError *cause = diagnosis->cause;
    if (!cause)
        cause = find_quoted_error(arena, post);
    else if (is_in_askers_words(cause))
        cause = narrow(arena, cause->message, cause);
    if (cause)
        add(found, cause, post->post->number);
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        if (error != diagnosis->cause && error->role != ROLE_WARNING)
            add(found, error, post->post->number);
    }
}

static void make_main(Occurrences *found, size_t which)
{
    Occurrence chosen = found->items[which];
    memmove(found->items + 1, found->items, which * sizeof chosen);
    found->items[0] = chosen;
}

/* A title mostly restates an error of the question, and so tells which of them the asker means,
 * unless it is a symptom of the first. It also stands in for one that was pasted beyond
 * recognition. */
static void add_title(Occurrences *found, const LoggedError *title)
{
    bool is_telling = is_recognised(title) && !title->kind->is_symptom;
    for (size_t i = 0; i < found->count; i++) {
        if (found->items[i].error->kind == title->kind) {
            if (is_telling)
                make_main(found, i);
            return;
        }
    }
    size_t before = found->count;
    add(found, title, 0);
    if (is_telling && found->count > before && !kind_says_something(found->items[0].error->kind))
        make_main(found, before);
}

const Occurrence *thread_occurrences(Arena *arena, const Topic *topic, const PostText *texts,
                                     size_t *count)
{
    Occurrences found = {.items = ARENA_NEW(arena, Occurrence, MAX_OCCURRENCES)};
    if (topic->post_count)
        add_post(arena, &found, &texts[0]);

    const LoggedError *title = diagnose_phrase(arena, topic->title);
    if (title && (title->type.len || is_recognised(title)))
        add_title(&found, title);

    for (size_t i = 1, read = 0; i < topic->post_count && read < MAX_FOLLOW_UPS; i++) {
        if (texts[i].is_by_asker) {
            add_post(arena, &found, &texts[i]);
            read++;
        }
    }
    *count = found.count;
    return found.items;
}

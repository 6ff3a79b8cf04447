#include "search/rank/query.h"

#include "base/utf8.h"

#define MINOR_EMPHASIS 0.3F
#define AFTER_HEADLINE_EMPHASIS 0.1F
#define CODE_TERM_FRAMES 3
#define CODE_TERM_MAX_BYTES 120
#define MOST_WORDS 8
#define MOST_CODE_TERMS 6

static Query *query_new(Arena *arena, const Snapshot *snapshot, const Signature *cause)
{
    for (size_t i = 0; i < cause->word_count; i++) {
        view_prefetch(&snapshot->signatures, cause->words[i]);
        view_prefetch(&snapshot->threads, cause->words[i]);
    }
    Query *query = ARENA_NEW(arena, Query, 1);
    probe_init(&query->cause, &snapshot->signatures, cause);
    for (size_t i = 0; i < cause->word_count; i++) {
        float emphasis = (cause->minor >> i & 1 ? MINOR_EMPHASIS : 1) *
                         (cause->headline >> i & 1 ? 1 : AFTER_HEADLINE_EMPHASIS);
        word_query_add(&query->words, &snapshot->threads, cause->words[i], emphasis);
    }
    word_query_keep(&query->words, MOST_WORDS);
    return query;
}

/* "timm" in ".../site-packages/timm/models/resnet.py". */
static Str package_of(Str file)
{
    size_t at = str_find(file, S("-packages"));
    if (at == STR_NOT_FOUND)
        return (Str){0};
    Str rest = str_skip(file, at + strlen("-packages/"));
    size_t len = 0;
    while (len < rest.len && (is_alnum(rest.ptr[len]) || rest.ptr[len] == '_'))
        len++;
    return str_take(rest, len);
}

static void read_code_term(Words *words, Str text)
{
    words_read(words, utf8_truncate(text, CODE_TERM_MAX_BYTES));
}

static void read_library_frame(Words *words, const Frame *frame)
{
    read_code_term(words, frame->function);
    read_code_term(words, package_of(frame->file));
}

/* Where the error was raised, and where the user's code entered the library. The frames between are
 * plumbing, and the names of the user's own files and functions mean nothing to a stranger. */
static void read_frames(Words *words, const LoggedError *error)
{
    size_t read = 0;
    for (size_t i = error->frame_count; i-- > 0 && !error->frames[i].is_users;)
        if (read++ < CODE_TERM_FRAMES || !i || error->frames[i - 1].is_users)
            read_library_frame(words, &error->frames[i]);
    if (error->raised_at && !error->raised_at->is_users)
        read_code_term(words, error->raised_at->statement);
    if (error->users_frame)
        read_code_term(words, error->users_frame->statement);
}

/* Frees `words`. A code term that no thread has says nothing about any of them. */
static void take_code_terms(Query *query, const View *threads, Words *words)
{
    vec_each(word, words)
        view_prefetch(threads, word->key);
    vec_each(word, words)
        if ((word->form == WORD_PLAIN || word->form == WORD_IDENTIFIER) &&
            view_count(threads, word->key))
            word_query_add(&query->code_terms, threads, word->key, 1);
    word_query_keep(&query->code_terms, MOST_CODE_TERMS);
    vec_free(words);
}

/* A wrapper adds nothing to a cause that speaks for itself. */
static bool is_companion(const LoggedError *error, const LoggedError *cause)
{
    return error->role != ROLE_WARNING && error->fingerprint != cause->fingerprint &&
           (error->role != ROLE_WRAPPER || cause->is_generic);
}

static const Probe *companion_of(Arena *arena, const View *signatures, const Diagnosis *diagnosis)
{
    for (size_t i = diagnosis->error_count; i-- > 0;) {
        const LoggedError *error = &diagnosis->errors[i];
        if (!is_companion(error, diagnosis->cause))
            continue;
        Probe *probe = ARENA_NEW(arena, Probe, 1);
        probe_init(probe, signatures, signature_of(arena, error, S("")));
        return probe;
    }
    return NULL;
}

const Query *query_for_diagnosis(Arena *arena, const Snapshot *snapshot, const Diagnosis *diagnosis)
{
    Query *query = query_new(arena, snapshot, signature_of(arena, diagnosis->cause, S("")));
    query->companion = companion_of(arena, &snapshot->signatures, diagnosis);
    Words words = {0};
    read_frames(&words, diagnosis->cause);
    take_code_terms(query, &snapshot->threads, &words);
    return query;
}

const Query *query_for_thread(Arena *arena, const Snapshot *snapshot, const Thread *thread)
{
    const Signature *cause = NULL;
    for (size_t i = 0; i < thread->mention_count; i++) {
        const Mention *mention = &thread->mentions[i];
        if (mention->place == PLACE_MAIN ||
            (!cause && mention->place == PLACE_TITLE && mention->signature->kind == thread->kind))
            cause = mention->signature;
    }
    if (!cause)
        return NULL;
    Query *query = query_new(arena, snapshot, cause);
    Words words = {0};
    read_code_term(&words, thread->title);
    take_code_terms(query, &snapshot->threads, &words);
    return query;
}

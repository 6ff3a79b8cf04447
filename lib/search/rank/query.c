#include "search/rank/query.h"

#include "base/utf8.h"
#include "thread/derived/library.h"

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

static void take_fact(Query *query, const View *threads, Key key)
{
    const Signature *cause = query->cause.pattern.signature;
    word_query_add(&query->facts, threads, key, 1);
    for (size_t i = 0; i < cause->word_count; i++)
        query->fact_words |= (WordSet)(cause->words[i] == key) << i;
}

/* Sizes differ from one person to the next, and so do the facts that the message does not state. */
static void take_facts(Query *query, const View *threads, const Diagnosis *diagnosis)
{
    Words words = {0};
    for (size_t i = 0; i < diagnosis->fact_count; i++) {
        const Fact *fact = &diagnosis->facts[i];
        if (fact->spec->type == FACT_STRING &&
            str_contains(diagnosis->cause->message, fact->string))
            read_code_term(&words, fact->string);
    }
    vec_each(word, &words)
        if (word->form == WORD_PLAIN || word->form == WORD_IDENTIFIER)
            take_fact(query, threads, word->key);
    vec_free(&words);
}

static void take_library(Query *query, const View *threads, Key library)
{
    query->library = library;
    if (is_other_library(library))
        word_query_add(&query->other_library, threads, library, 1);
}

/* A wrapper adds nothing to a cause that speaks for itself, nor does a process's end, or a message
 * that any code may raise. */
static bool is_companion(const LoggedError *error, const LoggedError *cause)
{
    return error->role != ROLE_WARNING && error->fingerprint != cause->fingerprint &&
           !error->is_generic &&
           !kind_has(error->kind, TRAIT_EXIT | TRAIT_EXTERNAL | TRAIT_SECONDARY) &&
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
    query->is_bare = !diagnosis->cause->masked.len;
    query->companion = companion_of(arena, &snapshot->signatures, diagnosis);
    take_facts(query, &snapshot->threads, diagnosis);
    take_library(query, &snapshot->threads, library_of(diagnosis->cause));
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
    take_library(query, &snapshot->threads, thread->other_library);
    Words words = {0};
    read_code_term(&words, thread->title);
    take_code_terms(query, &snapshot->threads, &words);
    return query;
}

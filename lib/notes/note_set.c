#include "notes/note_set.h"

#include "base/map.h"
#include "base/secrets.h"
#include "notes/stored_cause.h"
#include "thread/markup/markdown.h"
#include "trace/identity/error_key.h"

#include <stdatomic.h>

#define NO_NOTE MAP_ABSENT

struct NoteSet {
    atomic_size_t references;
    Arena arena;
    const Note *notes;
    RichText *shown; /* for each note, so that no request pays for it */
    size_t count;
    Map first_by_key; /* an error's key, or the hash of a kind's id */
    uint32_t *next;   /* for each note, the next older one with its key */
    Map masked_types; /* the exception types of the causes that had a secret in them */
    PhraseSet *phrases;
};

RichText note_rich_text(Arena *arena, const Note *note)
{
    BlockList blocks = {0};
    blocks_from_markdown(arena, note->text, 0, &blocks);
    RichText shown = rich_text_of(arena, blocks.items, blocks.count);
    vec_free(&blocks);
    return shown;
}

static void file_note(NoteSet *set, uint32_t number)
{
    const Note *note = &set->notes[number];
    const LoggedError *cause = note->cause;
    uint64_t key = cause ? error_key(cause) : hash_str(note->kind, 0);
    set->next[number] = map_get(&set->first_by_key, key);
    map_put(&set->first_by_key, key, number);
    if (cause && (str_contains(cause->message, S(SECRET_MASK)) ||
                  (cause->raised_at && str_contains(cause->raised_at->statement, S(SECRET_MASK)))))
        map_put(&set->masked_types, hash_str(cause->type, 0), true);
}

NoteSet *note_set_new(Arena *arena, const Note *notes, size_t count)
{
    NoteSet *set = xmalloc(sizeof *set);
    *set = (NoteSet){.references = 1, .arena = *arena, .notes = notes, .count = count};
    *arena = (Arena){0};
    set->shown = ARENA_NEW(&set->arena, RichText, count);
    set->next = ARENA_NEW(&set->arena, uint32_t, count);
    Str *phrases = ARENA_NEW(&set->arena, Str, count);
    for (uint32_t i = (uint32_t)count; i--;) {
        set->shown[i] = note_rich_text(&set->arena, &notes[i]);
        phrases[i] = notes[i].phrase;
        if (!phrases[i].len)
            file_note(set, i);
    }
    set->phrases = phrase_set_new(phrases, count);
    return set;
}

NoteSet *note_set_share(NoteSet *set)
{
    if (set)
        set->references++;
    return set;
}

void note_set_release(NoteSet *set)
{
    if (!set || --set->references)
        return;
    phrase_set_free(set->phrases);
    map_free(&set->first_by_key);
    map_free(&set->masked_types);
    arena_free(&set->arena);
    free(set);
}

size_t note_set_count(const NoteSet *set)
{
    return set ? set->count : 0;
}

const PhraseSet *note_set_phrases(const NoteSet *set)
{
    return set ? set->phrases : NULL;
}

/* Applying. */

typedef struct {
    const NoteSet *set;
    AppliedNote items[MAX_APPLIED_NOTES];
    size_t count;
} Applying;

static void add_note(Applying *applying, size_t number, bool may_act)
{
    const Note *note = &applying->set->notes[number];
    for (size_t i = 0; i < applying->count; i++)
        if (applying->items[i].note == note)
            return;
    if (applying->count < MAX_APPLIED_NOTES)
        applying->items[applying->count++] =
            (AppliedNote){note, applying->set->shown[number], may_act && note->has_action};
}

static void add_by_key(Applying *applying, uint64_t key)
{
    const NoteSet *set = applying->set;
    for (uint32_t i = map_get(&set->first_by_key, key);
         i != NO_NOTE && applying->count < MAX_APPLIED_NOTES; i = set->next[i])
        add_note(applying, i, true);
}

/* Masking costs as much as a tenth of a diagnosis, so it is done only where it could matter. */
static void add_by_cause(Applying *applying, const LoggedError *cause)
{
    add_by_key(applying, error_key(cause));
    if (map_get(&applying->set->masked_types, hash_str(cause->type, 0)) != MAP_ABSENT)
        add_by_key(applying, stored_cause_key(cause));
}

static bool search_error(Arena *arena, const PhraseSet *phrases, const LoggedError *error,
                         bool *holds)
{
    Buf first = {0};
    Str rest = error->message;
    buf_add(&first, error->type);
    buf_add(&first, error->type.len ? S(": ") : S(""));
    buf_add(&first, str_cut(&rest, '\n'));
    bool has_match = phrase_set_search(phrases, buf_finish(&first, arena), holds);
    while (rest.len)
        has_match |= phrase_set_search(phrases, str_cut(&rest, '\n'), holds);
    return has_match;
}

/* The longest phrases first. */
static void add_by_phrase(Applying *applying, Arena *arena, const LoggedError *error, bool may_act)
{
    const NoteSet *set = applying->set;
    if (!set->phrases || !search_error(arena, set->phrases, error, NULL))
        return;
    bool *holds = ARENA_NEW(arena, bool, set->count);
    search_error(arena, set->phrases, error, holds);
    while (applying->count < MAX_APPLIED_NOTES) {
        size_t best = NO_NOTE;
        for (size_t i = 0; i < set->count; i++)
            if (holds[i] &&
                (best == NO_NOTE || set->notes[i].phrase.len > set->notes[best].phrase.len))
                best = i;
        if (best == NO_NOTE)
            return;
        holds[best] = false;
        add_note(applying, best, may_act);
    }
}

static void add_by_phrases(Applying *applying, Arena *arena, const Diagnosis *diagnosis)
{
    const LoggedError *errors = diagnosis->errors, *end = errors + diagnosis->error_count;
    if (diagnosis->cause)
        add_by_phrase(applying, arena, diagnosis->cause, true);
    for (const LoggedError *error = errors; error < end; error++)
        if (error != diagnosis->cause && error->role != ROLE_WARNING)
            add_by_phrase(applying, arena, error, true);
    /* What a job lived through is worth knowing, but must not overrule what ended it. */
    bool is_unexplained = diagnosis->cause && !diagnosis->cause_in_paste;
    for (const LoggedError *error = errors; error < end; error++)
        if (error->role == ROLE_WARNING)
            add_by_phrase(applying, arena, error, is_unexplained);
}

AppliedNotes note_set_apply(Arena *arena, const NoteSet *set, const Diagnosis *diagnosis)
{
    if (!note_set_count(set))
        return (AppliedNotes){0};
    Applying applying = {set};
    if (diagnosis->cause)
        add_by_cause(&applying, diagnosis->cause);
    add_by_phrases(&applying, arena, diagnosis);
    add_by_key(&applying, hash_str(str_from(diagnosis->kind->id), 0));

    AppliedNotes notes = {arena_copy(arena, applying.items, applying.count * sizeof(AppliedNote)),
                          applying.count};
    for (size_t i = 0; !notes.decisive && i < notes.count; i++)
        notes.decisive = notes.items[i].has_action ? notes.items[i].note : NULL;
    return notes;
}

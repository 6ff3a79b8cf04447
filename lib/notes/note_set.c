#include "notes/note_set.h"

#include "base/map.h"
#include "notes/phrase_finds.h"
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
    if (cause && error_lost_a_secret(cause))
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

static size_t longest_phrase(const NoteSet *set, const bool *among)
{
    size_t best = NO_NOTE;
    for (size_t i = 0; i < set->count; i++)
        if (among[i] && (best == NO_NOTE || set->notes[i].phrase.len > set->notes[best].phrase.len))
            best = i;
    return best;
}

static void add_by_phrases(Applying *applying, Arena *arena, const Diagnosis *diagnosis,
                           JobExcerpt lines)
{
    const NoteSet *set = applying->set;
    PhraseFinds finds = find_phrases(arena, set->phrases, set->count, diagnosis, lines);
    /* What a job lived through is worth knowing, but must not overrule what ended it. */
    bool is_unexplained = diagnosis->outcome == OUTCOME_FAILED && !diagnosis->cause_in_paste;
    for (PhrasePlace place = 0; place < PLACE_COUNT; place++) {
        bool *holds = finds.holds[place];
        for (size_t best; holds && applying->count < MAX_APPLIED_NOTES &&
                          (best = longest_phrase(set, holds)) != NO_NOTE;
             holds[best] = false)
            add_note(applying, best, place != IN_SURVIVED_ERROR || is_unexplained);
    }
}

AppliedNotes note_set_apply(Arena *arena, const NoteSet *set, const Diagnosis *diagnosis,
                            JobExcerpt lines)
{
    if (!note_set_count(set))
        return (AppliedNotes){0};
    Applying applying = {set};
    if (diagnosis->cause)
        add_by_cause(&applying, diagnosis->cause);
    if (set->phrases)
        add_by_phrases(&applying, arena, diagnosis, lines);
    add_by_key(&applying, hash_str(str_from(diagnosis->kind->id), 0));

    AppliedNotes notes = {arena_copy(arena, applying.items, applying.count * sizeof(AppliedNote)),
                          applying.count};
    for (size_t i = 0; !notes.decisive && i < notes.count; i++)
        notes.decisive = notes.items[i].has_action ? notes.items[i].note : NULL;
    return notes;
}

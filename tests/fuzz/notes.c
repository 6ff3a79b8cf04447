/* Any JSON is a note. One that is accepted survives an export unchanged, and one that was made from
 * an example applies to it. Any lines are also phrases, each of which is found where it stands. */
#include "fuzz.h"

#include "notes/note_set.h"
#include "thread/post_text.h"
#include "trace/analyser.h"
#include "trace/input/fold.h"

#define MOST_PHRASES 16

static void check_export(Arena *arena, const Note *note)
{
    Error error;
    Note again = {0};
    json_t *exported = note_to_json(note);
    bool is_read = note_from_json(arena, exported, NULL, &again, &error);
    json_t *exported_again = note_to_json(&again);
    assert(is_read && json_equal(exported, exported_again));
    json_decref(exported);
    json_decref(exported_again);
}

static void check_note(Arena *arena, const json_t *json)
{
    Error error;
    Note note = {0};
    if (!note_from_json(arena, json, NULL, &note, &error)) {
        assert(error.code == ERROR_INVALID && error.message[0]);
        return;
    }
    check_export(arena, &note);
    NoteSet *set = note_set_new(&(Arena){0}, &note, 1);
    const Diagnosis *example = diagnose(arena, json_str_at(json, "traceback"));
    size_t applied = note_set_apply(arena, set, example, (JobExcerpt){0}).count;
    assert(applied || !note.cause || json_object_get(json, "cause"));
    note_set_release(set);
}

static void check_phrases(Arena *arena, Str text)
{
    Str phrases[MOST_PHRASES];
    size_t count = 0;
    while (text.len && count < MOST_PHRASES) {
        Str line = utf8_truncate(str_cut(&text, '\n'), PHRASE_MAX_BYTES);
        phrases[count++] = phrase_characters(line) >= PHRASE_MIN_CHARACTERS ? line : S("");
    }
    PhraseSet *set = phrase_set_new(phrases, count);
    for (size_t i = 0; i < count; i++) {
        bool holds[MOST_PHRASES] = {0};
        Buf scratch = {0};
        Str line = arena_printf(arena, "%*s" STR_FMT, (int)i, "",
                                STR_ARG(phrases[i])); /* at each alignment in turn */
        assert(!phrases[i].len ||
               (phrase_set_search(set, fold_characters(line, &scratch), holds) && holds[i]));
        buf_free(&scratch);
    }
    phrase_set_free(set);
}

void fuzz(Arena *arena, Str input)
{
    post_text_init();
    json_t *json = json_parse(input, &(Error){0});
    check_note(arena, json);
    json_decref(json);
    check_phrases(arena, utf8_cleaned(arena, input));
}

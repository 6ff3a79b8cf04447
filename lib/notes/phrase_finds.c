#include "notes/phrase_finds.h"

#include "trace/ceilings.h"

#define LINES_ABOVE ((uint64_t)3 * STACK_FRAMES) /* that an error's frames may take */

typedef struct {
    Arena *arena;
    const PhraseSet *phrases;
    size_t phrase_count;
    const Diagnosis *diagnosis;
    PhraseFinds finds;
} PhraseHunt;

/* `error` is NULL if the line is of a repeat, or of an error that is not listed. */
static void note_phrases(PhraseHunt *hunt, const LoggedError *error, Str line)
{
    PhrasePlace place = !error || error->role == ROLE_WARNING ? IN_SURVIVED_ERROR
                        : error == hunt->diagnosis->cause     ? IN_CAUSE
                                                              : IN_FATAL_ERROR;
    bool **holds = &hunt->finds.holds[place];
    *holds = *holds ? *holds : ARENA_NEW(hunt->arena, bool, hunt->phrase_count);
    phrase_set_search(hunt->phrases, line, *holds);
}

static void search_message(PhraseHunt *hunt, const LoggedError *error)
{
    Buf text = {0};
    buf_add(&text, error->type);
    buf_add(&text, error->type.len ? S(": ") : S(""));
    buf_add(&text, error->message);
    for (Str rest = buf_str(&text); rest.len;) {
        Str line = str_cut(&rest, '\n');
        if (phrase_set_search(hunt->phrases, line, NULL))
            note_phrases(hunt, error, line);
    }
    buf_free(&text);
}

/* Is it the error's own line, or one of its frames? Further lines of its message are in that. */
static bool is_line_of(const LoggedError *error, ExcerptLine line)
{
    if (line.number == error->input_line)
        return true;
    if (line.number > error->input_line)
        return false;
    bool is_frame = false;
    for (size_t i = 0; i < error->frame_count && error->input_line - line.number <= LINES_ABOVE;
         i++) {
        const Frame *frame = &error->frames[i];
        is_frame |= (frame->file.len && str_contains(line.text, frame->file)) ||
                    (frame->statement.len && str_contains(line.text, frame->statement));
    }
    return is_frame;
}

/* Of several, the one whose own line is nearest. */
static const LoggedError *error_of_line(const Diagnosis *diagnosis, Str file, ExcerptLine line)
{
    const LoggedError *nearest = NULL;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < diagnosis->error_count; i++) {
        const LoggedError *error = &diagnosis->errors[i];
        uint64_t away = MAX(line.number, error->input_line) - MIN(line.number, error->input_line);
        if (away < least && str_equal(error->input_file, file) && is_line_of(error, line)) {
            nearest = error;
            least = away;
        }
    }
    return nearest;
}

PhraseFinds find_phrases(Arena *arena, const PhraseSet *phrases, size_t phrase_count,
                         const Diagnosis *diagnosis, JobExcerpt lines)
{
    PhraseHunt hunt = {arena, phrases, phrase_count, diagnosis};
    for (size_t i = 0; i < diagnosis->error_count; i++)
        search_message(&hunt, &diagnosis->errors[i]);
    for (size_t f = 0; f < lines.file_count; f++)
        for (size_t i = 0; i < lines.files[f].line_count; i++) {
            ExcerptLine line = lines.files[f].lines[i];
            if (line.is_in_error && phrase_set_search(phrases, line.text, NULL))
                note_phrases(&hunt, error_of_line(diagnosis, lines.files[f].name, line), line.text);
        }
    return hunt.finds;
}

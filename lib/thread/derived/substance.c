#include "thread/derived/substance.h"

#include "thread/derived/words.h"

#define POINTS_FOR_WORD 2
#define POINTS_FOR_NAME 4   /* an identifier or a number */
#define POINTS_FOR_REMEDY 6 /* code, an address, a known fix, or a change to the project */
#define ENOUGH_POINTS 8

/* What people say of any solution. */
#define VAGUE_WORDS                                                                               \
    "actually after again all already also answer anyone anyway around away bit bug change code " \
    "closing didn doesn don edit error everyone everything fault figure finally find fine fix "   \
    "found get go gone good got great guys happen help hi just little look lot made make manage " \
    "mind mistake myself never nevermind no not now ok okay out own perfectly please problem "    \
    "question really reply resolve right see seem silly solution solve solved some somehow "      \
    "something sorry stupid thank thanks thing think time to too tried try turn up update use "   \
    "ve very way well went work wrong yes issue"

static int points_for_words(Str text)
{
    Words vague = {0}, words = {0};
    Map seen = {0};
    words_read(&vague, S(VAGUE_WORDS));
    vec_each(word, &vague)
        map_put(&seen, word->key, 0);
    words_read(&words, text);
    int points = 0;
    vec_each(word, &words) {
        if (word->form == WORD_COMMON || map_get(&seen, word->key) != MAP_ABSENT)
            continue;
        map_put(&seen, word->key, 0);
        points +=
            word->form == WORD_PLAIN || word->form == WORD_PART ? POINTS_FOR_WORD : POINTS_FOR_NAME;
    }
    vec_free(&vague);
    vec_free(&words);
    map_free(&seen);
    return points;
}

float substance_of(const Solution *solution)
{
    bool has_remedy = solution->fix_count || solution->resolution == RESOLUTION_FIXED;
    for (size_t i = 0; i < solution->excerpt_marks.count; i++) {
        MarkType type = solution->excerpt_marks.items[i].type;
        has_remedy |= type != MARK_TEXT && type != MARK_QUOTE;
    }
    int points = points_for_words(solution->excerpt) + has_remedy * POINTS_FOR_REMEDY;
    return (float)MIN(points, ENOUGH_POINTS) / ENOUGH_POINTS;
}

#include "thread/solution/cues.h"

#include "thread/solution/phrases.h"
#include "thread/solution/sentences.h"

/* How far before a claim the words that take it back may stand. */
#define DOUBT_MAX_BYTES 80

/* A claim counts unless the words before it take it back: "I hope that it works". */
static bool is_claimed(Regex *pattern, Str clause)
{
    Match match;
    for (size_t at = 0; regex_find_from(pattern, clause, at, &match);) {
        size_t start = (size_t)(match.groups[0].ptr - clause.ptr);
        at = start + match.groups[0].len;
        bool is_asked =
            str_ends_with(clause, S("?")) && !str_contains(str_skip(clause, at), S(","));
        if (!is_asked && !regex_find(&denial_phrases, match.groups[0], NULL) &&
            !regex_find_from(&doubt_phrases, str_take(clause, start),
                             start - MIN(start, DOUBT_MAX_BYTES), NULL))
            return true;
    }
    return false;
}

static Cues cues_of_clause(Str clause, Cues wanted)
{
    Cues cues = 0;
    for (const CuePhrases *each = cue_phrases; each < cue_phrases + cue_phrases_count; each++) {
        if (!(each->cue & wanted))
            continue;
        bool is_claim = each->cue & CUES_OF_SUCCESS;
        if (is_claim ? is_claimed(each->pattern, clause) : regex_find(each->pattern, clause, NULL))
            cues |= each->cue;
    }
    return cues;
}

/* The lower the bit, the firmer the claim; no claim at all is the least firm. */
static Cues firmest_claim(Cues cues)
{
    cues = (cues & CUES_OF_SUCCESS) | (CUES_OF_SUCCESS + 1);
    return cues & -cues;
}

static void note(PostCues *post, Cues cues)
{
    if (cues & CUES_OF_SUCCESS && firmest_claim(cues) <= firmest_claim(post->with_claim)) {
        post->before_claim = post->all;
        post->with_claim = cues;
        post->after_claim = 0;
    } else if (!(post->after_claim & CUE_MOVES_ON)) {
        post->after_claim |= cues & CUE_MOVES_ON ? CUE_MOVES_ON : cues;
    }
    post->all |= cues;
}

static void read_sentence(PostCues *post, Str sentence, Cues wanted)
{
    Folded room;
    for (Str rest = sentence_fold(sentence, &room); rest.len;) {
        Match turn;
        size_t length = rest.len;
        bool has_turn = regex_find(&contrast_phrases, rest, &turn);
        if (has_turn)
            length = (size_t)(turn.groups[0].ptr - rest.ptr);
        note(post, cues_of_clause(str_trim(str_take(rest, length)), wanted));
        if (has_turn)
            note(post, CUE_CONTRAST & wanted);
        rest = str_skip(rest, length + (has_turn ? turn.groups[0].len : 0));
    }
}

Cues cues_of_sentence(Str sentence, Cues wanted)
{
    PostCues cues = {0};
    read_sentence(&cues, sentence, wanted);
    return cues.all;
}

PostCues cues_of_post(const PostText *text, Cues wanted)
{
    STATIC_REGEX pasted_error = {"Traceback \\(|(?:Error|Exception|ERROR|error): "};
    PostCues cues = {0};
    size_t count = 0;
    for (const Block *block = text->blocks; block < text->blocks + text->block_count; block++) {
        bool is_pasted = block->kind == BLOCK_CODE || block->kind == BLOCK_QUOTATION;
        if (is_pasted && wanted & CUE_TROUBLE && regex_find(&pasted_error, block->text, NULL))
            note(&cues, CUE_TROUBLE);
        for (Str lines = block->text; block->kind == BLOCK_PROSE && lines.len;) {
            Str line = str_cut(&lines, '\n');
            if (line_is_code(line))
                continue;
            cues.prose_bytes += line.len;
            while (line.len && count++ < MAX_SENTENCES)
                read_sentence(&cues, sentence_next(&line), wanted);
        }
    }
    return cues;
}

int cues_weigh(Cues cues, const CuePoints *table, size_t count)
{
    int points = 0;
    for (size_t i = 0; i < count; i++)
        points += cues & table[i].any_of ? table[i].points : 0;
    return points;
}

Cues cues_listed(const CuePoints *table, size_t count)
{
    Cues cues = 0;
    for (size_t i = 0; i < count; i++)
        cues |= table[i].any_of;
    return cues;
}

/* Many phrases, looked for in one pass over a line. A phrase matches in any case, and its `*`
 * stands for any run of the line. Many threads may search one set. */
#pragma once

#include "base/arena.h"

#define PHRASE_MIN_CHARACTERS 8 /* besides any `*` */
#define PHRASE_MAX_BYTES 200
#define MAX_PHRASES 10000

typedef struct PhraseSet PhraseSet;

/* An empty phrase holds its place, and matches nothing. NULL if all are empty. */
PhraseSet *phrase_set_new(const Str *phrases, size_t count);
void phrase_set_free(PhraseSet *set); /* NULL is fine */

/* Does `line` hold any of them? If `holds` is not NULL, it has a place for each phrase, and those
 * that the line holds are set. */
bool phrase_set_search(const PhraseSet *set, Str line, bool *holds);

/* Could a line hold any, if this is that line with every digit made a 0? */
bool phrase_set_may_match(const PhraseSet *set, Str template);

/* How many characters a line must have for the phrase: all but its stars and its outer spaces. */
size_t phrase_characters(Str phrase);

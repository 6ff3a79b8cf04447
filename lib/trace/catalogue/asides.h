/* The parts of a message that are not about its error. A word in them decides nothing. */
#pragma once

#include "base/regex.h"

/* `text` up to where a library starts to list what might have gone wrong. */
Str before_boilerplate(Str text);

/* As regex_find, but passes over a match that lies wholly within a path, a command line
 * or the like. */
bool find_outside_asides(Regex *regex, Str text, Match *match);

/* Undoes what terminals, editors and web pages do to a line's characters. */
#pragma once

#include "base/buf.h"

/* Clean UTF-8 without escape sequences, control characters or invisible ones. Typographic quotes,
 * dashes and spaces and the borders of boxes become their ASCII twins, and a byte that is not UTF-8
 * is read as Windows-1252. Returns `line` itself if it needs nothing, or the content of `scratch`.
 */
Str fold_characters(Str line, Buf *scratch);

/* Removes what is spelled out in ASCII: colour codes whose escape character was lost or printed
 * ("[0;31m", "#033[0m"), and HTML's entities. Returns as fold_characters does. */
Str fold_remnants(Str line, Buf *scratch);

/* A first look, which gives the same for any digits. */
bool fold_may_find_remnants(Str line);

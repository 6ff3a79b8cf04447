/* One line that holds many: a JSON record or a Python literal with its line breaks escaped, or a
 * paste whose line breaks became spaces. Each function writes the lines to `out`, with line feeds
 * between them, or returns false if `line` is not of its sort. */
#pragma once

#include "base/buf.h"

/* Records are cut like any long line, and spread over lines by pretty-printers, so they are read
 * without being parsed whole. This is what is carried from one piece to the next. */
typedef struct {
    bool in_record;     /* the last line was part of one */
    bool in_string;     /* the last piece ended inside a string that holds text */
    bool is_warning;    /* by the level of the record being read */
    char exception[64]; /* the name of an error whose message is still to come */
} Unpacker;

bool unpack_escaped(Unpacker *unpacker, Str line, bool is_cut, Buf *out);

/* journald writes a message that holds a control character as a list of its bytes. */
bool unpack_is_byte_array(Str line);

bool unpack_flattened(Str line, Buf *out);

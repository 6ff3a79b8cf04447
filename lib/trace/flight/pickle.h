/* Reads a Python pickle that holds plain data, of protocols 2 to 5. It runs nothing: an opcode that
 * imports, calls or builds an object is refused, and so is a value that holds itself. */
#pragma once

#include "base/json.h"

#define PICKLE_DEPTH 32
#define PICKLE_MEMORY (128 * MIB)   /* for the result, as estimated while it is built */
#define PICKLE_EXPANDED (256 * MIB) /* its size if each shared value were written out in full */

/* Whether `head` starts a pickle whose value is a dict. */
bool pickle_starts_dict(Str head);

/* Tuples and sets become arrays, bytes text, and a dict's integer keys decimal. A number that JSON
 * cannot hold becomes null. Parts of the result may be shared. NULL comes with ERROR_INVALID. */
json_t *pickle_parse(Str bytes, Error *error);

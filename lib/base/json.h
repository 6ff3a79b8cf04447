/* jansson, made safe for strangers' text. */
#pragma once

#include "base/buf.h"
#include "base/clock.h"
#include "base/error.h"

#include <jansson.h>

/* Parses an object or an array. Bytes that are not UTF-8, NULs and halves of surrogate pairs become
 * U+FFFD, and an integer beyond 64 bits a real, where jansson would refuse the whole document. So
 * every string in the result is clean. NULL, with ERROR_INVALID, when the text is not JSON. */
json_t *json_parse(Str text, Error *error);

/* Appends compact JSON. Reals have six significant digits. */
void json_write(Buf *out, const json_t *value);

/* Appends `value` and a line feed, and takes the reference. */
void json_write_line(Buf *out, json_t *value);

/* New values. None of them is ever NULL. */
json_t *json_text(Str bytes);               /* repaired, if it is not clean */
json_t *json_text_or_null(Str bytes);       /* null when empty */
json_t *json_instant_or_null(Instant when); /* with its milliseconds */

void json_set_unless_empty(json_t *object, const char *key, Str text);

/* NULL if the key is missing, or its value is null. */
const json_t *json_given_at(const json_t *object, const char *key);

/* Lenient readers: a value that is missing or of another type reads as empty, zero or unknown.
 * Strings are borrowed from the document. */
Str json_str(const json_t *value);
Str json_str_at(const json_t *object, const char *key);
int64_t json_int_at(const json_t *object, const char *key);
bool json_true_at(const json_t *object, const char *key);
Str json_str_in(const json_t *array, size_t at);
int64_t json_int_in(const json_t *array, size_t at);
bool json_true_in(const json_t *array, size_t at);
Instant json_instant(const json_t *value); /* text, or seconds or milliseconds since 1970 */
Instant json_instant_at(const json_t *object, const char *key);

/* JSON written straight into a buffer, for replies and logs.
 *
 * jansson reads all JSON. It does not write replies, because building and then printing a tree took
 * a quarter of each /classify, and a batch or a table by day would be held twice.
 *
 *     emit_object(out, NULL);
 *     emit_int(out, "id", 7);
 *     emit_end_object(out);
 *
 * A `key` is NULL for the outermost value and inside a list. It is written as it is, so it must be
 * ours. Commas follow from what the buffer ends in, so there is no other state. */
#pragma once

#include "base/json.h"

void emit_object(Buf *out, const char *key);
void emit_end_object(Buf *out);
void emit_end_document(Buf *out); /* the outermost object, and its line */
void emit_list(Buf *out, const char *key);
void emit_end_list(Buf *out);

/* Any bytes will do: what is not clean is repaired. */
void emit_text(Buf *out, const char *key, Str text);
void emit_text_or_null(Buf *out, const char *key, Str text); /* null when empty */
void emit_name(Buf *out, const char *key, const char *name);

void emit_null(Buf *out, const char *key);
void emit_bool(Buf *out, const char *key, bool value);
void emit_int(Buf *out, const char *key, int64_t value);
void emit_count(Buf *out, const char *key, uint64_t count);
void emit_positive(Buf *out, const char *key, int64_t value); /* null for 0, meaning "unknown" */
void emit_unless_negative(Buf *out, const char *key, int64_t value); /* null for those */
void emit_real(Buf *out, const char *key, double value); /* six significant digits; null for NAN */
void emit_instant(Buf *out, const char *key, Instant when);      /* RFC 3339; null when unknown */
void emit_value(Buf *out, const char *key, const json_t *value); /* null for NULL */

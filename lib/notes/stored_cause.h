/* What is stored of one error: the parts that its key is made from, with secrets masked. A key
 * itself may change between releases, so it is computed again from these. */
#pragma once

#include "base/json.h"
#include "trace/diagnosis.h"

/* {"type", "message", "file", "line", "function", "statement"}, less those that are unknown. */
json_t *stored_cause_to_json(const LoggedError *error);

/* With its fingerprint and its kind. It borrows nothing. NULL if `json` holds no error. */
LoggedError *stored_cause_from_json(Arena *arena, const json_t *json);
LoggedError *stored_cause_parse(Arena *arena, Str json);

/* As Python would print it. */
Str stored_cause_text(Arena *arena, const LoggedError *cause);

/* The key that `error` would have once stored. It differs from its own only if a secret is part of
 * that. */
uint64_t stored_cause_key(const LoggedError *error);

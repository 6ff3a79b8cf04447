/* Credentials, taken out of text that is to be stored. They are known by their shape or by the name
 * before them, so one that has neither stays. */
#pragma once

#include "base/json.h"

#define SECRET_MASK "REDACTED"

/* `text` itself if it holds no secret, and otherwise a copy with SECRET_MASK for each. Line breaks
 * stay, and masking twice changes nothing more. */
Str mask_secrets(Arena *arena, Str text);

/* Masks every string in `value`, at any depth, in place. Keys are left alone. */
void mask_secrets_in_json(json_t *value);

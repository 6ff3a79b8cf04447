/* `traceback=` forms. curl calls every body a form, and most are not: so the content decides. */
#pragma once

#include "http/params.h"

/* Does the body begin with `traceback=`, perhaps after other short fields? */
bool looks_like_form(Str start);

/* Adds the form's options to `params`, and returns its paste, in the arena of `params`. */
Str form_read(Params *params, Str body);

/* Was this text, which is not valid JSON, meant as the request's object? Read as a log, it would
 * lose its options without a word. */
bool looks_like_broken_object(Str body);

/* Is this field of a form one of /classify's options? */
bool is_option_name(Str name);

/* Who is speaking? The words of an error also turn up in source code that raises or catches it, in
 * a question about it, and in a log that says it was dealt with. What stands around them tells. */
#pragma once

#include "base/str.h"

typedef enum {
    CONTEXT_REPORT,   /* reports it */
    CONTEXT_PROSE,    /* tells of meeting it */
    CONTEXT_RECOVERY, /* a program that carries on: it retries, skips or falls back */
    CONTEXT_MENTION,  /* source code, documentation, a metric, or talk of what might happen */
} Context;

/* For an exception's name between `lead` and `message`, with no traceback before it. */
Context context_of_exception(Str lead, Str type, Str message);

/* For an error's wording, which nothing but the catalogue vouches for. */
Context context_of_phrase(Str lead, Str wording);

bool is_source_code(Str lead);

/* Is it a shell's, or a command's about a file? The script goes on after the program, and misses
 * what that would have written. */
bool is_scripts_line(Str line);

/* Does this line say that the traceback after it was survived? */
bool announces_recovery(Str line);

/* Where `lead` ends by opening a quotation, the part of `text` inside it; or else all of it. */
Str within_quotation(Str lead, Str text);

/* An error's message as it grows, line by line. Nothing marks its end: the next line may be more of
 * it, the rest of a line that was wrapped, other output, or the asker's own words. */
#pragma once

#include "base/buf.h"

/* The zero Message is empty. */
typedef struct {
    Buf text;
    unsigned lines;
    bool is_listing;    /* it has announced lines of any shape: source code, a command's output */
    unsigned blanks;    /* since its last line */
    bool is_chain;      /* a tool's error, which goes on only in reasons and indented lines */
    size_t indentation; /* of a chain's first line */
} Message;

/* Adds to the last line. Text beyond MESSAGE_BYTES is dropped. */
void message_append(Message *message, Str text);

/* Adds `line` if it belongs to the message of an error of this type. */
bool message_continue(Message *message, Str type, Str line);

/* Does `line` read like the rest of the last one? */
bool message_is_wrapped(const Message *message, Str type, Str line);

/* Is the message of this type a launcher's report, with rules and other errors inside it? */
bool message_is_report(Str type);

/* Is an exception of this type commonly raised without a message? */
bool is_usually_silent(Str type);

/* Has it announced something that is still to come? */
bool message_is_expectant(const Message *message);

/* Valid until the message next changes. */
Str message_text(const Message *message);
void message_clear(Message *message);

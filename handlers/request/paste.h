/* The body of POST /classify, however it was sent. A raw or multipart body goes to the analyser as
 * it arrives; an object or a form is held, and its fields join the request's options. */
#pragma once

#include "archive/unpack.h"
#include "http/exchange.h"
#include "notes/note_set.h"
#include "trace/analyser.h"

typedef struct {
    Analyser *analyser;
    NoteSet *notes;
    bool has_text;
    double seconds; /* spent on it so far */
} Paste;

/* Takes over the reference to `notes`, which may be NULL. The paste must not move until it is
 * closed, and a result that was made from it lasts no longer. */
void paste_open(Paste *paste, NoteSet *notes);
void paste_close(Paste *paste);

/* Has unpacked files go to the paste. */
FileSink paste_sink(Paste *paste);

/* Once the body has ended. NULL if the request was refused. */
Paste *paste_complete(Exchange *exchange);

/* Feeds the `traceback` option: text, or a list of lines as a notebook keeps it. */
void paste_feed_option(Paste *paste, Params *params);

/* The body of POST /classify, however it was sent. A raw or multipart body goes to the analyser as
 * it arrives; an object or a form is held, and its fields join the request's options. */
#pragma once

#include "archive/unpack.h"
#include "handlers/report_queue.h"
#include "handlers/request/paste_lines.h"
#include "http/exchange.h"
#include "notes/note_set.h"
#include "trace/analyser.h"

typedef struct {
    Analyser *analyser;
    NoteSet *notes;
    PasteLines lines;
    QueuedReport *queued; /* once it is on its way into a kept job */
    bool has_text;
    double seconds; /* spent on it so far */
} Paste;

/* Takes over the reference to `notes`, which may be NULL. The paste must not move until it is
 * closed, and a result that was made from it lasts no longer. */
void paste_open(Paste *paste, NoteSet *notes);
void paste_close(Paste *paste);

/* Call it before the first text. */
void paste_collect_excerpt(Paste *paste);

/* Has unpacked files go to the paste. */
FileSink paste_sink(Paste *paste);

/* Call it once, when the body has ended. False if the request was refused. */
MUST_CHECK bool paste_complete(Exchange *exchange);
Paste *paste_of(Exchange *exchange);

/* Feeds the `traceback` option: text, or a list of lines as a notebook keeps it. */
void paste_feed_option(Paste *paste, Params *params);

/* The fixed phrases by which runtimes report errors: a traceback's header, a frame, an exception's
 * name. They are found anywhere in a line, so it does not matter what stands before them: a
 * progress bar, an unknown prefix, prose, or the rest of a paste that lost its line breaks. */
#pragma once

#include "trace/diagnosis.h"
#include "trace/scan.h"

typedef enum {
    MARKER_TRACEBACK,    /* `name` is the exception, where IPython states it ahead */
    MARKER_OTHER_STACK,  /* heads frames that end in no error: a thread dump, a warning's origin */
    MARKER_FRAME,        /* `frame` */
    MARKER_NATIVE_FRAME, /* `frame`, where it is the one that threw */
    MARKER_EXCEPTION,    /* `name`; the message follows */
    MARKER_BARE_NAME,    /* `name`, an exception's, without a colon */
    MARKER_ASSERTION,    /* `name` is the whole message; `frame` is where it failed */
    MARKER_TERMINATE,    /* `name` is the C++ type */
    MARKER_NATIVE_ERROR, /* the message follows */
    MARKER_CAUSED,       /* "The above exception was the direct cause" */
    MARKER_HANDLING,     /* "During handling of the above exception" */
    MARKER_IGNORED,      /* Python prints the next error and goes on, as it does in shutting down */
    MARKER_DOCSTRING,    /* "Raises:", and so the names below it are documentation */
} MarkerKind;

typedef struct {
    MarkerKind kind;
    size_t start, end;
    Str name;
    Frame frame;
} Marker;

/* Every marker holds one of these. */
extern LiteralSet marker_anchors;

/* Might that one of the anchors begin an error? Might any in `text`? */
bool marker_may_begin(size_t anchor);
bool markers_may_begin_in(Str text);

/* The first marker that lies wholly at or after `offset`. */
bool marker_find(Str line, size_t offset, Marker *marker);

/* The same, where all the line's anchors are known to lie in one part of it. */
bool marker_find_within(Str line, size_t offset, Span anchors, Marker *marker);

/* Reads an exception of any name ("queue.Empty", "socket.timeout: timed out") at the start of
 * `line`. Only a traceback before it can vouch for that. */
bool marker_read_any_exception(Str line, Marker *marker);

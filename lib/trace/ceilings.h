/* Everything in the analyser that could grow with its input, and where it stops. */
#pragma once

#include "base/core.h"

/* The start of a file is read twice: first to learn its encoding and how it was wrapped. This much
 * holds nearly every paste whole. */
#define HEAD_BYTES (32 * KIB)

/* A longer line is read in windows of this size: it may be a paste that lost its line breaks. */
#define LINE_BYTES (64 * KIB)

/* JSON inside JSON: a logger's record, collected by a container runtime, saved from an API. */
#define PACKING_DEPTH 3

#define MESSAGE_BYTES 2000 /* the API's promise */
#define MESSAGE_LINES 40   /* torchrun's summary of a few ranks */
#define MASKED_BYTES 600   /* what follows is detail that no two reports of an error share */
#define NAME_BYTES 200     /* a type, a function or a host */
#define PATH_BYTES 400
#define STATEMENT_BYTES 240
#define OPENING_BYTES 2000

/* A deeper stack loses its middle, which is recursion or a framework's plumbing. */
#define STACK_FRAMES 96

/* Processes whose tracebacks may be interleaved line by line. */
#define OPEN_ASSEMBLERS 64

/* An assembler is closed after this many lines that are no part of it, for each that is open. A
 * stack gets more: other output comes between its frames, and so does the source that pytest shows.
 */
#define STACK_PATIENCE 120
#define ERROR_PATIENCE 16

/* The distinct errors that are kept: the first, where a cause is, and the last, where a job that
 * survived those ended. Warnings have their own room, so that they crowd out no error. */
#define FIRST_ERRORS 24
#define LAST_ERRORS 24
#define WARNINGS 8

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

/* The distinct errors that one process may have with no sign that it lived through them: the first,
 * where a cause is, and the last, where a job that outlived those ended. */
#define FIRST_ERRORS 24
#define LAST_ERRORS 24

/* The distinct errors that a job keeps, of each sort. */
#define FATAL_ERRORS 64
#define KERNEL_ERRORS 24
#define SURVIVED_ERRORS 16
#define WARNINGS 8

/* The texts of errors that a file remembers, so as not to identify one twice. */
#define RECENT_TEXTS 256

/* The templates of lines that a job remembers, so as not to work one out twice. */
#define RECENT_TEMPLATES 2048

/* Far more than any cluster has. Past these, errors are still found, but not whose they are. */
#define MOST_RANKS 262144
#define FILE_WRITERS 262144
#define JOB_FILES 262144
#define JOB_OBSERVATIONS (4 * MOST_RANKS)
#define JOB_REPORTERS (4 * MOST_RANKS)
#define SUMMARY_TEXT_BYTES (64 * MIB) /* names of files, hosts and tests */

/* Of lines that cannot hold an error, only the last few are read: those before one that may, for
 * the job's progress and the time, and those at the end of a file, for its finish. */
#define LINES_BEFORE_ERROR 8
#define LINES_AT_END 64
#define SKIPPED_LINE_BYTES 256

/* What is kept of a command's output, to be sent to a server if the command fails.
 *
 * It is held in memory, gzipped, in blocks. Most outputs fit whole. Of a longer one it keeps the
 * start, the end, and the blocks around errors. Each line that it leaves out becomes an empty one,
 * so that line numbers stay true. */
#pragma once

#include "base/buf.h"
#include "base/error.h"
#include "base/vec.h"

typedef struct {
    Buf gzipped;
    uint64_t lines;
    uint64_t lines_dropped_before;
    bool is_near_error;
} TranscriptBlock;

/* The zero Transcript is empty. */
typedef struct {
    VEC(TranscriptBlock) blocks;
    size_t gzipped_bytes;
    Buf newest; /* not yet in a block */
    bool newest_has_error, previous_had_error;
} Transcript;

void transcript_add(Transcript *transcript, Str bytes);

/* Says that the bytes last added hold an error. */
void transcript_mark_error(Transcript *transcript);

/* Ends it. Returns a descriptor from which to read it as one gzip file, or -1. */
MUST_CHECK int transcript_open(Transcript *transcript, Error *error);

void transcript_free(Transcript *transcript);

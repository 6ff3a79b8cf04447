/* From what a user hands over to the logs in it. An input is a log, a compressed file or an
 * archive, and so is all that is inside one. Each is read once, in order, in constant memory. */
#pragma once

#include "base/byte_stream.h"
#include "base/error.h"

#define MAX_LAYERS 8         /* a .log.gz in a .tar.gz in a .zip is under four */
#define MAX_JOB_FILES 250000 /* three for each of 82,000 ranks */

/* Where the files go. No `name` outlives its call. */
typedef struct {
    void *context;
    void (*begin)(void *context, Str name);
    void (*feed)(void *context, Str bytes);
    void (*skip)(void *context, Str name, Str reason); /* may follow `feed`, if damage came late */
} FileSink;

typedef enum {
    UNPACK_DONE,      /* a log was read, or nothing was passed over */
    UNPACK_NO_LOG,    /* all that there was is no text */
    UNPACK_DAMAGED,   /* all that there was is broken, encrypted or nested too deep */
    UNPACK_TOO_LARGE, /* in bytes or in files */
} UnpackOutcome;

/* The inputs of one job. Set the first fields, and leave the rest zero. */
typedef struct {
    FileSink sink;
    uint64_t max_bytes; /* for the logs together, and for what each depth of layers gives */

    /* Called after each piece that a layer gives, if set. False abandons the job. */
    bool (*may_go_on)(void *context);
    void *context;

    uint64_t log_bytes, bytes_at_depth[MAX_LAYERS];
    size_t files;
    bool has_log, is_stopped;
    UnpackOutcome fault; /* the worst so far, with its reason */
    Error reason;
} Unpacking;

/* Reads as much of `input` as is of use. `name` may be empty. */
void unpack(Unpacking *job, Str name, ByteStream *input);

/* Passes over a file that could not even be opened. */
void unpack_skip(Unpacking *job, Str name, const char *reason);

/* After the last input. `error` is filled unless the outcome is UNPACK_DONE. */
UnpackOutcome unpack_outcome(const Unpacking *job, Error *error);

/* Is it one of the files that macOS, git and Python leave about, and that nobody misses? */
bool is_clutter(Str path);

/* Code quotes errors, and a run's folder often has a copy of it. Such a file is read only if it was
 * given by itself. */
bool is_source_file(Str path);
#define SOURCE_CODE "source code"

/* How much of the name is an archive's suffix, such as ".tar.gz": 0 for any other name. */
size_t archive_suffix_length(Str name);

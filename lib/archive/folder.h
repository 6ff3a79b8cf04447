/* A job's files on disk, as a command line names them: files, folders, and "-" for standard input.
 */
#pragma once

#include "archive/unpack.h"

typedef struct {
    const char *path;
    Str name;                /* what a report calls it; empty for standard input */
    const char *skip_reason; /* why it is not to be opened, such as "a symbolic link"; or NULL */
} FoundFile;

/* Checks without opening, which would take a named pipe's one writer. */
MUST_CHECK bool path_is_readable(const char *path, bool *is_folder, Error *error);

/* Fills `error` for this errno. Always false. */
bool fail_to_read(const char *path, int reason, Error *error);

/* False ends the walk. */
typedef bool FileVisitor(void *context, const FoundFile *file, Error *error);

/* Visits each of `paths`, and the files under those that are folders, in the order of their names.
 * Links within a folder are not followed. A file is named as it was reached, except that a folder
 * or an archive that is the only path is the job's root. False if one of `paths` cannot be read. */
MUST_CHECK bool walk_paths(const char *const *paths, size_t count, FileVisitor *visit,
                           void *context, Error *error);

/* The visitor that unpacks a file. Its context is the Unpacking. */
MUST_CHECK bool unpack_found(void *context, const FoundFile *found, Error *error);

/* Unpacks all that walk_paths finds. False also if the outcome is not UNPACK_DONE. */
MUST_CHECK bool unpack_paths(Unpacking *job, const char *const *paths, size_t count, Error *error);

/* How many of a regular file's first bytes `unpack` would read: UINT64_MAX, unless it is no log. A
 * client that sends no more than these spares the network a checkpoint, and gets the same answer.
 */
uint64_t useful_size(int fd);

/* libarchive, reading one format from a ByteStream. It is told the format and given no other, so it
 * undoes exactly one layer, never runs a program and never touches the disk. Private to this
 * layer. */
#pragma once

#include "archive/content.h"
#include "base/byte_stream.h"
#include "base/error.h"

typedef struct {
    struct archive *handle;
    ContentType type;
    ByteStream *input;
    int64_t bytes_given;
    Error *damage; /* its message is set once a call has failed */
    bool is_damaged;
} ArchiveReader;

typedef struct {
    Str path;      /* valid until the next entry */
    uint64_t size; /* as the archive claims it, or 0 */
    bool is_file, is_encrypted;
} ArchiveEntry;

/* `type` is any packed one but gzip, whose checksum libarchive does not check. A compressed file
 * has one entry. */
void archive_reader_open(ArchiveReader *reader, ContentType type, ByteStream *input, Error *damage);
void archive_reader_close(ArchiveReader *reader);

/* False after the last, or on damage. */
MUST_CHECK bool archive_reader_next(ArchiveReader *reader, ArchiveEntry *entry);

/* The next piece of the entry. Empty at its end, or on damage. */
Str archive_reader_pull(ArchiveReader *reader);

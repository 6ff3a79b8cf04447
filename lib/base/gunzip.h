/* Passes a stream on, undoing gzip if that is what it holds: piece by piece, in constant memory.
 * Members that follow one another are one stream, as gzip(1) has it. The zero Gunzip is ready for
 * use. */
#pragma once

#include "base/byte_stream.h"
#include "base/error.h"

#define GZIP_SIGNATURE "\x1F\x8B"

typedef struct Inflater Inflater;

typedef struct {
    bool has_begun;
    Inflater *inflater;
} Gunzip;

/* Takes the next piece, of at most 64 KiB. It is the sink that counts, and so decides what is a
 * bomb: returning false ends the stream. */
typedef bool SinkFn(void *context, Str piece, Error *error);

/* False if the sink said so, or with ERROR_INVALID if the data is damaged. */
MUST_CHECK bool gunzip_feed(Gunzip *gunzip, Str bytes, SinkFn *sink, void *context, Error *error);

/* At the end of the input: ERROR_INVALID if gzip data was cut short. */
MUST_CHECK bool gunzip_is_whole(const Gunzip *gunzip, Error *error);

/* For a reader that pulls, in place of those two: the next piece of `input`, which must be gzip.
 * Empty at the end; `*is_damaged`, false at first, then tells if that was not the proper end. */
Str gunzip_pull(Gunzip *gunzip, ByteStream *input, bool *is_damaged, Error *error);

/* Frees it, and leaves it ready for another stream. */
void gunzip_reset(Gunzip *gunzip);

/* From a file's bytes to UTF-8. UTF-16 and UTF-32 are converted, with or without a byte order mark.
 * Anything else passes as it is, stray bytes included. */
#pragma once

#include "base/buf.h"

#include <iconv.h>

/* The zero Decoder passes bytes through. */
typedef struct {
    size_t unit_bytes; /* 2 or 4; 0 if nothing is converted */
    iconv_t converter;
    Buf input; /* between pieces, the part of a character that the last one ended in */
    Buf output;
} Decoder;

/* The decoder for a file that starts with `head`, which should be at least four bytes. */
Decoder decoder_for(Str head);

/* The next piece as UTF-8, valid until the next call. */
Str decoder_convert(Decoder *decoder, Str bytes);
void decoder_free(Decoder *decoder);

/* A whole file as UTF-8, without its byte order mark: part of `bytes`, or a copy in `arena`. */
Str decode_whole(Arena *arena, Str bytes);

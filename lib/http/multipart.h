/* multipart/form-data (RFC 7578), part by part as it arrives. */
#pragma once

#include "base/byte_stream.h"

typedef struct {
    Str field;
    Str file_name;
    bool is_file; /* it has a file name, if only an empty one */
} PartHeader;

/* Reads as much of `content` as it likes. False ends the reading of the body. */
typedef bool PartReader(void *context, const PartHeader *header, ByteStream *content);

/* The boundary that a Content-Type gives; empty if it has none that can be used. */
Str multipart_boundary(Str content_type);

/* False if the body is malformed or cut short, or if `read` said so. */
MUST_CHECK bool multipart_read(ByteStream *body, Str boundary, PartReader *read, void *context);

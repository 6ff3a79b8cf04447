/* Any bytes are an upload: a file to unpack, and a multipart body of such files. Where they were
 * cut changes nothing that is read whole, and the limit holds. */
#include "fuzz.h"

#include "archive/unpack.h"
#include "http/multipart.h"

#define MAX_BYTES MIB

typedef struct {
    ByteStream stream;
    Str rest;
    size_t piece_size;
} Pieces;

static Str pull_piece(ByteStream *stream)
{
    Pieces *pieces = (Pieces *)stream;
    Str piece = str_take(pieces->rest, pieces->piece_size);
    pieces->rest = str_skip(pieces->rest, piece.len);
    return piece;
}

static void note(void *record, Str text)
{
    buf_add(record, text);
}

static void note_skipped(void *record, Str name, Str reason)
{
    assert(reason.len && utf8_is_clean(reason));
    buf_add(record, name);
}

static bool read_part(void *job, const PartHeader *header, ByteStream *content)
{
    unpack(job, header->file_name, content);
    return !((Unpacking *)job)->is_stopped;
}

/* The names and contents, or nothing if the upload was at fault. */
static Str read_upload(Arena *arena, Str input, size_t piece_size)
{
    Buf record = {0};
    Unpacking job = {{&record, note, note, note_skipped}, MAX_BYTES};
    Pieces pieces = {{pull_piece}, input, piece_size};
    bool is_sound = true;
    if (str_starts_with(input, S("--")))
        is_sound = multipart_read(&pieces.stream, S("edge"), read_part, &job);
    else
        unpack(&job, S("upload"), &pieces.stream);
    stream_free(&pieces.stream);

    Error error;
    UnpackOutcome outcome = unpack_outcome(&job, &error);
    assert(outcome == UNPACK_DONE ? job.log_bytes <= MAX_BYTES
                                  : utf8_is_clean(str_from(error.message)));
    Str all = buf_finish(&record, arena);
    return is_sound && job.fault < UNPACK_DAMAGED ? all : (Str){0};
}

void fuzz(Arena *arena, Str input)
{
    Str whole = read_upload(arena, input, SIZE_MAX);
    Str cut = read_upload(arena, input, cut_point(input) % 97 + 1);
    assert(!whole.len || !cut.len || str_equal(whole, cut));
}

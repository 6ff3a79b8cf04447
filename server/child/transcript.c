#include "server/child/transcript.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

#define BLOCK_BYTES (256 * KIB)
#define MAX_BLOCKS 512
#define MAX_GZIPPED_BYTES (8 * MIB)
#define FIRST_BLOCKS 4 /* where a job says which rank is on which host */
#define MAX_EMPTY_LINES 50000000
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)

/* One gzip member. Members that follow one another are one file. */
static Buf gzip(Str bytes)
{
    z_stream stream = {.next_in = (const Bytef *)bytes.ptr, .avail_in = (uInt)bytes.len};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        allocated(NULL);
    stream.avail_out = (uInt)deflateBound(&stream, bytes.len);
    Buf roomy = {0}, fitted = {0};
    stream.next_out = (Bytef *)buf_reserve(&roomy, stream.avail_out);
    deflate(&stream, Z_FINISH);
    buf_add(&fitted, (Str){roomy.data, stream.total_out});
    deflateEnd(&stream);
    buf_free(&roomy);
    return fitted;
}

/* The oldest without an error, short of the first few and the newer half; or else the oldest. */
static size_t least_telling_block(const Transcript *transcript)
{
    for (size_t i = FIRST_BLOCKS; i < transcript->blocks.count / 2; i++)
        if (!transcript->blocks.items[i].is_near_error)
            return i;
    return FIRST_BLOCKS;
}

static void drop_block(Transcript *transcript, size_t at)
{
    TranscriptBlock *block = &transcript->blocks.items[at];
    block[1].lines_dropped_before += block->lines_dropped_before + block->lines;
    transcript->gzipped_bytes -= block->gzipped.len;
    buf_free(&block->gzipped);
    memmove(block, block + 1, (--transcript->blocks.count - at) * sizeof *block);
}

/* Moves the first `size` of the newest bytes into a block. */
static void close_block(Transcript *transcript, size_t size)
{
    Buf *newest = &transcript->newest;
    Str text = str_take(buf_str(newest), size);
    bool has_error = transcript->newest_has_error;
    TranscriptBlock block = {.gzipped = gzip(text),
                             .is_near_error = has_error || transcript->previous_had_error};
    for (; text.len; str_cut(&text, '\n'))
        block.lines += str_find_char(text, '\n') != STR_NOT_FOUND;
    if (transcript->blocks.count)
        transcript->blocks.items[transcript->blocks.count - 1].is_near_error |= has_error;
    vec_push(&transcript->blocks, block);
    transcript->gzipped_bytes += block.gzipped.len;
    transcript->previous_had_error = has_error;
    transcript->newest_has_error = false;
    if (size)
        memmove(newest->data, newest->data + size, newest->len - size);
    buf_cut(newest, newest->len - size);

    while (transcript->blocks.count > MAX_BLOCKS || transcript->gzipped_bytes > MAX_GZIPPED_BYTES)
        drop_block(transcript, least_telling_block(transcript));
}

void transcript_add(Transcript *transcript, Str bytes)
{
    Str newest = buf_str(&transcript->newest);
    if (newest.len >= BLOCK_BYTES) {
        size_t last_line_feed = str_find_last_char(newest, '\n');
        close_block(transcript, last_line_feed == STR_NOT_FOUND ? newest.len : last_line_feed + 1);
    }
    buf_add(&transcript->newest, bytes);
}

void transcript_mark_error(Transcript *transcript)
{
    transcript->newest_has_error = true;
}

static bool write_member(int fd, const Buf *gzipped)
{
    return write(fd, gzipped->data, gzipped->len) == (ssize_t)gzipped->len;
}

static bool write_empty_lines(int fd, uint64_t count)
{
    char *line_feeds = memset(xmalloc(BLOCK_BYTES), '\n', BLOCK_BYTES);
    bool is_written = true;
    for (; is_written && count; count -= MIN(count, BLOCK_BYTES)) {
        Buf gzipped = gzip((Str){line_feeds, MIN(count, BLOCK_BYTES)});
        is_written = write_member(fd, &gzipped);
        buf_free(&gzipped);
    }
    free(line_feeds);
    return is_written;
}

int transcript_open(Transcript *transcript, Error *error)
{
    close_block(transcript, transcript->newest.len);
    int fd = memfd_create("transcript", MFD_CLOEXEC);
    bool is_written = fd >= 0;
    uint64_t allowed = MAX_EMPTY_LINES;
    vec_each(block, &transcript->blocks) {
        uint64_t empty_lines = MIN(block->lines_dropped_before, allowed);
        allowed -= empty_lines;
        is_written =
            is_written && write_empty_lines(fd, empty_lines) && write_member(fd, &block->gzipped);
    }
    if (is_written && lseek(fd, 0, SEEK_SET) == 0)
        return fd;
    error_set(error, ERROR_FAILED, "cannot hold the output: %s", strerror(errno));
    close(fd);
    return -1;
}

void transcript_free(Transcript *transcript)
{
    vec_each(block, &transcript->blocks)
        buf_free(&block->gzipped);
    vec_free(&transcript->blocks);
    buf_free(&transcript->newest);
}

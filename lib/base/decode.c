#include "base/decode.h"

#include "base/alloc.h"
#include "base/utf8.h"

#include <errno.h>

#define SAMPLE_BYTES 512

static const struct {
    const char *name;
    size_t unit_bytes;
    Str mark;
    unsigned nul_offsets; /* a bit for each offset, modulo four, at which ASCII text has a NUL */
} ENCODINGS[] = {
    {"UTF-32LE", 4, S_INIT("\xFF\xFE\0\0"), 0xE},
    {"UTF-32BE", 4, S_INIT("\0\0\xFE\xFF"), 0x7},
    {"UTF-16LE", 2, S_INIT("\xFF\xFE"), 0xA},
    {"UTF-16BE", 2, S_INIT("\xFE\xFF"), 0x5},
};

static unsigned nul_offsets_of(Str sample)
{
    if (str_find_char(sample, '\0') == STR_NOT_FOUND)
        return 0;
    size_t nuls[4] = {0};
    for (size_t i = 0; i < sample.len; i++)
        nuls[i % 4] += !sample.ptr[i];
    unsigned offsets = 0;
    for (unsigned i = 0; i < 4; i++)
        offsets |= (unsigned)(nuls[i] > sample.len / 12) << i;
    return offsets;
}

Decoder decoder_for(Str head)
{
    unsigned nul_offsets = nul_offsets_of(str_take(head, SAMPLE_BYTES));
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        if (!str_starts_with(head, ENCODINGS[i].mark) && nul_offsets != ENCODINGS[i].nul_offsets)
            continue;
        iconv_t converter = iconv_open("UTF-8", ENCODINGS[i].name);
        return (Decoder){ENCODINGS[i].unit_bytes,
                         allocated((intptr_t)converter == -1 ? NULL : converter)};
    }
    return (Decoder){0};
}

Str decoder_convert(Decoder *decoder, Str bytes)
{
    if (!decoder->unit_bytes || !bytes.len)
        return bytes;
    buf_add(&decoder->input, bytes);
    buf_cut(&decoder->output, 0);
    size_t unread = decoder->input.len, room = 2 * unread;
    char *in = decoder->input.data, *out = buf_reserve(&decoder->output, room);
    while (iconv(decoder->converter, &in, &unread, &out, &room) == SIZE_MAX && errno == EILSEQ) {
        in += decoder->unit_bytes;
        unread -= decoder->unit_bytes;
        out = mempcpy(out, UTF8_REPLACEMENT, strlen(UTF8_REPLACEMENT));
        room -= strlen(UTF8_REPLACEMENT);
    }
    memmove(decoder->input.data, in, unread);
    buf_cut(&decoder->input, unread);
    buf_cut(&decoder->output, (size_t)(out - decoder->output.data));
    return buf_str(&decoder->output);
}

void decoder_free(Decoder *decoder)
{
    if (decoder->unit_bytes)
        iconv_close(decoder->converter);
    buf_free(&decoder->input);
    buf_free(&decoder->output);
    *decoder = (Decoder){0};
}

Str decode_whole(Arena *arena, Str bytes)
{
    Decoder decoder = decoder_for(bytes);
    Str text = decoder.unit_bytes ? arena_str(arena, decoder_convert(&decoder, bytes)) : bytes;
    decoder_free(&decoder);
    return utf8_skip_bom(text);
}

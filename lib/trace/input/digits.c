#include "trace/input/digits.h"

#include "trace/input/block.h"

static void zero_block(char *out, const char *in)
{
    ByteBlock bytes = block_at(in), values = bytes - '0';
    bytes -= values & (ByteBlock)(values < 10);
    memcpy(out, &bytes, sizeof bytes);
}

Str digits_zeroed(Str text, Buf *scratch)
{
    buf_cut(scratch, 0);
    char *out = buf_reserve(scratch, text.len);
    if (text.len < sizeof(ByteBlock)) {
        for (size_t at = 0; at < text.len; at++)
            out[at] = is_digit(text.ptr[at]) ? '0' : text.ptr[at];
    } else {
        size_t last = text.len - sizeof(ByteBlock); /* it overlaps the one before */
        for (size_t at = 0; at < last; at += sizeof(ByteBlock))
            zero_block(out + at, text.ptr + at);
        zero_block(out + last, text.ptr + last);
    }
    buf_cut(scratch, text.len);
    return buf_str(scratch);
}

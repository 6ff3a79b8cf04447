#include "base/emit.h"

#include "base/numeral.h"
#include "base/utf8.h"

#include <endian.h>
#include <math.h>

#define EVERY_BYTE(value) (0x0101010101010101U * (value))

static bool follows_a_value(const Buf *out)
{
    char last = out->len ? out->data[out->len - 1] : '\n';
    return last != '{' && last != '[' && last != '\n';
}

static void end_at(Buf *out, const char *end)
{
    buf_cut(out, (size_t)(end - out->data));
}

static void begin_value(Buf *out, const char *key)
{
    size_t key_len = key ? strlen(key) : 0;
    char *at = buf_reserve(out, key_len + strlen(",\"\":"));
    if (follows_a_value(out))
        *at++ = ',';
    if (key) {
        *at++ = '"';
        at = mempcpy(mempcpy(at, key, key_len), "\":", 2);
    }
    end_at(out, at);
}

static void emit_literal(Buf *out, const char *key, Str literal)
{
    begin_value(out, key);
    buf_add(out, literal);
}

void emit_object(Buf *out, const char *key)
{
    emit_literal(out, key, S("{"));
}

void emit_end_object(Buf *out)
{
    buf_add_char(out, '}');
}

void emit_end_document(Buf *out)
{
    buf_add(out, S("}\n"));
}

void emit_list(Buf *out, const char *key)
{
    emit_literal(out, key, S("["));
}

void emit_end_list(Buf *out)
{
    buf_add_char(out, ']');
}

/* ASCII that JSON takes as it is. */
static bool is_plain(char c)
{
    return (uint8_t)c >= ' ' && (uint8_t)c <= INT8_MAX && c != '"' && c != '\\';
}

/* Copies eight bytes, and returns how many from the first are plain. A byte that is below a bound
 * borrows when the bound is subtracted, which can mislead only about later bytes. */
static size_t copy_word(char *to, const char *from)
{
    uint64_t word = 0;
    memcpy(&word, from, sizeof word);
    memcpy(to, &word, sizeof word);
    word = le64toh(word);
    uint64_t borrows = (word - EVERY_BYTE(' ')) | ((word ^ EVERY_BYTE('"')) - EVERY_BYTE(1)) |
                       ((word ^ EVERY_BYTE('\\')) - EVERY_BYTE(1));
    uint64_t others = (borrows | word) & EVERY_BYTE(0x80);
    return others ? (size_t)__builtin_ctzll(others) / 8 : sizeof word;
}

/* Returns the length of the text's plain start, and copies at least that. */
static size_t copy_plain(char *to, Str text)
{
    size_t at = 0;
    if (text.len < 8) {
        for (; at < text.len && is_plain(text.ptr[at]); at++)
            to[at] = text.ptr[at];
        return at;
    }
    size_t last = text.len - 8;
    for (; at < last; at += 8) {
        size_t plain = copy_word(to + at, text.ptr + at);
        if (plain < 8)
            return at + plain;
    }
    return last + copy_word(to + last, text.ptr + last);
}

/* For a text whose first byte is not plain. Returns how many bytes it dealt with. */
static size_t add_other(Buf *out, Str text)
{
    char c = text.ptr[0];
    size_t length = 1;
    if (!c || c & 0x80) {
        while (length < text.len && text.ptr[length] & 0x80)
            length++;
        utf8_repair(out, str_take(text, length));
    } else if (c == '"' || c == '\\' || c == '\n') {
        buf_add(out, (Str){(char[]){'\\', c == '\n' ? 'n' : c}, 2});
    } else {
        buf_printf(out, "\\u%04x", (unsigned)c);
    }
    return length;
}

void emit_text(Buf *out, const char *key, Str text)
{
    emit_literal(out, key, S("\""));
    while (text.len) {
        size_t plain = copy_plain(buf_reserve(out, text.len), text);
        buf_cut(out, out->len + plain);
        text = str_skip(text, plain);
        if (text.len)
            text = str_skip(text, add_other(out, text));
    }
    buf_add_char(out, '"');
}

void emit_text_or_null(Buf *out, const char *key, Str text)
{
    if (text.len)
        emit_text(out, key, text);
    else
        emit_null(out, key);
}

void emit_name(Buf *out, const char *key, const char *name)
{
    emit_text(out, key, str_from(name));
}

void emit_null(Buf *out, const char *key)
{
    emit_literal(out, key, S("null"));
}

void emit_bool(Buf *out, const char *key, bool value)
{
    emit_literal(out, key, value ? S("true") : S("false"));
}

void emit_count(Buf *out, const char *key, uint64_t count)
{
    begin_value(out, key);
    end_at(out, write_decimal(buf_reserve(out, NUMERAL_MAX_BYTES), count, 1));
}

void emit_int(Buf *out, const char *key, int64_t value)
{
    if (value >= 0) {
        emit_count(out, key, (uint64_t)value);
        return;
    }
    begin_value(out, key);
    buf_printf(out, "%jd", (intmax_t)value);
}

void emit_unless_negative(Buf *out, const char *key, int64_t value)
{
    if (value >= 0)
        emit_int(out, key, value);
    else
        emit_null(out, key);
}

void emit_positive(Buf *out, const char *key, int64_t value)
{
    emit_unless_negative(out, key, value ? value : -1);
}

/* Without the zeros at its end, as printf's %g has it. */
static void add_thousandths(Buf *out, uint64_t thousandths)
{
    char *end = write_thousandths(buf_reserve(out, NUMERAL_MAX_BYTES), thousandths);
    while (end[-1] == '0')
        end--;
    end_at(out, end[-1] == '.' ? end - 1 : end);
}

void emit_real(Buf *out, const char *key, double value)
{
    begin_value(out, key);
    double thousandths = round(value * 1e3);
    if (value >= 0 && value < 1e3 && thousandths / 1e3 == value) /* scores, times, most rates */
        add_thousandths(out, (uint64_t)thousandths);
    else if (isfinite(value))
        buf_printf(out, "%.6g", value);
    else
        buf_add(out, S("null"));
}

void emit_instant(Buf *out, const char *key, Instant when)
{
    emit_text_or_null(out, key,
                      when == INSTANT_UNKNOWN ? S("") : str_from(instant_text(when).text));
}

void emit_value(Buf *out, const char *key, const json_t *value)
{
    begin_value(out, key);
    json_write(out, value ? value : json_null());
}

#include "base/json.h"

#include "base/alloc.h"
#include "base/utf8.h"

#define ESCAPE_LENGTH 6 /* \uXXXX */

/* The code unit that the \uXXXX at the start of `text` stands for, or -1. */
static long escaped_unit(Str text)
{
    uint32_t unit = 0;
    return str_eat(&text, S("\\u")) && str_eat_hex(&text, 4, &unit) ? (long)unit : -1;
}

static bool is_high_surrogate(long unit)
{
    return unit >= 0xD800 && unit <= 0xDBFF;
}

static bool is_low_surrogate(long unit)
{
    return unit >= 0xDC00 && unit <= 0xDFFF;
}

/* Copies the escape that starts `text`, or its replacement. Returns the bytes read. */
static size_t repair_escape(Buf *out, Str text)
{
    long unit = escaped_unit(text);
    size_t length = unit < 0 ? 2 : ESCAPE_LENGTH;
    if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(str_skip(text, length)))) {
        length += ESCAPE_LENGTH;
    } else if (unit == 0 || is_high_surrogate(unit) || is_low_surrogate(unit)) {
        buf_add(out, S(UTF8_REPLACEMENT));
        return length;
    }
    buf_add(out, str_take(text, length));
    return length;
}

/* Copies the number that starts `text`, as a real if no integer can hold it. */
static size_t repair_number(Buf *out, Str text)
{
    size_t length = 0;
    bool is_real = false;
    for (; length < text.len && strchr("0123456789+-.eE", text.ptr[length]); length++)
        is_real |= strchr(".eE", text.ptr[length]) != NULL;
    int64_t integer = 0;
    buf_add(out, str_take(text, length));
    if (!is_real && !str_to_int(str_take(text, length), &integer))
        buf_add(out, S(".0"));
    return length;
}

static void repair_values(Buf *out, Str clean)
{
    bool in_string = false;
    while (clean.len) {
        char c = clean.ptr[0];
        size_t length = 1;
        if (in_string && c == '\\') {
            length = repair_escape(out, clean);
        } else if (!in_string && (is_digit(c) || c == '-')) {
            length = repair_number(out, clean);
        } else {
            in_string ^= c == '"';
            buf_add_char(out, c);
        }
        clean = str_skip(clean, length);
    }
}

json_t *json_parse(Str text, Error *error)
{
    json_error_t why;
    text = utf8_skip_bom(text);
    json_t *value = text.len ? json_loadb(text.ptr, text.len, 0, &why) : NULL;
    if (value)
        return value;

    Buf clean = {0}, repaired = {0};
    utf8_repair(&clean, text);
    repair_values(&repaired, buf_str(&clean));
    buf_free(&clean);
    value = json_loadb(buf_str(&repaired).ptr, repaired.len, 0, &why);
    buf_free(&repaired);
    if (!value)
        error_set(error, ERROR_INVALID, "not valid JSON: %s (line %d, column %d)", why.text,
                  why.line, why.column);
    return value;
}

static int add_piece(const char *piece, size_t size, void *out)
{
    buf_add(out, (Str){piece, size});
    return 0;
}

void json_write(Buf *out, const json_t *value)
{
    json_dump_callback(value, add_piece, out,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
}

void json_write_line(Buf *out, json_t *value)
{
    json_write(out, allocated(value));
    buf_add_char(out, '\n');
    json_decref(value);
}

json_t *json_text(Str bytes)
{
    Arena scratch = {0};
    Str clean = utf8_cleaned(&scratch, bytes.len ? bytes : S(""));
    json_t *string = allocated(json_stringn_nocheck(clean.ptr, clean.len));
    arena_free(&scratch);
    return string;
}

json_t *json_text_or_null(Str bytes)
{
    return bytes.len ? json_text(bytes) : json_null();
}

void json_set_unless_empty(json_t *object, const char *key, Str text)
{
    if (text.len)
        json_object_set_new(object, key, json_text(text));
}

const json_t *json_given_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

Str json_str(const json_t *value)
{
    return (Str){json_string_value(value), json_string_length(value)};
}

Str json_str_at(const json_t *object, const char *key)
{
    return json_str(json_object_get(object, key));
}

int64_t json_int_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool json_true_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}

Str json_str_in(const json_t *array, size_t at)
{
    return json_str(json_array_get(array, at));
}

int64_t json_int_in(const json_t *array, size_t at)
{
    return json_integer_value(json_array_get(array, at));
}

bool json_true_in(const json_t *array, size_t at)
{
    const json_t *value = json_array_get(array, at);
    return json_is_true(value);
}

Instant json_instant(const json_t *value)
{
    /* Seconds since 1970 reach this in the year 5138, and milliseconds did in 1973. */
    const double least_ms = 1e11, most_ms = 1e14;
    double number = json_number_value(value);
    if (number > 0 && number < most_ms)
        return (Instant)(number < least_ms ? number * MS_PER_SECOND : number);
    Instant when = INSTANT_UNKNOWN;
    return instant_parse_loosely(json_str(value), &when) ? when : INSTANT_UNKNOWN;
}

json_t *json_instant_or_null(Instant when)
{
    return when == INSTANT_UNKNOWN ? json_null() : json_text(str_from(instant_text_ms(when).text));
}

Instant json_instant_at(const json_t *object, const char *key)
{
    return json_instant(json_object_get(object, key));
}

#include "http/multipart.h"

#define MAX_BOUNDARY 256 /* the standard says 70 */
#define MAX_PART_HEADER (16 * KIB)

typedef struct {
    ByteStream content; /* of the part at hand */
    ByteStream *body;
    Str delimiter;
    PartReader *read;
    void *context;
} Multipart;

static Str take_value(Str *rest)
{
    *rest = str_trim_start(*rest);
    if (!str_eat(rest, S("\"")))
        return str_trim(str_cut(rest, ';'));
    /* A quote within a value is escaped by some clients, and a backslash is not by others. */
    size_t end = 0;
    for (; end < rest->len; end++) {
        Str after = rest->ptr[end] == '"' ? str_trim_start(str_skip(*rest, end + 1)) : S("-");
        if (!after.len || after.ptr[0] == ';')
            break;
    }
    Str value = str_take(*rest, end);
    *rest = str_skip(*rest, end);
    str_cut(rest, ';');
    return value;
}

/* Finds `name` in a header's value such as `form-data; name="file"; filename=a.log`. */
static bool find_parameter(Str header, Str name, Str *value)
{
    str_cut(&header, ';');
    while (header.len) {
        Str key = str_cut(&header, '='), found = take_value(&header);
        size_t last = str_find_last_char(key, ';');
        if (str_equal_nocase(str_trim(last == STR_NOT_FOUND ? key : str_skip(key, last + 1)),
                             name)) {
            *value = found;
            return true;
        }
    }
    return false;
}

static Str find_header(Str headers, Str name)
{
    while (headers.len) {
        Str line = str_cut(&headers, '\n');
        if (str_equal_nocase(str_cut(&line, ':'), name))
            return str_trim(line);
    }
    return (Str){0};
}

Str multipart_boundary(Str content_type)
{
    Str boundary = {0};
    find_parameter(content_type, S("boundary"), &boundary);
    return boundary.len <= MAX_BOUNDARY ? boundary : (Str){0};
}

/* The last bytes at hand are held back, since they may be the start of a delimiter. */
static Str pull_content(ByteStream *content)
{
    Multipart *multipart = (Multipart *)content;
    size_t length = multipart->delimiter.len;
    Str ahead = str_take(stream_peek(multipart->body, length), STREAM_PIECE + length);
    if (ahead.len < length)
        return stream_fail(content);
    size_t end = str_find(ahead, multipart->delimiter);
    Str piece = str_take(ahead, end == STR_NOT_FOUND ? ahead.len - length + 1 : end);
    stream_skip(multipart->body, piece.len);
    return piece;
}

/* Goes past the next delimiter, whatever is left before it. */
static bool pass_delimiter(Multipart *multipart)
{
    stream_drain(&multipart->content);
    bool is_found = !multipart->content.has_failed;
    stream_skip(multipart->body, multipart->delimiter.len);
    stream_free(&multipart->content);
    multipart->content = (ByteStream){pull_content};
    return is_found;
}

/* From the end of a delimiter to the empty line. */
static bool take_headers(ByteStream *body, Buf *headers)
{
    Str ahead = str_take(stream_peek(body, MAX_PART_HEADER), MAX_PART_HEADER), rest = ahead;
    size_t end = str_find(ahead, S("\r\n\r\n"));
    if (end == STR_NOT_FOUND || str_trim(str_cut(&rest, '\n')).len)
        return false;
    buf_cut(headers, 0);
    buf_add(headers, str_take(ahead, end));
    stream_skip(body, end + strlen("\r\n\r\n"));
    return true;
}

static bool read_parts(Multipart multipart, Str boundary, const PartHeader *outer);

/* An older way to send several files in one field, which curl still has, is a multipart within. */
/* NOLINTNEXTLINE(misc-no-recursion): one level */
static bool read_part(Multipart *multipart, Str headers, const PartHeader *outer)
{
    PartHeader header = {outer ? outer->field : (Str){0}};
    Str disposition = find_header(headers, S("Content-Disposition"));
    find_parameter(disposition, S("name"), &header.field);
    header.is_file = find_parameter(disposition, S("filename"), &header.file_name) ||
                     find_parameter(disposition, S("filename*"), &header.file_name);

    Str type = find_header(headers, S("Content-Type"));
    if (outer || str_find_nocase(type, S("multipart/mixed")) != 0)
        return multipart->read(multipart->context, &header, &multipart->content);
    Multipart inner = {
        .body = &multipart->content, .read = multipart->read, .context = multipart->context};
    return read_parts(inner, multipart_boundary(type), &header);
}

/* NOLINTNEXTLINE(misc-no-recursion): one level */
static bool read_parts(Multipart multipart, Str boundary, const PartHeader *outer)
{
    Buf delimiter = {0}, headers = {0};
    buf_printf(&delimiter, "\r\n--" STR_FMT, STR_ARG(boundary));
    multipart.content = (ByteStream){pull_content};
    multipart.delimiter = str_skip(buf_str(&delimiter), 2); /* the first needs no line before it */
    bool is_sound = boundary.len && pass_delimiter(&multipart);
    multipart.delimiter = buf_str(&delimiter);
    do {
        is_sound = is_sound && take_headers(multipart.body, &headers) &&
                   read_part(&multipart, buf_str(&headers), outer) && pass_delimiter(&multipart);
    } while (is_sound && !str_starts_with(stream_peek(multipart.body, 2), S("--")));
    stream_free(&multipart.content);
    buf_free(&delimiter);
    buf_free(&headers);
    return is_sound;
}

bool multipart_read(ByteStream *body, Str boundary, PartReader *read, void *context)
{
    return read_parts((Multipart){.body = body, .read = read, .context = context}, boundary, NULL);
}

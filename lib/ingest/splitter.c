/* A record ends where its braces balance. A broken one never balances, so we also watch for
 * "fresh starts": a `{` that opens a line and stands no further right than the record's own.
 *
 * Where JSON allows no value, a fresh start ends the record at once. After `:`, `[` or `,` it may
 * be an unindented member, so we remember the place and read on. If the record then breaks, it is
 * cut at that place, and what follows is read again with every fresh start taken at its word. No
 * byte is read more than twice. */
#include "ingest/splitter.h"

#include "base/alloc.h"
#include "base/buf.h"
#include "base/utf8.h"

static const char not_an_object[] = "not a JSON object";
static const char cut_short[] = "cut short: a brace or a quotation mark is never closed";
static const char array_cut_short[] = "cut short: the array of topics is never closed";
static const char too_large[] = "larger than " TEXT_OF(TOPIC_RECORD_MAX_MIB) " MiB";

/* Offsets count from the start of the stream. */
typedef struct {
    uint64_t offset;
    uint64_t line;
    uint64_t line_offset;
    bool line_has_text;
} StreamPosition;

typedef struct {
    bool is_open;
    StreamPosition start;
    const char *problem; /* once known; from then on its bytes are not kept */
    size_t depth;
    bool in_string;
    bool after_backslash;
    char last_token;
    bool has_fresh_start;
    StreamPosition fresh_start; /* the first */
} Record;

struct Splitter {
    TopicRecordFn *on_record;
    void *context;
    Buf held;
    uint64_t held_offset;
    StreamPosition at;
    uint64_t read_twice_until;
    uint64_t record_count;
    size_t open_arrays; /* around the records */
    Record record;
};

Splitter *splitter_new(TopicRecordFn *on_record, void *context)
{
    Splitter *splitter = xmalloc(sizeof *splitter);
    *splitter = (Splitter){.on_record = on_record, .context = context, .at.line = 1};
    return splitter;
}

void splitter_free(Splitter *splitter)
{
    if (splitter)
        buf_free(&splitter->held);
    free(splitter);
}

static Str held_from(const Splitter *splitter, uint64_t offset)
{
    return str_skip(buf_str(&splitter->held), offset - splitter->held_offset);
}

static uint64_t column(StreamPosition place)
{
    return place.offset - place.line_offset;
}

static void advance(StreamPosition *place, char c)
{
    place->offset++;
    place->line_has_text = c != '\n' && (place->line_has_text || !is_space(c));
    if (c == '\n') {
        place->line++;
        place->line_offset = place->offset;
    }
}

static bool end_record(Splitter *splitter, Error *error)
{
    StreamPosition start = splitter->record.start;
    TopicRecord found = {++splitter->record_count, start.line, .problem = splitter->record.problem};
    if (!found.problem)
        found.json =
            str_take(held_from(splitter, start.offset), splitter->at.offset - start.offset);
    splitter->record = (Record){0};
    return splitter->on_record(splitter->context, &found, error);
}

static bool abandon_record(Splitter *splitter, Error *error)
{
    Record *record = &splitter->record;
    if (record->has_fresh_start) {
        splitter->read_twice_until = splitter->at.offset;
        splitter->at = record->fresh_start;
    }
    if (!record->problem)
        record->problem = cut_short;
    return end_record(splitter, error);
}

static void read_between_records(Splitter *splitter, char c)
{
    /* Files that were joined together bring their byte order marks along. */
    bool is_of_mark = c && strchr(UTF8_BOM, c);
    if (c == '[') {
        splitter->open_arrays++;
    } else if (c == ']' && splitter->open_arrays) {
        splitter->open_arrays--;
    } else if (!is_space(c) && c != ',' && !is_of_mark) {
        splitter->record = (Record){true, splitter->at, c == '{' ? NULL : not_an_object};
        splitter->at.line_has_text = true;
        return;
    }
    advance(&splitter->at, c);
}

static bool read_in_string(Splitter *splitter, Str unread, Error *error)
{
    Record *record = &splitter->record;
    size_t plain = 0;
    for (; plain < unread.len; plain++) {
        char c = unread.ptr[plain];
        if (c == '\n' || (c == '"' && !record->after_backslash))
            break;
        record->after_backslash = c == '\\' && !record->after_backslash;
    }
    splitter->at.offset += plain;
    if (plain == unread.len)
        return true;
    /* No string holds a line feed. A record of many lines can still be followed to its end. */
    record->in_string = record->after_backslash = false;
    if (unread.ptr[plain] == '\n' && splitter->at.line == record->start.line)
        return abandon_record(splitter, error);
    advance(&splitter->at, unread.ptr[plain]);
    return true;
}

/* What is no object runs to the end of its line, or of its place in an array. */
static bool ends_stray_text(const Splitter *splitter, char c)
{
    return c == '\n' ||
           (splitter->open_arrays && !splitter->record.depth && (c == ',' || c == ']'));
}

static bool may_be_a_member(const Splitter *splitter)
{
    const Record *record = &splitter->record;
    bool expects_value =
        record->last_token == ':' || record->last_token == '[' || record->last_token == ',';
    return expects_value && !record->problem && splitter->at.offset > splitter->read_twice_until;
}

static bool read_in_record(Splitter *splitter, char c, Error *error)
{
    Record *record = &splitter->record;
    bool is_stray = record->problem == not_an_object;
    if (is_stray && ends_stray_text(splitter, c))
        return end_record(splitter, error);
    if (c == '{' && !splitter->at.line_has_text && column(splitter->at) <= column(record->start)) {
        if (!may_be_a_member(splitter))
            return abandon_record(splitter, error);
        if (!record->has_fresh_start)
            record->fresh_start = splitter->at;
        record->has_fresh_start = true;
    }
    advance(&splitter->at, c);
    if (!is_space(c))
        record->last_token = c;
    record->in_string = c == '"';
    if (c == '{')
        record->depth++;
    else if (c == '}' && record->depth)
        record->depth--;
    return record->depth || is_stray || end_record(splitter, error);
}

static bool is_over_limit(const Splitter *splitter)
{
    const Record *record = &splitter->record;
    return record->is_open && !record->problem &&
           splitter->at.offset - record->start.offset >= TOPIC_RECORD_MAX_MIB * MIB;
}

static bool read_held(Splitter *splitter, Error *error)
{
    Record *record = &splitter->record;
    bool ok = true;
    for (Str unread; ok && (unread = held_from(splitter, splitter->at.offset)).len;) {
        if (!record->is_open)
            read_between_records(splitter, unread.ptr[0]);
        else if (is_over_limit(splitter) && record->has_fresh_start)
            ok = abandon_record(splitter, error);
        else if (is_over_limit(splitter))
            record->problem = too_large;
        else if (record->in_string)
            ok = read_in_string(splitter, unread, error);
        else
            ok = read_in_record(splitter, unread.ptr[0], error);
    }
    return ok;
}

static void release_what_is_read(Splitter *splitter)
{
    const Record *record = &splitter->record;
    uint64_t from =
        record->is_open && !record->problem ? record->start.offset : splitter->at.offset;
    if (from == splitter->held_offset)
        return;
    Str kept = held_from(splitter, from);
    memmove(splitter->held.data, kept.ptr, kept.len);
    buf_cut(&splitter->held, kept.len);
    splitter->held_offset = from;
}

bool splitter_feed(Splitter *splitter, Str text, Error *error)
{
    release_what_is_read(splitter);
    buf_add(&splitter->held, text);
    return read_held(splitter, error);
}

bool splitter_finish(Splitter *splitter, Error *error)
{
    bool is_reported = false;
    while (splitter->record.is_open) {
        is_reported = true;
        if (!abandon_record(splitter, error) || !read_held(splitter, error))
            return false;
    }
    if (is_reported || !splitter->open_arrays)
        return true;
    splitter->record = (Record){.start = splitter->at, .problem = array_cut_short};
    return end_record(splitter, error);
}

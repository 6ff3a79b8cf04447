#include "trace/input/lines.h"

#include "trace/ceilings.h"
#include "trace/parse/markers.h"
#include "trace/scan.h"

/* A window ends this far from its limit, so that a message which starts in it is read whole. */
#define WINDOW_MARGIN (2 * MESSAGE_BYTES)

/* Further blank lines say nothing more, and they are what a gzip bomb is cheapest made of. */
#define LONGEST_BLANK_RUN 8

#define SHORTEST_TIME sizeof "2026-01-02T03:04:05Z"

static void release_joined(Lines *lines)
{
    if (lines->joined_number)
        lines->handle(lines->context, &(RawLine){buf_str(&lines->joined), lines->joined_number});
    buf_cut(&lines->joined, 0);
    lines->joined_number = 0;
    lines->is_joining_parts = false;
}

static void join_wrapped(Lines *lines, RawLine line)
{
    Str last = str_tail(buf_str(&lines->joined), lines->last_part);
    bool has_room = lines->joined.len + line.text.len < LINE_BYTES;
    if (!has_room || !layout_continues(lines->layout, last, line.text)) {
        release_joined(lines);
        lines->joined_number = line.number;
    } else if (layout_dropped_space(lines->layout, last, line.text)) {
        buf_add_char(&lines->joined, ' ');
    }
    buf_add(&lines->joined, line.text);
    lines->last_part = line.text.len;
}

/* Kubernetes's runtimes write "TIME stdout P text" for each part of a long line but the last, which
 * has an F. Returns the text, or a string with a NULL pointer for any other line. */
static Str container_record(Str line, bool *is_partial)
{
    size_t zone = line.len > SHORTEST_TIME && line.ptr[strlen("2026-01-02")] == 'T'
                      ? str_find_char(str_take(line, 2 * SHORTEST_TIME), ' ')
                      : STR_NOT_FOUND;
    Str rest = str_skip(line, zone);
    if (!str_eat(&rest, S(" stdout ")) && !str_eat(&rest, S(" stderr ")))
        return (Str){0};
    *is_partial = str_eat(&rest, S("P "));
    return *is_partial || str_eat(&rest, S("F ")) || str_eat(&rest, S("F")) ? rest : (Str){0};
}

/* Returns whether it took the line. */
static bool join_partial(Lines *lines, RawLine line)
{
    bool is_partial = false;
    Str text = container_record(line.text, &is_partial);
    if (lines->is_joining_parts && (!text.ptr || lines->joined.len + text.len > LINE_BYTES))
        release_joined(lines);
    if (!is_partial && !lines->is_joining_parts)
        return false;
    if (!lines->is_joining_parts) {
        release_joined(lines);
        lines->joined_number = line.number;
    }
    buf_add(&lines->joined, lines->is_joining_parts ? text : line.text);
    lines->is_joining_parts = true;
    if (!is_partial)
        release_joined(lines);
    return true;
}

static void hand_over(Lines *lines, Str text, bool is_cut)
{
    lines->blank_run = text.len ? 0 : lines->blank_run + 1;
    bool is_spacing = lines->layout.is_double_spaced && lines->follows_text && !text.len;
    lines->follows_text = text.len;
    if (is_spacing || lines->blank_run > LONGEST_BLANK_RUN)
        return;
    RawLine line = {text, lines->line_feeds + 1, is_cut};
    if (join_partial(lines, line))
        return;
    if (lines->layout.width)
        join_wrapped(lines, line);
    else
        lines->handle(lines->context, &line);
}

/* A progress bar returns the carriage to draw itself again: each state is a line. */
static void split_at_returns(Lines *lines, Str text, bool is_cut)
{
    while (last_char(text) == '\r')
        text.len--;
    do {
        Str part = str_cut(&text, '\r');
        hand_over(lines, part, is_cut && !text.len);
    } while (text.len);
}

/* Where to end a window so that the cut does the least harm. */
static size_t window_end(Str window)
{
    size_t earliest = window.len - WINDOW_MARGIN;
    Str margin = str_skip(window, earliest);
    size_t at = str_find_last_char(margin, '\r');
    if (at != STR_NOT_FOUND)
        return earliest + at + 1;
    at = str_find(margin, S("\\n"));
    if (at != STR_NOT_FOUND)
        return earliest + at + strlen("\\n");
    Marker marker;
    if (marker_find(window, earliest, &marker))
        return marker.start;
    at = str_find_char(str_skip(margin, MESSAGE_BYTES), ' ');
    return earliest + MESSAGE_BYTES + (at == STR_NOT_FOUND ? 0 : at);
}

static void add_unfinished(Lines *lines, Str text)
{
    Buf *line = &lines->unfinished;
    while (line->len + text.len > LINE_BYTES) {
        size_t room = LINE_BYTES - line->len;
        buf_add(line, str_take(text, room));
        text = str_skip(text, room);
        size_t end = window_end(buf_str(line));
        split_at_returns(lines, str_take(buf_str(line), end), line->data[end - 1] != '\r');
        memmove(line->data, line->data + end, line->len - end);
        buf_cut(line, line->len - end);
    }
    buf_add(line, text);
}

static void split(Lines *lines, Str text)
{
    for (size_t end; (end = str_find_char(text, '\n')) != STR_NOT_FOUND;) {
        Str line = str_take(text, end);
        text = str_skip(text, end + 1);
        if (lines->unfinished.len || line.len > LINE_BYTES) {
            add_unfinished(lines, line);
            split_at_returns(lines, buf_str(&lines->unfinished), false);
            buf_cut(&lines->unfinished, 0);
        } else {
            split_at_returns(lines, line, false);
        }
        lines->line_feeds++;
    }
    if (text.len)
        add_unfinished(lines, text);
}

static void begin(Lines *lines)
{
    Str head = buf_str(&lines->head);
    lines->has_begun = true;
    lines->decoder = decoder_for(head);
    Str text = decoder_convert(&lines->decoder, head);
    lines->layout = layout_of(text);
    split(lines, text);
}

void lines_feed(Lines *lines, Str bytes)
{
    if (!lines->has_begun) {
        size_t room = HEAD_BYTES - lines->head.len;
        buf_add(&lines->head, str_take(bytes, room));
        bytes = str_skip(bytes, room);
        if (bytes.len)
            begin(lines);
    }
    for (; bytes.len; bytes = str_skip(bytes, LINE_BYTES))
        split(lines, decoder_convert(&lines->decoder, str_take(bytes, LINE_BYTES)));
}

void lines_end_file(Lines *lines)
{
    if (!lines->has_begun)
        begin(lines);
    if (lines->unfinished.len)
        split(lines, S("\n"));
    release_joined(lines);
    lines_free(lines);
}

void lines_free(Lines *lines)
{
    buf_free(&lines->head);
    decoder_free(&lines->decoder);
    buf_free(&lines->unfinished);
    buf_free(&lines->joined);
    *lines = (Lines){lines->handle, lines->context};
}

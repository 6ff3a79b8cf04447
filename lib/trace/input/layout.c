/* Wrapping shows as a ceiling: no line is wider, and several different ones reach it just where the
 * next goes on. Tables and repeated log lines reach a common width too, but are alike. */
#include "trace/input/layout.h"

#include "trace/input/prefix.h"
#include "trace/parse/frames.h"
#include "trace/parse/markers.h"
#include "trace/scan.h"

#define NARROWEST 40
#define TERMINAL 80
#define WIDEST 260
#define LONGEST_WORD 16 /* a longer one, a path, would overflow any line and so proves nothing */
#define ALIKE_BYTES 12
#define SEVERAL 3

static size_t width_of(Str line)
{
    size_t width = 0;
    for (size_t i = 0; i < line.len; i++)
        width += (line.ptr[i] & 0xC0) != 0x80;
    return width;
}

static Str next_line(Str *rest)
{
    Str line = str_cut(rest, '\n');
    while (last_char(line) == '\r')
        line.len--;
    return line;
}

/* A terminal that is copied as a block pads the lines that it did not wrap. */
static bool is_padded(Str line)
{
    return str_ends_with(line, S("  "));
}

static bool is_customary(size_t width)
{
    return width == 80 || width == 100 || width == 120;
}

/* Does the line start something of its own, whatever stands before it? */
static bool is_fresh(Str line)
{
    Prefix prefix = prefix_read(line);
    Str body = str_trim_start(prefix.body);
    Marker marker;
    if (!str_trim(line).len || line.ptr[0] == '\x1b' || prefix.level || prefix.writer ||
        prefix.pieces > 1 || (str_starts_with(body, S("-")) && is_numbered_source(body)))
        return true;
    if (marker_read_any_exception(body, &marker) && marker.kind == MARKER_EXCEPTION &&
        !str_equal(marker.name, S("error")) && !str_equal(marker.name, S("Error")))
        return true;
    if (!marker_find(body, 0, &marker) || marker.start || marker.kind == MARKER_BARE_NAME)
        return false;
    return marker.kind != MARKER_FRAME || is_upper(body.ptr[0]);
}

static bool is_full(Layout layout, Str line, Str next)
{
    if (line.len > 4 * WIDEST || is_padded(line))
        return false;
    if (!layout.keeps_words)
        return line.len >= layout.width && width_of(line) == layout.width;
    Str word = eat_while(&next, is_visible);
    return word.len && line.len && line.len + 1 + word.len > layout.width &&
           width_of(line) + 1 + width_of(word) > layout.width;
}

bool layout_continues(Layout layout, Str line, Str next)
{
    return is_full(layout, line, next) && !is_fresh(next);
}

bool layout_dropped_space(Layout layout, Str line, Str next)
{
    if (!layout.keeps_words || last_char(line) == ' ')
        return false;
    /* Even those who keep words whole break after a hyphen, and inside a word that fits no line. */
    if (last_char(line) == '-' && is_alnum(char_at(line, line.len - 2)))
        return false;
    size_t word = run_at_end(line, is_visible).len + eat_while(&next, is_visible).len;
    return word <= layout.width || width_of(line) != layout.width;
}

/* The same but for their numbers. */
static bool are_alike(Str a, Str b)
{
    for (size_t i = 0; i < ALIKE_BYTES; i++)
        if (char_at(a, i) != char_at(b, i) && !(is_digit(char_at(a, i)) && is_digit(char_at(b, i))))
            return false;
    return true;
}

/* Lines that look broken at some width. */
typedef struct {
    size_t breaks;
    size_t at_the_column;
    size_t inside_words;
    bool splits_a_marker; /* which nothing but wrapping does */
} Signs;

static bool is_split_marker(Str line, Str next)
{
    line = str_trim(line);
    if (str_starts_with(line, S("File")))
        return line.len == strlen("File") ||
               (str_starts_with(line, S("File \"")) && !str_contains(line, S(" in")) &&
                str_contains(next, S("in ")));
    return str_contains(line, S("block: [")) && !str_contains(line, S(" failed"));
}

static bool looks_broken(Str line, Str next, size_t width)
{
    if (line.len + LONGEST_WORD < width || is_padded(line) ||
        str_find_char(line, '\x1b') != STR_NOT_FOUND)
        return false; /* a colour code takes no room on a screen */
    size_t room = width - MIN(width_of(line), width);
    Str rest = next;
    char end = last_char(line);
    bool is_border =
        end == '|' || end & 0x80 ||
        (is_one_of(end, "-=+*_^~") && is_one_of(char_at(line, line.len - 2), "-=*_^~"));
    return room < LONGEST_WORD && eat_while(&rest, is_visible).len >= room && !is_border &&
           !are_alike(line, next) && !is_fresh(next);
}

static Signs look_for_breaks(Str head, size_t width)
{
    Signs signs = {0};
    Str last_end = {0};
    for (Str line = next_line(&head), next; head.len; line = next) {
        next = next_line(&head);
        if (!looks_broken(line, next, width) || are_alike(str_tail(line, ALIKE_BYTES), last_end))
            continue;
        last_end = str_tail(line, ALIKE_BYTES);
        bool is_at_column = width_of(line) == width;
        signs.breaks++;
        signs.at_the_column += is_at_column;
        signs.inside_words +=
            is_at_column && !is_one_of(last_char(line), ").:") && !is_upper(next.ptr[0]);
        signs.splits_a_marker |= is_split_marker(line, next);
    }
    return signs;
}

typedef struct {
    size_t widest;
    size_t commonest; /* among lines as wide as a terminal, if several share it */
    size_t filled;
    size_t adjacent; /* lines with text right below another */
} Census;

static Census take_census(Str head)
{
    Census census = {0};
    uint16_t counts[WIDEST + 1] = {[0] = SEVERAL};
    bool follows_text = false;
    while (head.len) {
        Str line = next_line(&head);
        if (line.len > census.widest && str_find_char(str_trim(line), ' ') != STR_NOT_FOUND)
            census.widest = MAX(census.widest, width_of(line)); /* a lone word may overflow */
        if (line.len >= TERMINAL && line.len <= WIDEST &&
            ++counts[line.len] > counts[census.commonest])
            census.commonest = line.len;
        census.filled += line.len > 0;
        census.adjacent += line.len && follows_text;
        follows_text = line.len;
    }
    return census;
}

/* The text is wrapped from end to end. */
static Layout find_ceiling(Str head, size_t widest)
{
    if (widest < NARROWEST || widest > WIDEST)
        return (Layout){0};
    Signs signs = look_for_breaks(head, widest);
    size_t needed = is_customary(widest) || signs.splits_a_marker ? 1 : SEVERAL;
    bool is_cut =
        signs.at_the_column >= SEVERAL || signs.inside_words >= needed || signs.splits_a_marker;
    if (is_cut && 2 * signs.at_the_column > signs.breaks)
        return (Layout){.width = widest};
    if (signs.breaks > needed || signs.splits_a_marker)
        return (Layout){.width = widest, .keeps_words = true};
    return (Layout){0};
}

Layout layout_of(Str head)
{
    Census census = take_census(head);
    if (!census.adjacent)
        return (Layout){.is_double_spaced = census.filled > 1};
    Layout layout = find_ceiling(head, census.widest);
    /* Or only the part of it that was copied from a terminal. */
    if (!layout.width && census.commonest) {
        Signs signs = look_for_breaks(head, census.commonest);
        if (signs.inside_words >= SEVERAL || (signs.inside_words && signs.splits_a_marker))
            layout.width = census.commonest;
    }
    return layout;
}

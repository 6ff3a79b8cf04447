#include "thread/markup/raw.h"
#include "base/map.h"
#include "base/regex.h"

/* Outside a fence, cooking deletes `<module>`, eats underscores, asterisks and backticks, curls
 * quotes and drops indentation. It leaves letters and digits outside angle brackets alone, so those
 * are the key by which a cooked line finds its source. */

typedef struct {
    Str text;
    uint32_t next_alike; /* the next line with the same key, or MAP_ABSENT */
} SourceLine;

typedef struct {
    VEC(SourceLine) lines;
    Map first_unused; /* by key */
    Buf letters;
} RawText;

STATIC_REGEX frame_mark = {
    "Traceback \\(most recent|File \\S.{0,300}, line \\d|Assertion .{1,200} failed"};
STATIC_REGEX error_mark = {"(?:Error|Exception): "};
STATIC_REGEX tag = {"</?[A-Za-z][^<>\\n]{0,200}>"};

/* Zero for a line with no letter or digit. */
static uint64_t key_of(RawText *source, Str line)
{
    buf_cut(&source->letters, 0);
    while (line.len) {
        Match match;
        bool has_tag = regex_find(&tag, line, &match);
        size_t plain = has_tag ? (size_t)(match.groups[0].ptr - line.ptr) : line.len;
        for (size_t i = 0; i < plain; i++)
            if (is_alnum(line.ptr[i]))
                buf_add_char(&source->letters, line.ptr[i]);
        line = str_skip(line, plain + (has_tag ? match.groups[0].len : 0));
    }
    return source->letters.len ? hash_str(buf_str(&source->letters), 0) : 0;
}

static void source_read(RawText *source, Str raw)
{
    while (raw.len) {
        Str line = str_trim_end(str_cut(&raw, '\n'));
        if (str_eat(&line, S(">")))
            str_eat(&line, S(" "));
        vec_push(&source->lines, (SourceLine){line});
    }
    for (uint32_t i = (uint32_t)source->lines.count; i--;) {
        uint64_t key = key_of(source, source->lines.items[i].text);
        source->lines.items[i].next_alike = map_get(&source->first_unused, key);
        map_put(&source->first_unused, key, i);
    }
}

/* The line as typed, or empty if it cannot be found. */
static Str source_take(RawText *source, Str cooked_line)
{
    uint64_t key = key_of(source, cooked_line);
    uint32_t at = key ? map_get(&source->first_unused, key) : MAP_ABSENT;
    if (at >= source->lines.count)
        return S("");
    SourceLine line = source->lines.items[at];
    if (line.next_alike != MAP_ABSENT)
        map_put(&source->first_unused, key, line.next_alike);
    return line.text;
}

static Str repaired(Arena *arena, RawText *source, Str text, bool is_traceback)
{
    STATIC_REGEX deliberate_markup = {"^\\s*[*`#]|\\*\\*$|```|</?(?:b|br|code|em|i|pre|strong)>"};
    Buf out = {0};
    while (text.len) {
        Str line = str_cut(&text, '\n'), typed = source_take(source, line);
        bool is_better = typed.len && (is_traceback || regex_find(&tag, typed, NULL)) &&
                         !regex_find(&deliberate_markup, typed, NULL);
        buf_add(&out, is_better ? typed : line);
        if (text.len)
            buf_add_char(&out, '\n');
    }
    return buf_finish(&out, arena);
}

void blocks_repair_from_raw(Arena *arena, Str raw, BlockList *blocks)
{
    RawText source = {0};
    vec_each(block, blocks) {
        if (block->kind != BLOCK_PROSE && block->kind != BLOCK_QUOTATION)
            continue;
        bool is_traceback = regex_find(&frame_mark, block->text, NULL);
        if (!is_traceback && !regex_find(&error_mark, block->text, NULL))
            continue;
        if (!source.lines.count)
            source_read(&source, raw);
        block_set_text(arena, block, repaired(arena, &source, block->text, is_traceback));
    }
    vec_free(&source.lines);
    map_free(&source.first_unused);
    buf_free(&source.letters);
}

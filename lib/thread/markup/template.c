/* Every report in a repository has the same headings, and hundreds of the same words in its output
 * of collect_env. Left in, they make all of them look alike. Whatever may be an error stays. */
#include "thread/markup/template.h"

#include "base/map.h"
#include "base/regex.h"

#define HEADING_MAX_BYTES 100
#define DUMP_MIN_LINES 3

/* clang-format off */
#define ENVIRONMENT_HEADINGS \
    "(?:(?:your|my|whats your) )?(?:current |system |runtime )?(?:environment|env|versions?" \
    "|system|platform|setup|desktop|operating system|os)(?: info(?:rmation)?| details)?" \
    "(?: please complete the following information)?|.*\\b(?:collect ?env|rocminfo|pip freeze).*"

STATIC_REGEX environment_heading = {"^(?:" ENVIRONMENT_HEADINGS ")\\z"};

STATIC_REGEX usual_heading = {
    "^(?:" ENVIRONMENT_HEADINGS
    "|(?:describe the |bug |issue |problem )?(?:bug|description|problem|issue|question|summary)"
    "|bug report|questions and help|what is your question|what have you tried"
    "|(?:steps |how )?to reproduce(?: the \\w+)?|reproduction|code(?: sample)?"
    "|(?:expected|actual|current) (?:behaviou?r|results?)|(?:relevant )?logs?(?: output)?"
    "|additional (?:context|information)|screenshots|error (?:messages?|logs)(?: and logs)?"
    "|checklist|before (?:submitting|asking).*|search before asking|no response)\\z"};

STATIC_REGEX checklist_item = {"^\\[[ xX]\\] "};

STATIC_REGEX dump_line = {
    "(?im)^\\W{0,4}(?:(?:pytorch|python|cuda runtime|cudnn|gcc|clang|cmake|nvidia driver) version"
    "|is debug build|cuda used to build|is cuda available|pip3?\\]|conda\\]|cpu op-mode"
    "|vulnerability \\w+|numa node)"};

STATIC_REGEX may_be_error = {"(?i)error|exception|traceback|\\bfault|\\bfail|abort|\\bkilled"};
/* clang-format on */

/* Its words in lower case, without emoji, marks or apostrophes. */
static Str fold(Str text, char room[HEADING_MAX_BYTES])
{
    size_t len = 0;
    for (size_t i = 0; i < text.len && len < HEADING_MAX_BYTES; i++) {
        if (is_alnum(text.ptr[i]))
            room[len++] = to_lower(text.ptr[i]);
        else if (len && room[len - 1] != ' ' && text.ptr[i] != '\'')
            room[len++] = ' ';
    }
    return str_trim_end((Str){room, len});
}

/* Blocks do not tell headings from paragraphs, so the Markdown is asked. */
static Map headings_of(Str raw)
{
    Map headings = {0};
    char room[HEADING_MAX_BYTES];
    while (raw.len) {
        Str line = str_trim(str_cut(&raw, '\n'));
        if (str_starts_with(line, S("#")) || str_starts_with(line, S("**")))
            map_put(&headings, hash_str(fold(line, room), 0), 0);
    }
    return headings;
}

static bool has_lines(Str text, Regex *pattern, size_t count)
{
    while (text.len && count) {
        Str line = str_cut(&text, '\n');
        count -= !pattern || regex_find(pattern, line, NULL);
    }
    return !count;
}

void blocks_mark_boilerplate(Str raw, BlockList *blocks)
{
    Map headings = headings_of(raw);
    bool is_in_environment = false;
    vec_each(block, blocks) {
        char room[HEADING_MAX_BYTES];
        Str words = fold(block->text, room);
        bool is_short =
            block->kind == BLOCK_PROSE && words.len && block->text.len < HEADING_MAX_BYTES;
        bool is_usual = is_short && regex_find(&usual_heading, words, NULL);
        if (is_usual || (is_short && map_get(&headings, hash_str(words, 0)) != MAP_ABSENT)) {
            is_in_environment = regex_find(&environment_heading, words, NULL);
            block->is_boilerplate = is_usual;
        } else if (regex_find(&checklist_item, block->text, NULL)) {
            block->is_boilerplate = true;
        } else {
            block->is_boilerplate =
                has_lines(block->text, is_in_environment ? NULL : &dump_line, DUMP_MIN_LINES) &&
                !regex_find(&may_be_error, block->text, NULL);
        }
    }
    map_free(&headings);
}

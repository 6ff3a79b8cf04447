#include "thread/solution/sentences.h"

#include "base/regex.h"

Str sentence_next(Str *rest)
{
    STATIC_REGEX end = {"\\n|(?<!\\be\\.g|\\bi\\.e|\\bE\\.g|\\bvs|\\betc|\\.\\.|^\\d)[.!?](?= )"};
    Match match;
    size_t length = rest->len;
    if (regex_find(&end, *rest, &match))
        length = (size_t)(match.groups[0].ptr - rest->ptr) + 1;
    Str sentence = str_trim(str_take(*rest, length));
    *rest = str_skip(*rest, length);
    return sentence;
}

Str sentence_fold(Str sentence, Folded *room)
{
    room->len = 0;
    while (sentence.len && room->len < FOLDED_MAX) {
        if (str_eat(&sentence, S("'")) || str_eat(&sentence, S("’")) ||
            str_eat(&sentence, S("´")) || str_eat(&sentence, S("`")))
            continue;
        char c = is_space(sentence.ptr[0]) ? ' ' : to_lower(sentence.ptr[0]);
        if (c != ' ' || (room->len && room->bytes[room->len - 1] != ' '))
            room->bytes[room->len++] = c;
        sentence = str_skip(sentence, 1);
    }
    return (Str){room->bytes, room->len};
}

bool line_is_code(Str line)
{
    /* Unless it ends as a sentence does: an assignment, a call, a statement, a command, output. */
    STATIC_REGEX code = {
        "(?x) ^\\s* (?! [^\\#]* (?:\\ [a-z]+,?){2} [.!] \\s*$ ) (?:"
        "  [\\w.]+ (?:\\[[^=]*\\])? (?:,\\ ?[\\w.]+)* \\ *[-+*/]?=[^=]"
        "| [\\w.]+ [(\\[] .* [)\\],(;] \\s* (?:\\#.*)? $"
        "| (?:import|from) \\ [\\w.]+ (?:$|\\ import\\ |\\ as\\ |,)"
        "| (?:def|class|for|if|elif|else|while|with|try|except) \\b [^,]* :\\s*$"
        "| (?:def|class) \\ \\w+\\( | return\\b"
        "| !?(?:pip3?|conda|python3?|sudo|export)\\ [^,]*[^.]$"
        "| \\# | \\$\\  | >>> | -+>\\  | [\\])}] | Traceback\\ \\( | File\\ .*,\\ line\\ \\d"
        ")"};
    return regex_find(&code, str_take(line, FOLDED_MAX), NULL);
}

bool post_has_code(const PostText *text)
{
    for (const Block *block = text->blocks; block < text->blocks + text->block_count; block++) {
        if (block->kind == BLOCK_CODE)
            return true;
        bool is_own = block->kind == BLOCK_PROSE || block->kind == BLOCK_QUOTATION;
        for (Str lines = block->text; is_own && lines.len;)
            if (line_is_code(str_cut(&lines, '\n')))
                return true;
    }
    return false;
}

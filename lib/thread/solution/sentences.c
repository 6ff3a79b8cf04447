#include "thread/solution/sentences.h"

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

/* A sentence goes on in a line that starts in lower case. Moves past what it takes. */
static Str with_wrapped_lines(Str sentence, Sentences *sentences)
{
    while (sentence.len && sentence.len < FOLDED_MAX && !sentences->line.len &&
           !strchr(".!?:", sentence.ptr[sentence.len - 1])) {
        Str rest = sentences->lines, next = str_trim(str_cut(&rest, '\n'));
        if (!next.len || !is_lower(next.ptr[0]) || line_is_code(next))
            break;
        Str more = sentence_next(&next);
        sentence.len = (size_t)(more.ptr + more.len - sentence.ptr);
        sentences->lines = rest;
        sentences->line = next;
    }
    return sentence;
}

bool sentences_next(Sentences *sentences, Str *sentence)
{
    while (!sentences->line.len) {
        while (!sentences->lines.len) {
            if (sentences->next_block == sentences->text->block_count)
                return false;
            const Block *block = &sentences->text->blocks[sentences->next_block++];
            sentences->lines = block->kind == BLOCK_PROSE ? block->text : S("");
        }
        Str line = str_cut(&sentences->lines, '\n');
        sentences->line = line_is_code(line) ? S("") : line;
    }
    *sentence = with_wrapped_lines(sentence_next(&sentences->line), sentences);
    return sentences->count++ < MAX_SENTENCES;
}

bool post_says(const PostText *text, Regex *pattern)
{
    Folded room;
    Sentences sentences = {text};
    for (Str sentence; sentences_next(&sentences, &sentence);)
        if (regex_find(pattern, sentence_fold(sentence, &room), NULL))
            return true;
    return false;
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
    STATIC_REGEX code = {"(?x) ^\\s* (?! [^\\#]* (?:\\ [a-z]+,?){2} [.!] \\s*$ ) (?:"
                         "  [\\w.]+ (?:\\[[^=]*\\])? (?:,\\ ?[\\w.]+)* \\ *[-+*/]?=[^=]"
                         "| [\\w.]+ [(\\[] .* [)\\],(;] \\s* (?:\\#.*)? $"
                         "| (?:import|from) \\ [\\w.]+ (?:$|\\ import\\ |\\ as\\ |,)"
                         "| (?:def|class|for|if|elif|else|while|with|try|except) \\b [^,]* :\\s*$"
                         "| (?:def|class) \\ \\w+\\( | return\\b"
                         "| !?(?:pip3?|conda|python3?|sudo|export)\\ [^,]*[^.]$"
                         "| \\#(?!\\d+\\b) | \\$\\  | >>> | -+>\\  | [\\])}] | Traceback\\ \\( | "
                         "File\\ .*,\\ line\\ \\d"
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

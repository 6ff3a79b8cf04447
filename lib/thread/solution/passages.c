#include "thread/solution/passages.h"

#include "thread/solution/phrases.h"
#include "thread/solution/sentences.h"

/* No answer keeps its point back for longer. */
#define MAX_PASSAGES 120
#define SIGNATURE_MAX_BYTES 30

typedef struct {
    PassageList list;
    const Block *block;
    Str gap;
    bool has_signed_off;
} Cutter;

static void add(Cutter *cutter, Passage passage)
{
    passage.block = cutter->block;
    passage.gap = cutter->gap;
    if (cutter->list.count < MAX_PASSAGES)
        vec_push(&cutter->list, passage);
    cutter->gap = S(" ");
}

/* "Cheers, and see this" is no mere courtesy if "this" is a link. */
static bool holds_link(const Block *block, Str sentence)
{
    for (size_t i = 0; i < MIN(block->link_count, MAX_PASSAGES); i++) {
        Str label = block->links[i].label;
        if (label.ptr < sentence.ptr + sentence.len && sentence.ptr < label.ptr + label.len)
            return true;
    }
    return false;
}

static void add_sentence(Cutter *cutter, Str sentence, bool is_quoted)
{
    Match greeting;
    Folded room;
    if (!cutter->list.count && regex_find(&greeting_phrases, sentence, &greeting))
        sentence = str_skip(sentence, greeting.groups[0].len);
    Str folded = sentence_fold(sentence, &room);
    bool is_signature = cutter->has_signed_off && sentence.len <= SIGNATURE_MAX_BYTES;
    cutter->has_signed_off = cutter->list.count && regex_find(&sign_off_phrases, folded, NULL);
    bool is_courtesy =
        is_signature || cutter->has_signed_off || regex_find(&courtesy_phrases, folded, NULL);
    if (sentence.len && (!is_courtesy || holds_link(cutter->block, sentence)))
        add(cutter, (Passage){sentence, .is_quoted = is_quoted});
}

/* Takes the code that `*lines` starts with, if any: lines of it that nobody fenced stay together.
 */
static Str take_code(Str *lines)
{
    Str code = str_take(*lines, 0);
    for (Str rest = *lines; rest.len; *lines = rest) {
        Str line = str_cut(&rest, '\n');
        bool continues = code.len && line.len && is_space(line.ptr[0]);
        if (!continues && !line_is_code(line))
            break;
        code.len = (size_t)(line.ptr + line.len - code.ptr);
    }
    return code;
}

static void add_paragraph(Cutter *cutter, Str lines, bool is_quoted)
{
    while (lines.len && cutter->list.count < MAX_PASSAGES) {
        Str code = take_code(&lines);
        if (code.len)
            add(cutter, (Passage){code, .is_code = true});
        else
            for (Str line = str_cut(&lines, '\n'); line.len;)
                add_sentence(cutter, sentence_next(&line), is_quoted);
        if (str_equal(cutter->gap, S(" ")))
            cutter->gap = S("\n");
    }
}

PassageList passages_of(const PostText *answer)
{
    Cutter cutter = {0};
    for (const Block *block = answer->blocks; block < answer->blocks + answer->block_count;
         block++) {
        cutter.gap = S("\n\n");
        cutter.block = block;
        if (block->kind == BLOCK_CODE || is_address(block))
            add(&cutter, (Passage){block->text, .is_code = block->kind == BLOCK_CODE});
        else if (block->kind != BLOCK_QUOTED_POST && block->kind != BLOCK_CAPTION)
            add_paragraph(&cutter, block->text, block->kind == BLOCK_QUOTATION);
    }
    return cutter.list;
}

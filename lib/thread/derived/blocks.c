#include "thread/derived/blocks.h"

#include "base/regex.h"
#include "trace/analyser.h"

#define LAST_LINE_MAX_BYTES KIB

static bool ends_in_error(const Block *block)
{
    STATIC_REGEX last_line = {"(?:Error|Exception): [^\\n]*[^:\\s]\\s*\\z"};
    Str end = str_skip(block->text, block->text.len - MIN(block->text.len, LAST_LINE_MAX_BYTES));
    return block->kind != BLOCK_PROSE && regex_find(&last_line, end, NULL);
}

/* A message may run over several lines, but not beyond the block that it was pasted in: what
 * follows is fed as another file. Other breaks between blocks prove nothing, since Markdown makes
 * several of a traceback that nobody fenced. */
const Diagnosis *diagnose_post(Arena *arena, const PostText *post)
{
    Analyser *analyser = analyser_new();
    for (size_t i = 0; i < post->block_count; i++) {
        const Block *block = &post->blocks[i];
        if (!is_authors_own(block))
            continue;
        analyser_feed(analyser, block->text);
        analyser_feed(analyser, S("\n\n"));
        if (ends_in_error(block))
            analyser_begin_file(analyser, S(""));
    }
    const Diagnosis *diagnosis = analyser_finish(analyser, &NO_JOB_OPTIONS, arena);
    analyser_free(analyser);
    return diagnosis;
}

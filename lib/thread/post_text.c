#include "thread/post_text.h"

#include "thread/markup/cooked.h"
#include "thread/markup/markdown.h"
#include "thread/markup/raw.h"
#include "thread/markup/replies.h"
#include "thread/markup/template.h"

#include <libxml/parser.h>

void post_text_init(void)
{
    xmlInitParser();
}

static Str own_text(Arena *arena, BlockList *blocks)
{
    Buf text = {0};
    vec_each(block, blocks) {
        if (block->kind == BLOCK_QUOTED_POST || block->kind == BLOCK_CAPTION ||
            block->kind == BLOCK_IMAGE || block->is_boilerplate)
            continue;
        buf_add(&text, text.len ? S("\n\n") : S(""));
        buf_add(&text, block->text);
    }
    return buf_finish(&text, arena);
}

/* Posts with no author belong to nobody: two of them need not be by one person. */
static bool is_by_asker(const Topic *topic, const Post *post)
{
    const Post *first = &topic->posts[0];
    if (first->number != 1)
        return false;
    return post == first || (post->author.len && str_equal(post->author, first->author));
}

const PostText *post_texts(Arena *arena, const Topic *topic)
{
    PostText *texts = ARENA_NEW(arena, PostText, topic->post_count);
    BlockList blocks = {0};
    for (size_t i = 0; i < topic->post_count; i++) {
        const Post *post = &topic->posts[i];
        blocks.count = 0;
        if (post->cooked.len)
            blocks_from_cooked(arena, post->cooked, topic->id, &blocks);
        else
            blocks_from_markdown(arena, post->raw, topic->id, &blocks);
        if (post->raw.len)
            blocks_repair_from_raw(arena, post->raw, &blocks);
        if (topic_is_issue(topic) && !i)
            blocks_mark_boilerplate(post->raw, &blocks);
        else if (topic_is_issue(topic))
            blocks_mark_quoted_posts(texts, i, post, &blocks);
        texts[i] = (PostText){
            .post = post,
            .is_by_asker = is_by_asker(topic, post),
            .blocks = arena_copy(arena, blocks.items, blocks.count * sizeof(Block)),
            .block_count = blocks.count,
            .text = own_text(arena, &blocks),
        };
    }
    vec_free(&blocks);
    return texts;
}

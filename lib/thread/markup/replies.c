#include "thread/markup/replies.h"

/* Fewer bytes than these may be the same by chance. */
#define QUOTATION_MIN_BYTES 12
#define PROSE_MIN_BYTES 40

/* These keep the time linear: the report and a few recent posts are searched, for a few blocks. */
#define LOOK_BACK 20
#define MAX_TRACED_BLOCKS 20
#define TRACED_BYTES 200

/* The number of the post that has these words; or 0. */
static int32_t post_with(const PostText *earlier, size_t count, Str author, Str words)
{
    for (size_t i = 0; i < count; i = MAX(i + 1, count - MIN(count, LOOK_BACK))) {
        bool is_own = author.len && str_equal(earlier[i].post->author, author);
        if (!is_own && str_contains(earlier[i].text, words))
            return earlier[i].post->number;
    }
    return 0;
}

void blocks_mark_quoted_posts(const PostText *earlier, size_t count, const Post *post,
                              BlockList *blocks)
{
    for (size_t i = 0; i < MIN(blocks->count, MAX_TRACED_BLOCKS); i++) {
        Block *block = &blocks->items[i];
        Str text = block->text, words = {0};
        if (block->kind == BLOCK_QUOTATION && text.len >= QUOTATION_MIN_BYTES)
            words = str_take(text, TRACED_BYTES);
        else if (block->kind == BLOCK_PROSE && text.len >= PROSE_MIN_BYTES)
            words = text;
        int32_t number = words.len ? post_with(earlier, count, post->author, words) : 0;
        if (number) {
            block->kind = BLOCK_QUOTED_POST;
            block->quoted_post = number;
        }
    }
}

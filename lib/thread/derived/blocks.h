/* A post's blocks, as the analyser and the index read them. */
#pragma once

#include "thread/post_text.h"
#include "trace/diagnosis.h"

/* Not somebody else's post, a link's preview, a caption or a template's words. */
static inline bool is_authors_own(const Block *block)
{
    return !block->is_boilerplate && (block->kind == BLOCK_PROSE || block->kind == BLOCK_CODE ||
                                      block->kind == BLOCK_QUOTATION);
}

const Diagnosis *diagnose_post(Arena *arena, const PostText *post);

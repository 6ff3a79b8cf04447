/* A thread's words, each with its weight in that thread, and a sketch of its question. */
#pragma once

#include "thread/derived/words.h"
#include "thread/post_text.h"

/* Beyond this the lightest go: a thread that long is mostly logs and listings. */
#define THREAD_MAX_TERMS 1024
#define IMPACT_MAX UINT8_MAX

/* Distinct keys in ascending order, and beside each how much it says of its owner, from 1. */
typedef struct {
    const Key *keys;
    const uint8_t *impacts;
    size_t count;
} Terms;

/* `answer` is the post that solved the thread, or NULL. */
Terms terms_of(Arena *arena, const Topic *topic, const PostText *texts, const Post *answer);

#define SKETCH_SIZE 8

/* Two texts agree in about as large a share of these hashes as of their pairs of words (MinHash).
 * All are zero for a text without words. */
typedef struct {
    uint16_t hashes[SKETCH_SIZE];
} Sketch;

Sketch sketch_of(Str text);
bool sketch_is_empty(const Sketch *sketch);
size_t sketch_agreement(const Sketch *a, const Sketch *b);

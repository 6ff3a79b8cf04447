/* A forum's categories, and which of them the operator wants. */
#pragma once

#include "base/vec.h"
#include "sync/client.h"

typedef struct {
    int64_t id, parent_id;
    int64_t topic_count; /* negative if the forum does not say */
    Str slug;
    bool is_restricted; /* itself, or by its parent */
    bool is_named;      /* by the operator */
    bool is_chosen;     /* named, or under one that is; or any, if none is named */
} Category;

/* The zero value is empty, as it stays for a forum that does not describe its categories. */
typedef struct {
    VEC(Category) all;
    Arena arena;
} Categories;

void categories_free(Categories *categories);

/* Replaces `categories` with what the forum says now. Fails if it cannot be asked, or lacks a
 * category that the operator named. */
MUST_CHECK bool categories_fetch(Client *client, const SourceConfig *config, Categories *categories,
                                 Error *error);

typedef enum {
    CATEGORY_WANTED,
    CATEGORY_UNWANTED,
    CATEGORY_UNKNOWN, /* the forum has not described it, and it matters what it is */
} CategoryChoice;

/* `id` is 0 for a topic that names no category. */
CategoryChoice categories_choose(const Categories *categories, const SourceConfig *config,
                                 int64_t id);

/* /c/PARENT/SLUG/ID. Discourse goes by the id, and redirects if a slug is wrong. */
Str category_path(Arena *arena, const Categories *categories, const Category *category);

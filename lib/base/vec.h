/* A growing array on the heap, of any type. The zero value is empty. The macros take a pointer to
 * the vector, and evaluate it more than once. Growth moves the items.
 *
 *     VEC(Post) posts = {0};
 *     vec_push(&posts, post);
 *     vec_each(each, &posts) use(each->number);
 *     vec_free(&posts); */
#pragma once

#include "base/alloc.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot be in parentheses */
#define VEC(Type)               \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

#define vec_each(item, vec)                                \
    for (__typeof__((vec)->items[0]) *item = (vec)->items; \
         item && item < (vec)->items + (vec)->count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

#define vec_push(vec, ...)                                                                     \
    do {                                                                                       \
        if ((vec)->count == (vec)->capacity) {                                                 \
            (vec)->capacity = (vec)->capacity ? 2 * (vec)->capacity : 8;                       \
            (vec)->items = xreallocarray((vec)->items, (vec)->capacity, sizeof *(vec)->items); \
        }                                                                                      \
        (vec)->items[(vec)->count] = (__VA_ARGS__);                                            \
        (vec)->count++;                                                                        \
    } while (0)

#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/* qsort, which must not be given the NULL of an empty array. */
#define SORT(items, count, compare) \
    ((count) > 1 ? qsort(items, count, sizeof *(items), compare) : (void)0)

/* Three-way comparison of two numbers, for comparators. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

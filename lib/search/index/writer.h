/* The writer's side of a set of records: it takes changes, and gives views that never change. One
 * that is zero but for its type is empty. Only one thread may call these, view_release included. */
#pragma once

#include "base/map.h"
#include "search/index/view.h"

typedef struct {
    const RecordType *type;
    View view;            /* with removals as they stand, and without `staged` */
    VEC(Record *) staged; /* added since the last view; NULL where removed again */
    Map places_in_staged; /* by identity */
} IndexWriter;

/* Takes the record over. None of its identity may be in the set. */
void writer_add(IndexWriter *writer, Record *record);

/* The record that sorts as `like` does, or NULL. */
Record *writer_find(const IndexWriter *writer, const Record *like);

/* `record` is in the set. It is freed once no view shows it. */
void writer_remove(IndexWriter *writer, Record *record);

/* Leaves the set empty. Its views stay good. */
void writer_clear(IndexWriter *writer);

View writer_view(IndexWriter *writer);
void view_release(View *view);

/* The threads in memory. One writer stages changes and publishes them; any number of readers hold
 * immutable snapshots, and never wait for it. What a snapshot answers depends only on the threads
 * in it, not on the order or the batches in which they came, so replicas agree. */
#pragma once

#include "thread/derived/thread.h"

typedef struct Index Index;
typedef struct Snapshot Snapshot;

Index *index_new(void);
void index_free(Index *index); /* once every snapshot is released */

/* The writer's side. Nothing shows before index_publish. */
void index_put(Index *index, const Thread *thread); /* copies it; replaces its earlier version */
void index_remove(Index *index, Str source, int64_t id);
void index_clear(Index *index);
void index_publish(Index *index);

/* The readers' side. A snapshot's threads are valid until its release, which any thread may do. */
const Snapshot *index_acquire(Index *index);
void snapshot_release(const Snapshot *snapshot);

size_t snapshot_count(const Snapshot *snapshot);
const Thread *snapshot_find(const Snapshot *snapshot, Str source, int64_t id); /* or NULL */

/* Every thread, in no set order. Start `*cursor` at 0; NULL is the end. */
const Thread *snapshot_next(const Snapshot *snapshot, size_t *cursor);

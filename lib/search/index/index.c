/* Readers count themselves in and out, and do nothing else: the writer alone builds and frees. It
 * frees a retired snapshot at the first publish that finds it unread. */
#include "search/index/snapshot.h"
#include "search/index/writer.h"

#include <stdatomic.h>

struct Index {
    IndexWriter threads, signatures;
    bool has_changes;
    Snapshot *_Atomic current;
    Snapshot *retired;
    _Atomic size_t arriving; /* readers who may have seen a snapshot, and are not counted in it */
};

Index *index_new(void)
{
    Index *index = xcalloc(1, sizeof *index);
    index->threads.type = &thread_records;
    index->signatures.type = &signature_records;
    index->current = xcalloc(1, sizeof(Snapshot));
    return index;
}

static void snapshot_free(Snapshot *snapshot)
{
    view_release(&snapshot->threads);
    view_release(&snapshot->signatures);
    free(snapshot);
}

/* Whoever arrives after the check sees only the current snapshot. */
static void free_unread(Index *index)
{
    if (atomic_load(&index->arriving))
        return;
    for (Snapshot **link = &index->retired; *link;) {
        Snapshot *snapshot = *link;
        if (atomic_load(&snapshot->readers)) {
            link = &snapshot->older;
        } else {
            *link = snapshot->older;
            snapshot_free(snapshot);
        }
    }
}

void index_free(Index *index)
{
    if (!index)
        return;
    index_clear(index);
    free_unread(index);
    snapshot_free(index->current);
    free(index);
}

static const Signature *share_signature(Index *index, const Signature *signature)
{
    Record name = signature_name(signature);
    SignatureRecord *shared = (SignatureRecord *)writer_find(&index->signatures, &name);
    if (!shared) {
        shared = signature_record_new(signature);
        writer_add(&index->signatures, &shared->record);
    }
    shared->mentions++;
    return &shared->signature;
}

static void unshare_signature(Index *index, const Signature *signature)
{
    SignatureRecord *shared =
        (SignatureRecord *)((char *)signature - offsetof(SignatureRecord, signature));
    if (!--shared->mentions)
        writer_remove(&index->signatures, &shared->record);
}

void index_put(Index *index, const Thread *thread)
{
    Mention mentions[THREAD_MAX_MENTIONS];
    for (size_t i = 0; i < thread->mention_count; i++)
        mentions[i] = (Mention){share_signature(index, thread->mentions[i].signature),
                                thread->mentions[i].place};
    ThreadRecord *made = thread_record_new(thread, mentions);
    index_remove(index, thread->source, thread->id);
    writer_add(&index->threads, &made->record);
    index->has_changes = true;
}

void index_remove(Index *index, Str source, int64_t id)
{
    Record name = thread_name(source, id);
    ThreadRecord *found = (ThreadRecord *)writer_find(&index->threads, &name);
    if (!found)
        return;
    for (size_t i = 0; i < found->thread.mention_count; i++)
        unshare_signature(index, found->thread.mentions[i].signature);
    writer_remove(&index->threads, &found->record);
    index->has_changes = true;
}

void index_clear(Index *index)
{
    writer_clear(&index->threads);
    writer_clear(&index->signatures);
    index->has_changes = true;
}

void index_publish(Index *index)
{
    if (index->has_changes) {
        Snapshot *snapshot = xcalloc(1, sizeof *snapshot);
        snapshot->threads = writer_view(&index->threads);
        snapshot->signatures = writer_view(&index->signatures);
        Snapshot *previous = atomic_exchange(&index->current, snapshot);
        previous->older = index->retired;
        index->retired = previous;
        index->has_changes = false;
    }
    free_unread(index);
}

const Snapshot *index_acquire(Index *index)
{
    atomic_fetch_add(&index->arriving, 1);
    Snapshot *snapshot = atomic_load(&index->current);
    atomic_fetch_add(&snapshot->readers, 1);
    atomic_fetch_sub(&index->arriving, 1);
    return snapshot;
}

void snapshot_release(const Snapshot *snapshot)
{
    if (snapshot)
        atomic_fetch_sub(&((Snapshot *)snapshot)->readers, 1);
}

size_t snapshot_count(const Snapshot *snapshot)
{
    return snapshot->threads.count;
}

const Thread *snapshot_find(const Snapshot *snapshot, Str source, int64_t id)
{
    Record name = thread_name(source, id);
    Ref ref = view_find(&snapshot->threads, &name);
    return ref == REF_NONE ? NULL : thread_at(&snapshot->threads, ref);
}

const Thread *snapshot_next(const Snapshot *snapshot, size_t *cursor)
{
    const ThreadRecord *next = (const ThreadRecord *)view_next(&snapshot->threads, cursor);
    return next ? &next->thread : NULL;
}

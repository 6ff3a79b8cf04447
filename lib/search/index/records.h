/* What the index holds, and the keys under which it files each thing.
 *
 * There are two sets of records. A signature is filed under its fingerprint, its kind, its words
 * and its pairs of words. A thread is filed under its signatures, their fingerprints and kinds, and
 * its words. A query finds the few signatures like its own, and only then their best threads, so
 * its work does not grow with the thousands of threads that may share an error. */
#pragma once

#include "search/index/view.h"
#include "thread/derived/thread.h"

typedef struct {
    Record record;
    uint32_t mentions; /* by threads in the index; only the writer looks */
    Signature signature;
} SignatureRecord;

typedef struct {
    Record record;
    Thread thread; /* its mentions point into SignatureRecords */
} ThreadRecord;

extern const RecordType signature_records, thread_records;

static inline const Signature *signature_at(const View *signatures, Ref ref)
{
    return &((const SignatureRecord *)view_record(signatures, ref))->signature;
}

static inline const Thread *thread_at(const View *threads, Ref ref)
{
    return &((const ThreadRecord *)view_record(threads, ref))->thread;
}

/* Starts to fetch what scoring it will read. */
static inline void thread_prefetch(const Thread *thread)
{
    size_t count = MIN(thread->terms.count, THREAD_MAX_TERMS / 2);
    prefetch(thread->terms.keys, count * sizeof(Key));
    prefetch(thread->terms.impacts, count);
    for (size_t i = 0; i < thread->mention_count; i++)
        prefetch(thread->mentions[i].signature, 2 * CACHE_LINE);
}

static inline Key fingerprint_key(const Signature *signature)
{
    return key_of_hash(signature->identity.fingerprint);
}

Key kind_key(const Kind *kind);

/* Resolved and unresolved threads are filed apart: they are counted apart, and most queries want
 * only the resolved. */
static inline Key mention_key(const Signature *signature, bool resolved)
{
    return key_of_pair(signature->hash, resolved);
}

/* For all the signatures that differ only after their first sentence. */
static inline Key same_error_key(const Signature *signature, bool resolved)
{
    return key_of_pair(signature->identity.fingerprint ^ signature->identity.variant, resolved);
}

/* Records that sort as a thing's own does, to look it up by. */
Record signature_name(const Signature *signature);
Record thread_name(Str source, int64_t id);

SignatureRecord *signature_record_new(const Signature *signature);

/* A copy of `thread`, but with `mentions` for its own. */
ThreadRecord *thread_record_new(const Thread *thread, const Mention *mentions);

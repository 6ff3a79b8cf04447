#include "search/index/records.h"

#include "base/buf.h"
#include "base/map.h"
#include "search/index/prior.h"

Key kind_key(const Kind *kind)
{
    return key_of_hash(hash_str(str_from(kind->id), 0));
}

Record signature_name(const Signature *signature)
{
    return (Record){.order = signature->hash, .identity = signature->hash};
}

Record thread_name(Str source, int64_t id)
{
    return (Record){.order = (uint64_t)id, .identity = hash_str(source, (uint64_t)id)};
}

/* A record's keys as they are gathered. */
typedef struct {
    Key *keys;
    uint8_t *impacts;
    size_t count;
} Filing;

/* Keeps the keys ascending and distinct. Of two impacts the first stands. */
static void file_under(Filing *filing, Key key, uint8_t impact)
{
    size_t at = filing->count;
    while (at && filing->keys[at - 1] > key)
        at--;
    if (at && filing->keys[at - 1] == key)
        return;
    size_t after = filing->count++ - at;
    memmove(filing->keys + at + 1, filing->keys + at, after * sizeof(Key));
    memmove(filing->impacts + at + 1, filing->impacts + at, after);
    filing->keys[at] = key;
    filing->impacts[at] = impact;
}

/* Deals out one block. Take the most strictly aligned things first. */
static void *take(char **space, size_t size)
{
    *space += size;
    return *space - size;
}

static void *take_copy(char **space, const void *bytes, size_t size)
{
    return size ? memcpy(take(space, size), bytes, size) : *space;
}

SignatureRecord *signature_record_new(const Signature *signature)
{
    size_t words_size = signature->word_count * sizeof(Key);
    char *space = xmalloc(sizeof(SignatureRecord) + words_size);
    SignatureRecord *made = take(&space, sizeof *made);
    *made = (SignatureRecord){.record = signature_name(signature), .signature = *signature};
    made->signature.words = take_copy(&space, signature->words, words_size);
    return made;
}

/* Short signatures come first in every list: they have the least besides the key. */
static Terms signature_terms(const Record *record, TermsRoom *room)
{
    const Signature *signature = &((const SignatureRecord *)record)->signature;
    Filing filing = {room->keys, room->impacts};
    uint8_t impact = IMPACT_MAX - signature->word_count;
    file_under(&filing, fingerprint_key(signature), impact);
    file_under(&filing, kind_key(signature->kind), impact);
    for (size_t i = 0; i < signature->word_count; i++) {
        file_under(&filing, signature->words[i], impact);
        if (i)
            file_under(&filing, key_of_pair(signature->words[i - 1], signature->words[i]), impact);
    }
    return (Terms){filing.keys, filing.impacts, filing.count};
}

static Terms thread_terms(const Record *record, __attribute__((unused)) TermsRoom *room)
{
    const ThreadRecord *own = (const ThreadRecord *)record;
    return (Terms){own->thread.terms.keys, own->thread.terms.impacts, record->key_count};
}

static Facets thread_facets(const Record *record)
{
    return facets_of(&((const ThreadRecord *)record)->thread);
}

const RecordType signature_records = {signature_terms, NULL};
const RecordType thread_records = {thread_terms, thread_facets};

static uint8_t as_impact(float share)
{
    return (uint8_t)(1 + (IMPACT_MAX - 1) * share);
}

/* These keys all sort after the words, so the thread's own terms are the start of its record's. */
static void file_thread(Filing *filing, const Thread *thread)
{
    float prior = thread_prior(thread);
    for (size_t i = 0; i < thread->mention_count; i++) {
        const Mention *mention = &thread->mentions[i];
        uint8_t impact = as_impact(prior * place_weight(mention->place));
        file_under(filing, mention_key(mention->signature, is_resolved(thread)), impact);
        file_under(filing, same_error_key(mention->signature, is_resolved(thread)), impact);
        if (kind_says_something(mention->signature->kind))
            file_under(filing, kind_key(mention->signature->kind), impact);
    }
}

/* A thread's strings as they are gathered, in one run of bytes. */
typedef struct {
    Buf bytes;
    struct {
        Str *field;
        size_t at;
    } places[16];
    size_t count;
} Texts;

/* Short strings are often part of an earlier one: a link of its URL, a thread's URL of its
 * answer's, a source's name of both. */
static void gather_text(Texts *texts, Str *field)
{
    size_t at = field->len ? str_find(buf_str(&texts->bytes), *field) : 0;
    if (at == STR_NOT_FOUND) {
        at = texts->bytes.len;
        buf_add(&texts->bytes, *field);
    }
    texts->places[texts->count].field = field;
    texts->places[texts->count++].at = at;
}

static Texts gather_texts(Thread *thread)
{
    Answer *answer = &thread->answer;
    Str *const fields[] = {
        &answer->url,    &thread->url,        &answer->link,           &thread->link,
        &thread->source, &answer->change.url, &answer->change.version, &answer->author,
        &thread->title,  &answer->excerpt};
    Texts texts = {0};
    _Static_assert(COUNT_OF(fields) <= COUNT_OF(texts.places), "room for every field");
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        gather_text(&texts, fields[i]);
    return texts;
}

/* Points the fields at the copy, and frees `texts`. */
static void take_texts(char **space, Texts *texts)
{
    const char *copy = take_copy(space, texts->bytes.data, texts->bytes.len);
    for (size_t i = 0; i < texts->count; i++)
        texts->places[i].field->ptr = copy + texts->places[i].at;
    buf_free(&texts->bytes);
}

ThreadRecord *thread_record_new(const Thread *thread, const Mention *mentions)
{
    Thread copy = *thread;
    Texts texts = gather_texts(&copy);
    TermsRoom room;
    Filing others = {room.keys, room.impacts};
    file_thread(&others, thread);

    Terms words = thread->terms;
    size_t mentions_size = thread->mention_count * sizeof *mentions;
    size_t marks_size = thread->answer.excerpt_marks.count * sizeof(Mark);
    size_t key_count = words.count + others.count;
    char *space = xmalloc(sizeof(ThreadRecord) + mentions_size + marks_size +
                          key_count * (sizeof(Key) + 1) + texts.bytes.len);
    ThreadRecord *made = take(&space, sizeof *made);
    copy.mentions = take_copy(&space, mentions, mentions_size);
    copy.answer.excerpt_marks.items =
        take_copy(&space, thread->answer.excerpt_marks.items, marks_size);
    copy.terms.keys = take_copy(&space, words.keys, words.count * sizeof(Key));
    take_copy(&space, others.keys, others.count * sizeof(Key));
    copy.terms.impacts = take_copy(&space, words.impacts, words.count);
    take_copy(&space, others.impacts, others.count);
    take_texts(&space, &texts);
    *made = (ThreadRecord){thread_name(thread->source, thread->id), copy};
    made->record.key_count = (uint32_t)key_count;
    return made;
}

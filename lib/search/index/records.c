#include "search/index/records.h"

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

static Str take_str(char **space, Str text)
{
    return (Str){take_copy(space, text.ptr, text.len), text.len};
}

/* Short signatures come first in every list: they have the least besides the key. */
SignatureRecord *signature_record_new(const Signature *signature)
{
    size_t room = 2 * (size_t)signature->word_count + 2;
    size_t words_size = signature->word_count * sizeof(Key);
    char *space = xmalloc(sizeof(SignatureRecord) + words_size + room * (sizeof(Key) + 1));
    SignatureRecord *made = take(&space, sizeof *made);
    *made = (SignatureRecord){.record = signature_name(signature), .signature = *signature};
    made->signature.words = take_copy(&space, signature->words, words_size);
    Filing filing = {.keys = take(&space, room * sizeof(Key))};
    filing.impacts = take(&space, room);

    uint8_t impact = IMPACT_MAX - signature->word_count;
    file_under(&filing, fingerprint_key(signature), impact);
    file_under(&filing, kind_key(signature->kind), impact);
    for (size_t i = 0; i < signature->word_count; i++) {
        file_under(&filing, signature->words[i], impact);
        if (i)
            file_under(&filing, key_of_pair(signature->words[i - 1], signature->words[i]), impact);
    }
    made->record.terms = (Terms){filing.keys, filing.impacts, filing.count};
    return made;
}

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

static size_t text_size(const Thread *thread)
{
    const Answer *answer = &thread->answer;
    return thread->source.len + thread->title.len + MAX(thread->url.len, thread->link.len) +
           answer->author.len + answer->excerpt.len + MAX(answer->url.len, answer->link.len) +
           answer->change.url.len + answer->change.version.len;
}

/* A URL ends in its link, so one copy serves both. */
static void take_address(char **space, Str *url, Str *link)
{
    Str whole = take_str(space, url->len ? *url : *link);
    *link = str_skip(whole, whole.len - MIN(link->len, whole.len));
    *url = str_take(whole, url->len);
}

static void take_text(char **space, Thread *thread)
{
    thread->source = take_str(space, thread->source);
    thread->title = take_str(space, thread->title);
    take_address(space, &thread->url, &thread->link);
    take_address(space, &thread->answer.url, &thread->answer.link);
    thread->answer.author = take_str(space, thread->answer.author);
    thread->answer.change.url = take_str(space, thread->answer.change.url);
    thread->answer.change.version = take_str(space, thread->answer.change.version);
    thread->answer.excerpt = take_str(space, thread->answer.excerpt);
}

ThreadRecord *thread_record_new(const Thread *thread, const Mention *mentions)
{
    Terms words = thread->terms;
    size_t room = words.count + 3 * thread->mention_count;
    size_t mentions_size = thread->mention_count * sizeof *mentions;
    Marks marks = thread->answer.excerpt_marks;
    char *space = xmalloc(sizeof(ThreadRecord) + mentions_size + marks.count * sizeof(Mark) +
                          room * (sizeof(Key) + 1) + text_size(thread));

    ThreadRecord *made = take(&space, sizeof *made);
    *made = (ThreadRecord){thread_name(thread->source, thread->id), *thread};
    made->thread.mentions = take_copy(&space, mentions, mentions_size);
    made->thread.answer.excerpt_marks.items =
        take_copy(&space, marks.items, marks.count * sizeof(Mark));

    Filing filing = {.count = words.count};
    filing.keys = take_copy(&space, words.keys, words.count * sizeof(Key));
    space += (room - words.count) * sizeof(Key);
    filing.impacts = take_copy(&space, words.impacts, words.count);
    space += room - words.count;
    file_thread(&filing, &made->thread);
    made->record.terms = (Terms){filing.keys, filing.impacts, filing.count};
    made->thread.terms = (Terms){filing.keys, filing.impacts, words.count};

    take_text(&space, &made->thread);
    return made;
}

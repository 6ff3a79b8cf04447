/* A thread's stored form: its fields in a fixed order, numbers little-endian, lists and strings
 * after their length, kinds and fixes by id. A checksum closes it, so that damage is refused whole;
 * the reader still trusts no length. */
#include "thread/derived/encoding.h"
#include "base/map.h"
#include "thread/derived/links.h"
#include "thread/derived/thread.h"

#include <endian.h>

#define CHECKSUM_BYTES sizeof(uint64_t)

static void put_number(Buf *out, uint64_t value, size_t width)
{
    uint64_t bytes = htole64(value);
    buf_add(out, (Str){(const char *)&bytes, width});
}

static void put_float(Buf *out, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_number(out, bits, sizeof bits);
}

static void put_str(Buf *out, Str text)
{
    put_number(out, text.len, 4);
    buf_add(out, text);
}

static void put_keys(Buf *out, const Key *keys, size_t count)
{
    put_number(out, count, 2);
    for (size_t i = 0; i < count; i++)
        put_number(out, keys[i], sizeof(Key));
}

static void put_marks(Buf *out, Marks marks)
{
    put_number(out, marks.count, 2);
    for (size_t i = 0; i < marks.count; i++) {
        put_number(out, marks.items[i].type, 1);
        put_number(out, marks.items[i].start, 4);
        put_number(out, marks.items[i].len, 2);
    }
}

static void put_answer(Buf *out, const Answer *answer)
{
    put_number(out, (uint32_t)answer->post_number, 4);
    put_number(out, (uint64_t)answer->created_at, 8);
    put_str(out, answer->author);
    put_str(out, answer->link);
    put_str(out, answer->excerpt);
    put_marks(out, answer->excerpt_marks);
    put_number(out, answer->fix_count, 1);
    for (size_t i = 0; i < answer->fix_count; i++)
        put_str(out, str_from(answer->fixes[i]->id));
    put_float(out, answer->helpfulness);
    put_float(out, answer->substance);
    put_str(out, answer->change.url);
    put_str(out, answer->change.version);
}

static void put_mention(Buf *out, const Mention *mention)
{
    const Signature *signature = mention->signature;
    put_number(out, mention->place, 1);
    put_number(out, signature->identity.fingerprint, 8);
    put_str(out, str_from(signature->kind->id));
    put_number(out, signature->type, sizeof(Key));
    put_number(out, signature->identity.variant, sizeof(Key));
    put_number(out, signature->headline, sizeof(WordSet));
    put_number(out, signature->quoted, sizeof(WordSet));
    put_number(out, signature->minor, sizeof(WordSet));
    put_number(out, signature->identity.is_generic, 1);
    put_number(out, signature->is_title, 1);
    put_keys(out, signature->words, signature->word_count);
}

void thread_encode(Buf *out, const Thread *thread)
{
    size_t start = out->len;
    put_number(out, (uint64_t)thread->id, 8);
    put_str(out, thread->title);
    put_str(out, thread->link);
    put_number(out, (uint64_t)thread->created_at, 8);
    put_number(out, (uint64_t)thread->views, 8);
    put_str(out, str_from(thread->kind->id));
    put_number(out, thread->is_about_gpu, 1);
    put_number(out, (uint64_t)thread->duplicate_of, 8);
    put_number(out, (uint64_t)thread->answered_in, 8);
    put_number(out, thread->resolution, 1);
    if (is_resolved(thread))
        put_answer(out, &thread->answer);
    put_number(out, thread->mention_count, 1);
    for (size_t i = 0; i < thread->mention_count; i++)
        put_mention(out, &thread->mentions[i]);
    put_number(out, thread->other_library, sizeof(Key));
    put_keys(out, thread->terms.keys, thread->terms.count);
    buf_add(out, (Str){(const char *)thread->terms.impacts, thread->terms.count});
    for (size_t i = 0; i < SKETCH_SIZE; i++)
        put_number(out, thread->sketch.hashes[i], 2);
    put_number(out, hash_str(str_skip(buf_str(out), start), 0), CHECKSUM_BYTES);
}

/* Once something is wrong, every read gives zero or empty, and the caller checks at the end. */
typedef struct {
    Arena *arena;
    Str rest;
    bool is_damaged;
} Reader;

static Str get_bytes(Reader *in, size_t len)
{
    in->is_damaged |= len > in->rest.len;
    Str bytes = str_take(in->rest, in->is_damaged ? 0 : len);
    in->rest = str_skip(in->rest, len);
    return bytes;
}

static inline uint64_t get_number(Reader *in, size_t width)
{
    uint64_t value = 0;
    Str bytes = get_bytes(in, width);
    if (bytes.len)
        memcpy(&value, bytes.ptr, width);
    return le64toh(value);
}

static size_t get_at_most(Reader *in, size_t width, size_t most)
{
    uint64_t value = get_number(in, width);
    in->is_damaged |= value > most;
    return in->is_damaged ? 0 : (size_t)value;
}

static float get_float(Reader *in)
{
    uint32_t bits = (uint32_t)get_number(in, sizeof bits);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static Str get_str(Reader *in)
{
    return get_bytes(in, get_number(in, 4));
}

static const Kind *get_kind(Reader *in)
{
    const Kind *kind = kind_find(get_str(in));
    in->is_damaged |= !kind;
    return kind ? kind : kind_at(0);
}

static const Key *get_keys(Reader *in, size_t count)
{
    Key *keys = ARENA_NEW(in->arena, Key, count);
    Str bytes = get_bytes(in, count * sizeof(Key));
    if (bytes.len)
        memcpy(keys, bytes.ptr, bytes.len);
    for (size_t i = 0; i < count; i++)
        keys[i] = le32toh(keys[i]);
    return keys;
}

static Marks get_marks(Reader *in, Str text)
{
    size_t count = get_at_most(in, 2, 2 * text.len);
    Mark *marks = ARENA_NEW(in->arena, Mark, count);
    for (size_t i = 0; i < count; i++) {
        marks[i].type = (MarkType)get_at_most(in, 1, i ? MARK_ADDRESS : MARK_LINK);
        marks[i].start = (uint32_t)get_at_most(in, 4, text.len);
        marks[i].len = (uint32_t)get_at_most(in, 2, text.len - marks[i].start);
    }
    return (Marks){marks, count};
}

static void get_answer(Reader *in, SourceAddress address, Answer *answer)
{
    answer->post_number = (int32_t)get_number(in, 4);
    answer->created_at = (Instant)get_number(in, 8);
    answer->author = get_str(in);
    answer->link = get_str(in);
    answer->url = link_url(in->arena, address.url, answer->link);
    answer->excerpt = get_str(in);
    answer->excerpt_marks = get_marks(in, answer->excerpt);
    answer->fix_count = (uint32_t)get_at_most(in, 1, ANSWER_MAX_FIXES);
    for (size_t i = 0; i < answer->fix_count; i++) {
        answer->fixes[i] = fix_find(get_str(in));
        in->is_damaged |= !answer->fixes[i];
    }
    answer->helpfulness = get_float(in);
    answer->substance = get_float(in);
    answer->change.url = get_str(in);
    answer->change.version = get_str(in);
}

static Mention get_mention(Reader *in)
{
    Place place = (Place)get_at_most(in, 1, PLACE_ANSWER);
    Signature *signature = ARENA_NEW(in->arena, Signature, 1);
    signature->identity.fingerprint = get_number(in, 8);
    signature->kind = get_kind(in);
    signature->type = (Key)get_number(in, sizeof(Key));
    signature->identity.variant = (Key)get_number(in, sizeof(Key));
    signature->headline = (WordSet)get_number(in, sizeof(WordSet));
    signature->quoted = (WordSet)get_number(in, sizeof(WordSet));
    signature->minor = (WordSet)get_number(in, sizeof(WordSet));
    signature->identity.is_generic = get_number(in, 1);
    signature->is_title = get_number(in, 1);
    signature->word_count = (uint8_t)get_at_most(in, 2, SIGNATURE_MAX_WORDS);
    signature->words = get_keys(in, signature->word_count);
    signature_set_hash(signature);
    return (Mention){signature, place};
}

static void get_ranking_fields(Reader *in, Thread *thread)
{
    thread->mention_count = (uint32_t)get_at_most(in, 1, THREAD_MAX_MENTIONS);
    Mention *mentions = ARENA_NEW(in->arena, Mention, thread->mention_count);
    for (size_t i = 0; i < thread->mention_count; i++)
        mentions[i] = get_mention(in);
    thread->mentions = mentions;
    thread->other_library = (Key)get_number(in, sizeof(Key));

    size_t count = get_at_most(in, 2, THREAD_MAX_TERMS);
    const Key *keys = get_keys(in, count);
    thread->terms = (Terms){keys, (const uint8_t *)get_bytes(in, count).ptr, count};

    for (size_t i = 0; i < SKETCH_SIZE; i++)
        thread->sketch.hashes[i] = (uint16_t)get_number(in, 2);
}

const Thread *thread_decode(Arena *arena, SourceAddress address, Str bytes)
{
    if (bytes.len < CHECKSUM_BYTES)
        return NULL;
    Reader in = {arena, str_take(bytes, bytes.len - CHECKSUM_BYTES)};
    Reader checksum = {arena, str_skip(bytes, in.rest.len)};
    if (get_number(&checksum, CHECKSUM_BYTES) != hash_str(in.rest, 0))
        return NULL;

    Thread *thread = ARENA_NEW(arena, Thread, 1);
    thread->source = address.name;
    thread->id = (int64_t)get_number(&in, 8);
    thread->title = get_str(&in);
    thread->link = get_str(&in);
    thread->url = link_url(arena, address.url, thread->link);
    thread->created_at = (Instant)get_number(&in, 8);
    thread->views = (int64_t)get_number(&in, 8);
    thread->kind = get_kind(&in);
    thread->is_about_gpu = get_number(&in, 1);
    thread->duplicate_of = (int64_t)get_number(&in, 8);
    thread->answered_in = (int64_t)get_number(&in, 8);
    thread->resolution = (Resolution)get_at_most(&in, 1, RESOLUTION_COUNT - 1);
    if (is_resolved(thread))
        get_answer(&in, address, &thread->answer);
    get_ranking_fields(&in, thread);
    return in.is_damaged || in.rest.len ? NULL : thread;
}

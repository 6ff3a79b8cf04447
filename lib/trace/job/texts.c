#include "trace/job/texts.h"

/* So many reports of one error keep their own words. Further ranks' share the last. */
#define TEXTS_PER_ERROR 16

static SharedText *text_under(const Timeline *timeline, uint64_t key)
{
    uint32_t place = map_get(&timeline->text_places, key);
    return place == MAP_ABSENT ? NULL : timeline->texts.items[place];
}

/* All that the fingerprint and the kind are made from. */
static uint64_t spelling_of(const LoggedError *error)
{
    uint64_t hash = hash_str(error->message, hash_str(error->type, error->frame_count));
    const Frame *frame = error->raised_at;
    return frame ? hash_str(frame->statement, hash_str(frame->function, hash)) : hash;
}

void text_release(SharedText *text)
{
    if (--text->users)
        return;
    stack_free(&text->entry.stack);
    free(text);
}

void texts_forget(Timeline *timeline)
{
    vec_each(text, &timeline->texts)
        text_release(*text);
    vec_free(&timeline->texts);
    map_free(&timeline->text_places);
}

Str collective_of(const LoggedError *error)
{
    const Frame *frame = error->raised_at;
    bool is_wait =
        error->kind->is_symptom && frame && str_ends_with(frame->file, S("distributed_c10d.py"));
    return is_wait ? frame->function : (Str){0};
}

SharedText *text_share(Timeline *timeline, ErrorEntry *entry)
{
    if (timeline->texts.count == RECENT_TEXTS)
        texts_forget(timeline);
    uint64_t spelling = spelling_of(&entry->error);
    SharedText *text = text_under(timeline, spelling);
    if (text)
        return text;
    entry_identify(entry, &timeline->scratch);
    SharedText *last = text_under(timeline, entry->error.fingerprint);
    size_t ordinal = last && last->users > 1 ? last->ordinal + 1 : 0;
    if (ordinal >= TEXTS_PER_ERROR && last->entry.error.kind == entry->error.kind &&
        str_equal(collective_of(&last->entry.error), collective_of(&entry->error)) &&
        !entry_says_more(entry, &last->entry))
        return last;

    text = xmalloc(sizeof *text);
    *text = (SharedText){entry_copy(entry), 1, ordinal, (uint32_t)timeline->texts.count};
    vec_push(&timeline->texts, text);
    map_put(&timeline->text_places, spelling, text->place);
    map_put(&timeline->text_places, entry->error.fingerprint, text->place);
    return text;
}

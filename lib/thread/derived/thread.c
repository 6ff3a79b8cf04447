/* Puts a thread together from its topic. */
#include "thread/derived/thread.h"
#include "thread/derived/blocks.h"
#include "thread/derived/library.h"
#include "thread/derived/links.h"
#include "thread/derived/occurrences.h"
#include "thread/derived/substance.h"
#include "thread/solution/issue.h"
#include "trace/analyser.h"
#include "trace/phrase.h"

typedef struct {
    Mention *items;
    size_t count;
} Mentions;

static void mention(Mentions *mentions, const Signature *signature, Place place)
{
    for (size_t i = 0; i < mentions->count; i++)
        if (mentions->items[i].signature->hash == signature->hash)
            return;
    if (mentions->count < THREAD_MAX_MENTIONS && signature->word_count)
        mentions->items[mentions->count++] = (Mention){signature, place};
}

/* What the asker ran into after the answer is not what the answer solves, and is left out. */
static void mention_occurrences(Arena *arena, Mentions *mentions, const Topic *topic,
                                const Occurrence *occurrences, size_t count, const Post *answer)
{
    for (size_t i = 0; i < count; i++) {
        int32_t number = occurrences[i].post_number;
        if (!number || (i && answer && number > answer->number))
            continue;
        Place later = number == topic->posts[0].number ? PLACE_QUESTION : PLACE_FOLLOW_UP;
        mention(mentions, signature_of(arena, occurrences[i].error, S("")), i ? later : PLACE_MAIN);
    }
}

/* Warnings count too: an answer that quotes one explains it. */
static void mention_quoted(Arena *arena, Mentions *mentions, const PostText *answer)
{
    const Diagnosis *diagnosis = diagnose_post(arena, answer);
    for (size_t i = 0; i < diagnosis->error_count; i++)
        mention(mentions, signature_of(arena, &diagnosis->errors[i], S("")), PLACE_ANSWER);
}

static bool names_cuda(const Occurrence *occurrences, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (str_find_nocase(occurrences[i].error->message, S("cuda")) != STR_NOT_FOUND)
            return true;
    return false;
}

static Answer answer_of(Arena *arena, SourceAddress address, const Topic *topic,
                        const Solution *solution)
{
    Answer answer = {
        .post_number = solution->post->number,
        .created_at = solution->post->created_at,
        .author = solution->post->author,
        .link = post_link(arena, topic, solution->post),
        .excerpt = solution->excerpt,
        .excerpt_marks = solution->excerpt_marks,
        .fix_count = (uint32_t)solution->fix_count,
        .helpfulness = solution->helpfulness,
        .substance = substance_of(solution),
        .change = solution->change,
    };
    if (is_bare_change(solution)) {
        answer.created_at = topic->issue.closed_at;
        answer.author = S("");
        answer.link = change_link(arena, topic);
    }
    answer.url = link_url(arena, address.url, answer.link);
    memcpy(answer.fixes, solution->fixes, sizeof answer.fixes);
    return answer;
}

const Thread *thread_derive(Arena *arena, SourceAddress address, const Topic *topic)
{
    const PostText *texts = post_texts(arena, topic);
    size_t count = 0;
    const Occurrence *occurrences = thread_occurrences(arena, topic, texts, &count);
    const Kind *kind = count ? occurrences[0].error->kind : kind_find(S("none"));
    Solution solution = find_solution(arena, topic, texts, kind);

    Mentions mentions = {.items = ARENA_NEW(arena, Mention, THREAD_MAX_MENTIONS)};
    const LoggedError *title = diagnose_phrase(arena, topic->title);
    if (title)
        mention(&mentions, signature_of(arena, title, topic->title), PLACE_TITLE);
    const Post *answer = is_bare_change(&solution) ? NULL : solution.post;
    mention_occurrences(arena, &mentions, topic, occurrences, count, answer);
    if (answer)
        mention_quoted(arena, &mentions, &texts[answer - topic->posts]);

    Key library = count ? library_of(occurrences[0].error) : 0;
    Thread *thread = ARENA_NEW(arena, Thread, 1);
    *thread = (Thread){
        .source = address.name,
        .id = topic->id,
        .title = topic->title,
        .link = topic_link(arena, topic),
        .created_at = topic->created_at,
        .views = topic->views,
        .kind = kind,
        .is_about_gpu = kind->is_gpu_matter || names_cuda(occurrences, count),
        .resolution = solution.resolution,
        .duplicate_of = issue_duplicate_of(arena, topic, texts),
        .mentions = mentions.items,
        .mention_count = (uint32_t)mentions.count,
        .other_library = is_other_library(library) ? library : 0,
        .terms = terms_of(arena, topic, texts, answer),
        .sketch = sketch_of(topic->post_count ? texts[0].text : S("")),
    };
    thread->url = link_url(arena, address.url, thread->link);
    if (solution.post)
        thread->answer = answer_of(arena, address, topic, &solution);
    return thread;
}

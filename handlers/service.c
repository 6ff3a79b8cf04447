#include "handlers/service.h"

#include "http/problem.h"
#include "store/topics/topics_read.h"
#include "thread/examples.h"

bool open_index(Exchange *exchange, IndexState *index)
{
    const Service *service = exchange->service;
    if (!options_are_valid(exchange))
        return false;
    index->status = follower_status(service->follower);
    if (!index->status.is_ready) {
        refuse(exchange, PROBLEM_NOT_READY, "The threads are still loading. Try again shortly.");
        return false;
    }
    index->snapshot = index_acquire(service->index);
    return true;
}

bool load_topic(const Service *service, Arena *arena, IndexState index, const Thread *thread,
                Topic *topic, Error *error)
{
    size_t count = 0;
    const Topic *examples = index.status.has_examples ? example_topics(arena, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (examples[i].id == thread->id && str_equal(thread->source, S(EXAMPLES_SOURCE))) {
            *topic = examples[i];
            return true;
        }
    return topic_load(service->store, arena, thread->source, thread->id, topic, error);
}

#include "handlers/service.h"

#include "http/problem.h"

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

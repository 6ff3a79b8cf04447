#include "http/workers.h"

#include "base/alloc.h"
#include "base/spawn.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <unistd.h>

/* When the cores are full, a network thread with a small request goes first. */
#define WORKER_NICENESS 5

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    Job *first, *last;
    bool is_stopping;
    atomic_long free_slots;
    size_t thread_count;
    pthread_t threads[];
};

/* Waits for a job. NULL once the workers are stopping and the queue is empty. */
static Job *next_job(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    while (!workers->first && !workers->is_stopping)
        pthread_cond_wait(&workers->has_work, &workers->lock);
    Job *job = workers->first;
    if (job)
        workers->first = job->next;
    pthread_mutex_unlock(&workers->lock);
    return job;
}

static void *work(void *workers)
{
    id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + WORKER_NICENESS);
    for (Job *job; (job = next_job(workers));)
        job->run(job);
    return NULL;
}

Workers *workers_start(const char *name, size_t threads, size_t slots)
{
    Workers *workers = xcalloc(1, sizeof *workers + threads * sizeof(pthread_t));
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_work, NULL);
    workers->free_slots = (long)slots;
    workers->thread_count = threads;
    for (size_t i = 0; i < threads; i++)
        workers->threads[i] = thread_spawn(name, work, workers);
    return workers;
}

void workers_stop(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->is_stopping = true;
    pthread_cond_broadcast(&workers->has_work);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->thread_count; i++)
        pthread_join(workers->threads[i], NULL);
}

void workers_free(Workers *workers)
{
    pthread_cond_destroy(&workers->has_work);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

bool workers_take_slot(Workers *workers)
{
    if (atomic_fetch_sub(&workers->free_slots, 1) > 0)
        return true;
    workers_leave_slot(workers);
    return false;
}

void workers_leave_slot(Workers *workers)
{
    atomic_fetch_add(&workers->free_slots, 1);
}

bool workers_submit(Workers *workers, Job *job, void (*before)(Job *job))
{
    pthread_mutex_lock(&workers->lock);
    bool is_accepted = !workers->is_stopping;
    if (is_accepted) {
        before(job);
        job->next = NULL;
        *(workers->first ? &workers->last->next : &workers->first) = job;
        workers->last = job;
        pthread_cond_signal(&workers->has_work);
    }
    pthread_mutex_unlock(&workers->lock);
    return is_accepted;
}

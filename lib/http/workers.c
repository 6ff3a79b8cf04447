#include "http/workers.h"

#include "base/clock.h"
#include "base/spawn.h"
#include "base/vec.h"

#include <math.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* When the cores are full, a network thread with a small request goes first. */
#define WORKER_NICENESS 5

#define TURN_SECONDS 0.005
#define SHORT_JOB_SECONDS 0.1 /* of processor time */
#define SHARED_TURN 4         /* one in so many goes to the job that has had least, short or not */

struct Workers {
    const char *name;
    int niceness;

    pthread_mutex_t lock; /* over what follows, and the jobs' own fields */
    pthread_cond_t has_start;
    Job *waiting;  /* for a turn, in no order */
    Job *starting; /* they have a turn, and wait for a thread */
    size_t free_turns, free_threads;
    uint64_t submitted, turns_dealt;
    bool is_stopping;
    VEC(pthread_t) threads;
};

static void *work(void *context);

/* Jobs that have had `enough` seconds count as equal, and so go in order of arrival. */
static bool goes_before(const Job *a, const Job *b, double enough)
{
    double a_used = a->is_long ? enough : MIN(a->seconds_used, enough);
    double b_used = b->is_long ? enough : MIN(b->seconds_used, enough);
    return a_used != b_used ? a_used < b_used : a->number < b->number;
}

static double processor_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void push(Job **list, Job *job)
{
    job->next = *list;
    *list = job;
}

static Job *take_first_in_line(Workers *workers)
{
    double enough = ++workers->turns_dealt % SHARED_TURN ? SHORT_JOB_SECONDS : INFINITY;
    Job **first = &workers->waiting;
    for (Job **each = first; *each; each = &(*each)->next)
        if (goes_before(*each, *first, enough))
            first = each;
    Job *job = *first;
    *first = job->next;
    return job;
}

static void find_thread(Workers *workers, Job *job)
{
    push(&workers->starting, job);
    if (workers->free_threads) {
        workers->free_threads--;
        pthread_cond_signal(&workers->has_start);
    } else {
        vec_push(&workers->threads, thread_spawn(workers->name, work, workers));
    }
}

static void deal_turns(Workers *workers)
{
    for (; workers->free_turns && workers->waiting; workers->free_turns--) {
        Job *job = take_first_in_line(workers);
        job->has_turn = true;
        if (job->wake)
            pthread_cond_signal(job->wake);
        else
            find_thread(workers, job);
    }
}

/* Waits for a job. NULL once the workers are stopping: a job that still waits for a turn then gets
 * the thread of the job that frees one. */
static Job *next_job(Workers *workers)
{
    while (!workers->starting && !workers->is_stopping)
        pthread_cond_wait(&workers->has_start, &workers->lock);
    Job *job = workers->starting;
    if (job)
        workers->starting = job->next;
    else
        workers->free_threads--;
    return job;
}

static void *work(void *context)
{
    Workers *workers = context;
    pthread_cond_t wake = PTHREAD_COND_INITIALIZER;
    setpriority(PRIO_PROCESS, (id_t)gettid(), workers->niceness);
    pthread_mutex_lock(&workers->lock);
    for (Job *job; (job = next_job(workers));) {
        job->wake = &wake;
        pthread_mutex_unlock(&workers->lock);
        job->seconds_before = processor_seconds();
        job->turn_began_at = steady_seconds();
        job->run(job);
        pthread_mutex_lock(&workers->lock);
        workers->free_turns++;
        workers->free_threads++;
        deal_turns(workers);
    }
    pthread_mutex_unlock(&workers->lock);
    pthread_cond_destroy(&wake);
    return NULL;
}

Workers *workers_start(const char *name, size_t turns)
{
    Workers *workers = xmalloc(sizeof *workers);
    *workers = (Workers){name, getpriority(PRIO_PROCESS, 0) + WORKER_NICENESS, .free_turns = turns};
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->has_start, NULL);
    return workers;
}

void workers_stop(Workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->is_stopping = true;
    pthread_cond_broadcast(&workers->has_start);
    for (size_t i = 0; i < workers->threads.count; i++) {
        pthread_t thread = workers->threads.items[i];
        pthread_mutex_unlock(&workers->lock);
        pthread_join(thread, NULL);
        pthread_mutex_lock(&workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
}

void workers_free(Workers *workers)
{
    pthread_cond_destroy(&workers->has_start);
    pthread_mutex_destroy(&workers->lock);
    vec_free(&workers->threads);
    free(workers);
}

bool workers_submit(Workers *workers, Job *job)
{
    pthread_mutex_lock(&workers->lock);
    bool is_accepted = !workers->is_stopping;
    if (is_accepted) {
        job->workers = workers;
        job->number = workers->submitted++;
        push(&workers->waiting, job);
        deal_turns(workers);
    }
    pthread_mutex_unlock(&workers->lock);
    return is_accepted;
}

bool job_turn_is_over(const Job *job)
{
    return job->has_turn && steady_seconds() - job->turn_began_at >= TURN_SECONDS;
}

static void change_turn(Job *job, bool wants_turn)
{
    Workers *workers = job->workers;
    double seconds_used = processor_seconds() - job->seconds_before;
    pthread_mutex_lock(&workers->lock);
    if (job->has_turn) {
        job->has_turn = false;
        job->seconds_used = seconds_used;
        workers->free_turns++;
    }
    if (wants_turn)
        push(&workers->waiting, job);
    deal_turns(workers);
    while (wants_turn && !job->has_turn)
        pthread_cond_wait(job->wake, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    job->turn_began_at = steady_seconds();
}

void job_give_way(Job *job)
{
    change_turn(job, true);
}

void job_leave_turn(Job *job)
{
    change_turn(job, false);
}

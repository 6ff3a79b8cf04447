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
#define SHORT_TASK_SECONDS 0.1 /* of processor time */
#define SHARED_TURN 4 /* one in so many goes to the task that has had least, short or not */

struct Workers {
    const char *name;
    int niceness;

    pthread_mutex_t lock; /* over what follows, and the tasks' own fields */
    pthread_cond_t has_start;
    Task *waiting;  /* for a turn, in no order */
    Task *starting; /* they have a turn, and wait for a thread */
    size_t free_turns, free_threads;
    uint64_t submitted, turns_dealt;
    bool is_stopping;
    VEC(pthread_t) threads;
};

static void *work(void *context);

/* Jobs that have had `enough` seconds count as equal, and so go in order of arrival. */
static bool goes_before(const Task *a, const Task *b, double enough)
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

static void push(Task **list, Task *task)
{
    task->next = *list;
    *list = task;
}

static Task *take_first_in_line(Workers *workers)
{
    double enough = ++workers->turns_dealt % SHARED_TURN ? SHORT_TASK_SECONDS : INFINITY;
    Task **first = &workers->waiting;
    for (Task **each = first; *each; each = &(*each)->next)
        if (goes_before(*each, *first, enough))
            first = each;
    Task *task = *first;
    *first = task->next;
    return task;
}

static void find_thread(Workers *workers, Task *task)
{
    push(&workers->starting, task);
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
        Task *task = take_first_in_line(workers);
        task->has_turn = true;
        if (task->wake)
            pthread_cond_signal(task->wake);
        else
            find_thread(workers, task);
    }
}

/* Waits for a task. NULL once the workers are stopping: a task that still waits for a turn then
 * gets the thread of the task that frees one. */
static Task *next_task(Workers *workers)
{
    while (!workers->starting && !workers->is_stopping)
        pthread_cond_wait(&workers->has_start, &workers->lock);
    Task *task = workers->starting;
    if (task)
        workers->starting = task->next;
    else
        workers->free_threads--;
    return task;
}

static void *work(void *context)
{
    Workers *workers = context;
    pthread_cond_t wake = PTHREAD_COND_INITIALIZER;
    setpriority(PRIO_PROCESS, (id_t)gettid(), workers->niceness);
    pthread_mutex_lock(&workers->lock);
    for (Task *task; (task = next_task(workers));) {
        task->wake = &wake;
        pthread_mutex_unlock(&workers->lock);
        task->seconds_before = processor_seconds();
        task->turn_began_at = steady_seconds();
        task->run(task);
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

bool workers_submit(Workers *workers, Task *task)
{
    pthread_mutex_lock(&workers->lock);
    bool is_accepted = !workers->is_stopping;
    if (is_accepted) {
        task->workers = workers;
        task->number = workers->submitted++;
        push(&workers->waiting, task);
        deal_turns(workers);
    }
    pthread_mutex_unlock(&workers->lock);
    return is_accepted;
}

bool task_turn_is_over(const Task *task)
{
    return task->has_turn && steady_seconds() - task->turn_began_at >= TURN_SECONDS;
}

static void change_turn(Task *task, bool wants_turn)
{
    Workers *workers = task->workers;
    double seconds_used = processor_seconds() - task->seconds_before;
    pthread_mutex_lock(&workers->lock);
    if (task->has_turn) {
        task->has_turn = false;
        task->seconds_used = seconds_used;
        workers->free_turns++;
    }
    if (wants_turn)
        push(&workers->waiting, task);
    deal_turns(workers);
    while (wants_turn && !task->has_turn)
        pthread_cond_wait(task->wake, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
    task->turn_began_at = steady_seconds();
}

void task_give_way(Task *task)
{
    change_turn(task, true);
}

void task_leave_turn(Task *task)
{
    change_turn(task, false);
}

#include "http/watchdog.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/spawn.h"
#include "base/stop.h"
#include "http/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/queue.h>
#include <sys/socket.h>
#include <unistd.h>

#define TICK_MS 200
#define CROWDED_SHARE 0.8    /* of the connection limit */
#define CROWDED_PATIENCE 1.0 /* seconds that a connection may then stay idle */

struct Watch {
    LIST_ENTRY(Watch) link;
    Watchdog *watchdog;
    int socket;
    _Atomic double deadline;
    atomic_bool is_idle;
    bool seems_idle;     /* for too long, at the last look */
    double seconds_left; /* while paused */
    bool lingers;
};

typedef struct {
    int socket;
    double deadline;
} Lingerer;

struct Watchdog {
    double timeout;
    size_t crowd;
    Stop stop;
    pthread_t thread;

    pthread_mutex_t lock; /* over what follows */
    LIST_HEAD(, Watch) watches;
    size_t watch_count;
    Lingerer lingerers[MAX_LINGERING];
    size_t lingerer_count;
};

/* 1 if bytes wait to be read, 0 if the client has ended its side, and otherwise -1. */
static ssize_t peek(const Watch *watch)
{
    return recv(watch->socket, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT);
}

/* A request that a busy network thread has not come to yet is no idleness of the client's. It takes
 * two looks to be sure, since the first may fall just after the thread has read it. */
static bool is_overdue(Watch *watch, double now, double early)
{
    bool seemed_idle = watch->seems_idle;
    watch->seems_idle = watch->is_idle && now > watch->deadline - early && peek(watch) <= 0;
    return now > watch->deadline || (seemed_idle && watch->seems_idle);
}

/* Shutting the socket down, unlike closing it, is safe from here: its owner sees the end of input.
 */
static void cut_overdue(Watchdog *watchdog, double now)
{
    double early =
        watchdog->watch_count > watchdog->crowd ? watchdog->timeout - CROWDED_PATIENCE : 0;
    for (Watch *watch = LIST_FIRST(&watchdog->watches); watch; watch = LIST_NEXT(watch, link))
        if (is_overdue(watch, now, early))
            shutdown(watch->socket, SHUT_RDWR);
}

/* When a body's last bytes and the client's hang-up arrive together, libmicrohttpd reads the bytes
 * and waits for an event that has been and gone. Shutting the reading side down makes another. */
static void announce_hang_ups(Watchdog *watchdog)
{
    for (Watch *watch = LIST_FIRST(&watchdog->watches); watch; watch = LIST_NEXT(watch, link))
        if (!watch->is_idle && peek(watch) == 0)
            shutdown(watch->socket, SHUT_RD);
}

/* Drops what has arrived. False once the client has finished. */
static bool is_still_sending(int socket)
{
    ssize_t dropped = recv(socket, NULL, MIB, MSG_DONTWAIT | MSG_TRUNC);
    return dropped > 0 || (dropped < 0 && errno == EAGAIN);
}

static void see_out_lingerers(Watchdog *watchdog, double now)
{
    for (size_t i = watchdog->lingerer_count; i-- > 0;) {
        Lingerer *lingerer = &watchdog->lingerers[i];
        if (now < lingerer->deadline && is_still_sending(lingerer->socket))
            continue;
        close(lingerer->socket);
        *lingerer = watchdog->lingerers[--watchdog->lingerer_count];
    }
}

static void *patrol(void *context)
{
    Watchdog *watchdog = context;
    struct pollfd wakers[1 + MAX_LINGERING] = {{.fd = watchdog->stop.fd, .events = POLLIN}};
    double next_round = 0;
    while (!wakers[0].revents) {
        double now = steady_seconds();
        pthread_mutex_lock(&watchdog->lock);
        if (now >= next_round) {
            cut_overdue(watchdog, now);
            announce_hang_ups(watchdog);
            next_round = now + TICK_MS / 1000.0;
        }
        see_out_lingerers(watchdog, now);
        size_t count = watchdog->lingerer_count;
        for (size_t i = 0; i < count; i++)
            wakers[1 + i] = (struct pollfd){.fd = watchdog->lingerers[i].socket, .events = POLLIN};
        pthread_mutex_unlock(&watchdog->lock);
        poll(wakers, 1 + count, TICK_MS);
    }
    return NULL;
}

Watchdog *watchdog_start(double timeout_seconds, size_t max_connections)
{
    Watchdog *watchdog = xcalloc(1, sizeof *watchdog);
    watchdog->timeout = timeout_seconds;
    watchdog->crowd = (size_t)(CROWDED_SHARE * (double)max_connections);
    watchdog->stop = stop_new();
    pthread_mutex_init(&watchdog->lock, NULL);
    watchdog->thread = thread_spawn("watchdog", patrol, watchdog);
    return watchdog;
}

void watchdog_stop(Watchdog *watchdog)
{
    stop_request(watchdog->stop);
    pthread_join(watchdog->thread, NULL);
    see_out_lingerers(watchdog, INFINITY);
    stop_free(watchdog->stop);
    pthread_mutex_destroy(&watchdog->lock);
    free(watchdog);
}

void watchdog_cut_all(Watchdog *watchdog)
{
    pthread_mutex_lock(&watchdog->lock);
    for (Watch *watch = LIST_FIRST(&watchdog->watches); watch; watch = LIST_NEXT(watch, link))
        shutdown(watch->socket, SHUT_RDWR);
    pthread_mutex_unlock(&watchdog->lock);
}

Watch *watch_begin(Watchdog *watchdog, int socket)
{
    Watch *watch = xmalloc(sizeof *watch);
    *watch = (Watch){.watchdog = watchdog, .socket = socket};
    watch_idle(watch);
    pthread_mutex_lock(&watchdog->lock);
    LIST_INSERT_HEAD(&watchdog->watches, watch, link);
    watchdog->watch_count++;
    pthread_mutex_unlock(&watchdog->lock);
    return watch;
}

void watch_end(Watch *watch)
{
    Watchdog *watchdog = watch->watchdog;
    pthread_mutex_lock(&watchdog->lock);
    LIST_REMOVE(watch, link);
    watchdog->watch_count--;
    if (watch->lingers && watchdog->lingerer_count < MAX_LINGERING) {
        Lingerer lingerer = {fcntl(watch->socket, F_DUPFD_CLOEXEC, 0),
                             steady_seconds() + LINGER_SECONDS};
        if (lingerer.socket >= 0)
            watchdog->lingerers[watchdog->lingerer_count++] = lingerer;
    }
    pthread_mutex_unlock(&watchdog->lock);
    free(watch);
}

int watch_socket(const Watch *watch)
{
    return watch->socket;
}

void watch_idle(Watch *watch)
{
    watch->deadline = steady_seconds() + watch->watchdog->timeout;
    watch->is_idle = true;
}

void watch_active(Watch *watch)
{
    watch->is_idle = false;
    watch->deadline = steady_seconds() + watch->watchdog->timeout;
}

void watch_credit(Watch *watch, size_t bytes)
{
    watch->deadline = fmin(watch->deadline + (double)bytes / MIN_BODY_BYTES_PER_SECOND,
                           steady_seconds() + watch->watchdog->timeout);
}

void watch_pause(Watch *watch)
{
    watch->seconds_left = watch->deadline - steady_seconds();
    watch->deadline = INFINITY;
}

void watch_resume(Watch *watch)
{
    watch->deadline = steady_seconds() + watch->seconds_left;
}

void watch_linger(Watch *watch)
{
    watch->lingers = true;
}

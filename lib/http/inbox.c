#include "http/inbox.h"

#include "base/clock.h"
#include "http/limits.h"

#include <microhttpd.h>
#include <poll.h>

/* A hang-up waits in line behind the bytes that were sent before it. When a few bytes take this
 * many turns, more are let in so that it can show. */
#define SLOW_TURNS 10

#define PROBE_SECONDS 1.0 /* a quicker reply is cheaper than asking if it is wanted */
#define INTERIM_REPLY "HTTP/1.1 100 Continue\r\n\r\n"

static void suspend(Inbox *inbox)
{
    if (inbox->is_suspended)
        return;
    inbox->is_suspended = true;
    watch_pause(inbox->watch);
    MHD_suspend_connection(inbox->connection);
}

static void resume(Inbox *inbox)
{
    if (!inbox->is_suspended)
        return;
    inbox->is_suspended = false;
    watch_resume(inbox->watch);
    MHD_resume_connection(inbox->connection);
}

static bool has_news(const Inbox *inbox)
{
    return inbox->arrived.len >= BODY_SLICE || inbox->is_complete || inbox->is_abandoned;
}

static void wait_for_news(Inbox *inbox)
{
    pthread_mutex_unlock(&inbox->lock);
    task_leave_turn(inbox->task);
    pthread_mutex_lock(&inbox->lock);
    while (!has_news(inbox))
        pthread_cond_wait(&inbox->has_news, &inbox->lock);
    pthread_mutex_unlock(&inbox->lock);
    task_give_way(inbox->task);
    pthread_mutex_lock(&inbox->lock);
}

static Str pull(ByteStream *stream)
{
    Inbox *inbox = (Inbox *)stream;
    pthread_mutex_lock(&inbox->lock);
    if (!has_news(inbox))
        wait_for_news(inbox);
    Buf emptied = inbox->taken;
    buf_cut(&emptied, 0);
    inbox->taken = inbox->arrived;
    inbox->arrived = emptied;
    inbox->turns_on_taken = 0;
    inbox->capacity = READ_AHEAD;
    bool is_abandoned = inbox->is_abandoned;
    if (!inbox->is_complete)
        resume(inbox);
    pthread_mutex_unlock(&inbox->lock);
    return is_abandoned ? stream_fail(stream) : buf_str(&inbox->taken);
}

void inbox_init(Inbox *inbox, struct MHD_Connection *connection, Watch *watch, Task *task)
{
    *inbox = (Inbox){{pull}, connection, watch, task, .capacity = READ_AHEAD};
    inbox->probe_at = steady_seconds() + PROBE_SECONDS;
    pthread_mutex_init(&inbox->lock, NULL);
    pthread_cond_init(&inbox->has_news, NULL);
}

void inbox_free(Inbox *inbox)
{
    stream_free(&inbox->stream);
    buf_free(&inbox->taken);
    buf_free(&inbox->arrived);
    pthread_cond_destroy(&inbox->has_news);
    pthread_mutex_destroy(&inbox->lock);
}

/* No reply can go out before the body ends. The rest of a refused one is dropped, and buys no time,
 * so the watchdog ends one that is endless. libmicrohttpd may still report bytes that it read
 * before the connection was suspended. */
void inbox_put(Inbox *inbox, Str bytes)
{
    pthread_mutex_lock(&inbox->lock);
    if (!inbox->is_finished) {
        buf_add(&inbox->arrived, bytes);
        if (!inbox->is_suspended)
            watch_credit(inbox->watch, bytes.len);
        if (inbox->arrived.len >= inbox->capacity)
            suspend(inbox);
        if (has_news(inbox))
            pthread_cond_signal(&inbox->has_news);
    }
    pthread_mutex_unlock(&inbox->lock);
}

bool inbox_complete(Inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    bool is_finished = inbox->is_finished;
    inbox->is_complete = true;
    if (!is_finished)
        suspend(inbox);
    pthread_cond_signal(&inbox->has_news);
    pthread_mutex_unlock(&inbox->lock);
    return is_finished;
}

bool inbox_abandon(Inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    bool is_finished = inbox->is_finished;
    inbox->is_abandoned = true;
    pthread_cond_signal(&inbox->has_news);
    pthread_mutex_unlock(&inbox->lock);
    return is_finished;
}

/* A closed socket answers any bytes with a reset, which the next look will see. */
static bool is_socket_open(Inbox *inbox, bool may_probe)
{
    struct pollfd socket = {.fd = watch_socket(inbox->watch), .events = POLLRDHUP};
    poll(&socket, 1, 0);
    if (socket.revents == POLLRDHUP && may_probe && steady_seconds() > inbox->probe_at) {
        inbox->probe_at = steady_seconds() + PROBE_SECONDS;
        send(socket.fd, INTERIM_REPLY, strlen(INTERIM_REPLY), MSG_DONTWAIT | MSG_NOSIGNAL);
    }
    return !(socket.revents & (POLLERR | POLLHUP));
}

bool inbox_has_client(Inbox *inbox, bool may_probe)
{
    pthread_mutex_lock(&inbox->lock);
    bool has_client = inbox->is_suspended ? is_socket_open(inbox, may_probe) : !inbox->is_abandoned;
    if (++inbox->turns_on_taken == SLOW_TURNS && !inbox->is_complete) {
        inbox->capacity = SLOW_READ_AHEAD;
        resume(inbox);
    }
    pthread_mutex_unlock(&inbox->lock);
    return has_client;
}

bool inbox_finish(Inbox *inbox)
{
    stream_free(&inbox->stream);
    buf_free(&inbox->taken);
    pthread_mutex_lock(&inbox->lock);
    bool is_abandoned = inbox->is_abandoned;
    inbox->is_finished = true;
    buf_free(&inbox->arrived);
    resume(inbox);
    pthread_mutex_unlock(&inbox->lock);
    return !is_abandoned;
}

/* Each network thread is a libmicrohttpd daemon of its own, and one more thread accepts connections
 * and gives each to the daemon that has the fewest. In the library's own pool the thread that wakes
 * first takes a whole burst of clients, and keeps them while the other cores idle. */
#include "http/server.h"

#include "base/log.h"
#include "base/spawn.h"
#include "base/stop.h"
#include "http/limits.h"
#include "http/memory.h"
#include "http/transfer.h"

#include <errno.h>
#include <microhttpd.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#define SPARE_DESCRIPTORS (MAX_LINGERING + 256) /* the database, the forums, epoll, files */
#define MIN_BULK_TURNS 4 /* so that a few steps that cannot give way still leave one free */
#define DRAIN_POLL_MICROSECONDS 5000
#define FULL_POLL_SECONDS 0.01
#define EPOLL_BATCH 128 /* libmicrohttpd's */
#define NUDGE_MS 100

typedef struct {
    struct MHD_Daemon *daemon;
    Watchdog *watchdog;
    atomic_size_t connections;
} NetworkThread;

struct HttpServer {
    Dispatcher dispatcher;
    Watchdog *watchdog;
    pthread_t acceptor;
    Stop stop_accepting;
    NetworkThread threads[];
};

static void on_connection(void *context, struct MHD_Connection *connection, void **watch,
                          enum MHD_ConnectionNotificationCode event)
{
    NetworkThread *thread = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        int socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        *watch = watch_begin(thread->watchdog, socket);
    } else {
        watch_end(*watch);
        thread->connections--;
    }
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *data, size_t *size, void **transfer)
{
    HttpServer *server = context;
    bool keep_open = true;
    if (!*transfer) {
        Watch *watch =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
        *transfer = transfer_new(&server->dispatcher, connection, watch);
        keep_open = transfer_on_headers(*transfer, method, str_from(path), version);
    } else if (*size) {
        transfer_on_piece(*transfer, (Str){data, *size});
        *size = 0;
    } else {
        keep_open = transfer_on_end(*transfer);
    }
    return keep_open ? MHD_YES : MHD_NO;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **transfer,
                         enum MHD_RequestTerminationCode how)
{
    (void)context, (void)connection, (void)how;
    if (*transfer)
        transfer_on_closed(*transfer);
    *transfer = NULL;
}

/* Raises the limit on open files as far as it goes, and returns the connections that fit in it. */
static size_t affordable_connections(size_t wanted)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = MIN(files.rlim_max, MAX(files.rlim_cur, wanted + SPARE_DESCRIPTORS));
    setrlimit(RLIMIT_NOFILE, &files);
    if (files.rlim_cur >= wanted + SPARE_DESCRIPTORS)
        return wanted;
    size_t affordable = MIN(wanted, files.rlim_cur - MIN(SPARE_DESCRIPTORS, files.rlim_cur / 2));
    log_warning("few_descriptors", "max_connections", LOG_INT(affordable), "remedy",
                "raise the hard limit on open files");
    return affordable;
}

/* NULL if the server has all the connections that it may. */
static NetworkThread *least_busy_thread(HttpServer *server)
{
    const HttpConfig *config = &server->dispatcher.config;
    NetworkThread *least = server->threads;
    size_t total = 0;
    for (NetworkThread *each = server->threads; each < server->threads + config->threads; each++) {
        total += each->connections;
        least = each->connections < least->connections ? each : least;
    }
    return total < config->max_connections ? least : NULL;
}

static void add_connection(NetworkThread *thread, int socket,
                           const struct sockaddr_storage *address, socklen_t size)
{
    thread->connections++;
    if (MHD_add_connection(thread->daemon, socket, (const struct sockaddr *)address, size) ==
        MHD_NO)
        thread->connections--; /* it has closed the socket */
}

/* When epoll gives libmicrohttpd exactly one full batch, it waits for a further event before it
 * handles any of them, and at the end of a burst none may come. A connection that has hung up
 * already is such an event. */
static void nudge_crowded_threads(HttpServer *server)
{
    static const struct sockaddr_storage nowhere = {.ss_family = AF_UNIX};
    for (size_t i = 0; i < server->dispatcher.config.threads; i++) {
        int ends[2];
        if (server->threads[i].connections <
                EPOLL_BATCH - 1 || /* its own wake-up is an event too */
            socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends) != 0)
            continue;
        close(ends[1]);
        add_connection(&server->threads[i], ends[0], &nowhere, sizeof nowhere.ss_family);
    }
}

/* Takes every client that waits. False if some must wait on, for want of room or of descriptors. */
static bool accept_waiting(HttpServer *server)
{
    for (NetworkThread *thread; (thread = least_busy_thread(server));) {
        struct sockaddr_storage address;
        socklen_t size = sizeof address;
        int client = accept4(server->dispatcher.config.socket, (struct sockaddr *)&address, &size,
                             SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (client < 0)
            return errno == EAGAIN;
        add_connection(thread, client, &address, size);
    }
    return false;
}

static void *accept_until_stopped(void *context)
{
    HttpServer *server = context;
    struct pollfd wakers[] = {{.fd = server->stop_accepting.fd, .events = POLLIN},
                              {.fd = server->dispatcher.config.socket, .events = POLLIN}};
    for (double nudge_at = 0; !wakers[0].revents;) {
        poll(wakers, COUNT_OF(wakers), NUDGE_MS);
        if (!accept_waiting(server))
            stop_sleep(server->stop_accepting, FULL_POLL_SECONDS);
        if (steady_seconds() < nudge_at)
            continue;
        nudge_crowded_threads(server);
        nudge_at = steady_seconds() + NUDGE_MS / 1000.0;
    }
    return NULL;
}

static bool start_network_thread(HttpServer *server, NetworkThread *thread)
{
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_CONNECTION_LIMIT, INT32_MAX, NULL}, /* the acceptor keeps the real one */
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)on_connection, thread},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)on_completed, NULL},
        {MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    thread->watchdog = server->watchdog;
    thread->daemon = MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_USE_NO_LISTEN_SOCKET |
                                          MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ITC,
                                      0, NULL, NULL, on_request, server, MHD_OPTION_ARRAY, options,
                                      MHD_OPTION_END);
    return thread->daemon != NULL;
}

static void release(HttpServer *server)
{
    Workers **lanes = server->dispatcher.lanes;
    /* The workers end first, since libmicrohttpd cannot stop while a connection is suspended. */
    workers_stop(lanes[LANE_BULK]);
    workers_stop(lanes[LANE_DATABASE]);
    for (size_t i = 0; i < server->dispatcher.config.threads && server->threads[i].daemon; i++)
        MHD_stop_daemon(server->threads[i].daemon);
    watchdog_stop(server->watchdog);
    workers_free(lanes[LANE_BULK]);
    workers_free(lanes[LANE_DATABASE]);
    free(server);
}

HttpServer *http_start(const HttpConfig *config, Error *error)
{
    HttpServer *server = xcalloc(1, sizeof *server + config->threads * sizeof(NetworkThread));
    Dispatcher *dispatcher = &server->dispatcher;
    dispatcher->config = *config;
    memory_set_limit(config->request_memory);
    dispatcher->config.max_connections = affordable_connections(config->max_connections);
    arc4random_buf(&dispatcher->id_seed, sizeof dispatcher->id_seed);
    dispatcher->lanes[LANE_BULK] = workers_start("bulk", MAX(config->threads, MIN_BULK_TURNS));
    dispatcher->lanes[LANE_DATABASE] = workers_start("database", config->database_threads);
    server->watchdog = watchdog_start(config->timeout_seconds, dispatcher->config.max_connections);

    for (size_t i = 0; i < config->threads; i++) {
        if (start_network_thread(server, &server->threads[i]))
            continue;
        error_set(error, ERROR_FAILED,
                  "cannot start the HTTP server; check the limits on threads and open files");
        release(server);
        return NULL;
    }
    server->stop_accepting = stop_new();
    server->acceptor = thread_spawn("acceptor", accept_until_stopped, server);
    return server;
}

void http_stop(HttpServer *server, double grace_seconds)
{
    Dispatcher *dispatcher = &server->dispatcher;
    dispatcher->is_draining = true;
    stop_request(server->stop_accepting);
    pthread_join(server->acceptor, NULL);
    stop_free(server->stop_accepting);
    close(dispatcher->config.socket);

    double deadline = steady_seconds() + grace_seconds;
    do { /* at least once, for requests that are on the wire */
        nudge_crowded_threads(server);
        usleep(DRAIN_POLL_MICROSECONDS);
    } while (dispatcher->in_flight && steady_seconds() < deadline);
    size_t abandoned = dispatcher->in_flight;
    if (abandoned)
        log_warning("requests_abandoned", "count", LOG_INT(abandoned));
    watchdog_cut_all(server->watchdog); /* which ends the work for them */
    release(server);
}

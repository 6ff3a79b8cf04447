#include "store/cluster/cluster.h"

#include "base/alloc.h"
#include "base/clock.h"
#include "base/log.h"
#include "store/cluster/data_folder.h"
#include "store/cluster/process.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define PORT "5432" /* only a part of the socket's name */
#define POLL_MICROSECONDS 5000
#define RESTART_GAP_SECONDS 1.0
#define FAST_SHUTDOWN_SECONDS 20.0     /* time for the last checkpoint */
#define IMMEDIATE_SHUTDOWN_SECONDS 7.0 /* after five, the server kills its children */

struct Cluster {
    DataFolder folder;
    int users_lock;
    int socket_folder;

    pthread_mutex_t lock; /* over all below */
    pid_t child;          /* the server, if we started it and have not reaped it */
    double started_at;
};

static bool take_users_lock(Cluster *cluster, Stop stop, Error *error)
{
    cluster->users_lock = data_folder_open_file(&cluster->folder, "users.lock", error);
    if (cluster->users_lock < 0)
        return false;
    while (flock(cluster->users_lock, LOCK_SH | LOCK_NB) != 0) { /* the last user is leaving */
        if (errno != EWOULDBLOCK)
            return FAIL(error, ERROR_FAILED, "cannot lock the data folder %s: %s",
                        cluster->folder.path, strerror(errno));
        if (!stop_sleep(stop, POLL_MICROSECONDS / 1e6))
            return FAIL(error, ERROR_FAILED, "stopped while waiting for the database");
    }
    return true;
}

static bool open_socket_folder(Cluster *cluster, Error *error)
{
    struct stat status;
    cluster->socket_folder = data_folder_open_cluster(&cluster->folder, error);
    if (cluster->socket_folder < 0)
        return false;
    if (fstat(cluster->socket_folder, &status) == 0 && status.st_uid == 0)
        return FAIL(error, ERROR_FAILED,
                    "PostgreSQL cannot run in a folder of root's: run chown -R postgres: on "
                    "%s/" CLUSTER_FOLDER,
                    cluster->folder.path);
    fchmod(cluster->socket_folder, 0700); /* a copy may have lost its mode */
    return true;
}

Cluster *cluster_join(const char *data_dir, Stop stop, Error *error)
{
    Cluster *cluster = xmalloc(sizeof *cluster);
    *cluster = (Cluster){.users_lock = -1, .socket_folder = -1, .started_at = -RESTART_GAP_SECONDS};
    pthread_mutex_init(&cluster->lock, NULL);
    if (data_folder_open(data_dir, &cluster->folder, error) &&
        take_users_lock(cluster, stop, error) &&
        data_folder_ensure_cluster(&cluster->folder, stop, error) &&
        open_socket_folder(cluster, error))
        return cluster;
    cluster_leave(cluster);
    return NULL;
}

char *cluster_conninfo(const Cluster *cluster)
{
    /* What is spelt out here cannot be changed by a PG... variable meant for another server. */
    return xasprintf("host=/proc/self/fd/%d hostaddr='' port=" PORT " user=precedent "
                     "dbname=postgres options='' requirepeer='' sslmode=disable gssencmode=disable "
                     "channel_binding=disable target_session_attrs=any",
                     cluster->socket_folder);
}

/* The server's main process, or 0. */
static pid_t find_postmaster(const Cluster *cluster)
{
    int64_t pid = data_folder_read_number(&cluster->folder, CLUSTER_FOLDER "/postmaster.pid");
    return pid > 0 && process_is_postgres((pid_t)pid) ? (pid_t)pid : 0;
}

bool cluster_check_is_local(const Cluster *cluster, Error *error)
{
    return find_postmaster(cluster) ||
           FAIL(error, ERROR_UNAVAILABLE,
                "the data folder %s is in use from another machine or container: give each its own "
                "--data, or share a server through DATABASE_URL",
                cluster->folder.path);
}

/* PostgreSQL would take them at their word if the id in them were a zombie's or a stranger's. */
static void remove_stale_lock_files(const Cluster *cluster)
{
    if (find_postmaster(cluster)) /* started by hand, perhaps: let PostgreSQL judge */
        return;
    unlinkat(cluster->socket_folder, "postmaster.pid", 0);
    unlinkat(cluster->socket_folder, ".s.PGSQL." PORT ".lock", 0);
}

static pid_t spawn_server(const Cluster *cluster, const char *program, int lock, int log,
                          Error *error)
{
    char *name = xasprintf("--cluster_name=precedent %s", cluster->folder.path); /* for ps */
    const char *argv[] = {program,
                          "-D",
                          CHILD_FOLDER,
                          "-k",
                          CHILD_FOLDER,
                          "-p",
                          PORT,
                          name,
                          "--listen_addresses=",
                          "--dynamic_shared_memory_type=mmap", /* a crash leaves none in /dev/shm */
                          "--max_logical_replication_workers=0",
                          "--max_parallel_workers_per_gather=0",
                          "--log_min_error_statement=panic",
                          "--log_checkpoints=off",
                          "--log_error_verbosity=terse", /* a detail may quote a post */
                          NULL};
    pid_t pid = process_spawn(&(Child){argv, cluster->socket_folder, lock, log}, error);
    free(name);
    return pid;
}

static bool start_server(Cluster *cluster, int lock, Error *error)
{
    char *program = data_folder_find_program(&cluster->folder, "postgres", error);
    int log = program ? data_folder_open_log(&cluster->folder, error) : -1;
    if (log >= 0) {
        log_debug("database_starting", "folder", cluster->folder.path);
        remove_stale_lock_files(cluster);
        cluster->child = spawn_server(cluster, program, lock, log, error);
        cluster->started_at = steady_seconds();
        close(log);
    }
    free(program);
    return cluster->child > 0;
}

/* Is a server that we started still there? Reaps it if not. */
static bool has_live_child(Cluster *cluster)
{
    if (cluster->child > 0 && waitpid(cluster->child, NULL, WNOHANG) != 0)
        cluster->child = 0;
    return cluster->child > 0;
}

static bool start_if_down(Cluster *cluster, Error *error)
{
    bool had_child = cluster->child > 0;
    if (has_live_child(cluster))
        return true;
    int lock = data_folder_open_file(&cluster->folder, SERVER_LOCK, error);
    if (lock < 0)
        return false;
    bool ok = true;
    if (flock(lock, LOCK_EX | LOCK_NB) == 0)
        ok = had_child || steady_seconds() < cluster->started_at + RESTART_GAP_SECONDS
                 ? data_folder_blame(&cluster->folder, "the private database stopped", error)
                 : start_server(cluster, lock, error);
    close(lock);
    return ok;
}

bool cluster_keep_running(Cluster *cluster, Error *error)
{
    pthread_mutex_lock(&cluster->lock);
    bool ok = start_if_down(cluster, error);
    pthread_mutex_unlock(&cluster->lock);
    return ok;
}

/* Signals the server, as soon as it has said who it is, and waits until all of it is gone. */
static bool shut_down(Cluster *cluster, int lock, int signal, double seconds)
{
    double deadline = steady_seconds() + seconds;
    pid_t signalled = 0;
    while (has_live_child(cluster) || (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0)) {
        pid_t server = cluster->child > 0 ? cluster->child : find_postmaster(cluster);
        if (server && server != signalled) {
            kill(signalled = server, signal);
            process_wake_family(server);
        }
        if (steady_seconds() > deadline)
            return false;
        usleep(POLL_MICROSECONDS);
    }
    return true;
}

static void stop_server(Cluster *cluster)
{
    /* There is none if the folder was deleted; our own child can still be stopped. */
    int lock = data_folder_open_file(&cluster->folder, SERVER_LOCK, &(Error){0});
    if (!shut_down(cluster, lock, SIGINT, FAST_SHUTDOWN_SECONDS) &&
        !shut_down(cluster, lock, SIGQUIT, IMMEDIATE_SHUTDOWN_SECONDS))
        log_warning("database_left_running", "folder", cluster->folder.path);
    if (lock >= 0)
        close(lock);
}

/* Letting go first means that of several who leave at once, one is sure to be the last. */
static bool is_last_user(const Cluster *cluster)
{
    return flock(cluster->users_lock, LOCK_UN) == 0 &&
           flock(cluster->users_lock, LOCK_EX | LOCK_NB) == 0;
}

void cluster_leave(Cluster *cluster)
{
    if (!cluster)
        return;
    if (cluster->socket_folder >= 0) {
        if (is_last_user(cluster))
            stop_server(cluster);
        close(cluster->socket_folder);
    }
    if (cluster->users_lock >= 0)
        close(cluster->users_lock);
    data_folder_close(&cluster->folder);
    pthread_mutex_destroy(&cluster->lock);
    free(cluster);
}

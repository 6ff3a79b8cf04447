#include "store/cluster/data_folder.h"

#include "base/alloc.h"
#include "base/log.h"
#include "base/regex.h"
#include "store/cluster/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define NEW_CLUSTER_FOLDER "cluster.new"
#define LOG_FILE "postgres.log"
#define LOG_MAX_BYTES (4 * MIB) /* beyond it, the next start empties the log */
#define POLL_SECONDS 0.01
#define OPEN_FOLDER (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

static bool fail_with_errno(const DataFolder *folder, const char *action, Error *error)
{
    return FAIL(error, ERROR_FAILED, "cannot %s the data folder %s: %s (--data chooses another)",
                action, folder->path, strerror(errno));
}

bool data_folder_open(const char *path, DataFolder *folder, Error *error)
{
    *folder = (DataFolder){xstrdup(path), -1};
    for (char *slash = folder->path; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (slash[1])
            mkdir(folder->path, 0755); /* what matters of a failure shows below */
    }
    if (mkdir(path, 0700) != 0 && errno != EEXIST)
        return fail_with_errno(folder, "create", error);
    folder->fd = open(path, OPEN_FOLDER);
    return folder->fd >= 0 || fail_with_errno(folder, "open", error);
}

void data_folder_close(DataFolder *folder)
{
    if (folder->fd >= 0)
        close(folder->fd);
    free(folder->path);
}

int data_folder_open_file(const DataFolder *folder, const char *name, Error *error)
{
    int fd = openat(folder->fd, name, O_RDWR | O_APPEND | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    if (fd < 0)
        fail_with_errno(folder, "write in", error);
    return fd;
}

int data_folder_open_log(DataFolder *folder, Error *error)
{
    int fd = data_folder_open_file(folder, LOG_FILE, error);
    if (fd >= 0 && lseek(fd, 0, SEEK_END) > (off_t)LOG_MAX_BYTES && ftruncate(fd, 0) != 0)
        log_warning("database_log_not_emptied", "reason", strerror(errno));
    folder->log_mark = fd >= 0 ? lseek(fd, 0, SEEK_END) : 0;
    return fd;
}

int data_folder_open_cluster(const DataFolder *folder, Error *error)
{
    int fd = openat(folder->fd, CLUSTER_FOLDER, OPEN_FOLDER);
    if (fd < 0)
        fail_with_errno(folder, "open the cluster in", error);
    return fd;
}

/* As much of the end of a file as fits, but nothing before `from`. Empty if it cannot be read. */
static Str read_tail(const DataFolder *folder, const char *path, off_t from, char *buffer,
                     size_t size)
{
    int fd = openat(folder->fd, path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return S("");
    off_t end = lseek(fd, 0, SEEK_END);
    ssize_t len = pread(fd, buffer, size, MAX(end - (off_t)size, from));
    close(fd);
    return (Str){buffer, (size_t)MAX(len, 0)};
}

int64_t data_folder_read_number(const DataFolder *folder, const char *path)
{
    char buffer[4 * KIB];
    Str text = read_tail(folder, path, 0, buffer, sizeof buffer);
    int64_t number;
    return str_to_int(str_cut(&text, '\n'), &number) ? number : 0;
}

/* The first complaint is the cause, and the later ones its consequences. */
static Str first_complaint(Str log)
{
    STATIC_REGEX complaint = {
        "(?m)(?:PANIC:|FATAL:|error:|^cannot run)(?! +the database system is).*"};
    Match match;
    return regex_find(&complaint, log, &match) ? match.groups[0] : S("its log does not say why");
}

bool data_folder_blame(const DataFolder *folder, const char *what, Error *error)
{
    STATIC_REGEX full_disk = {"No space left on device|Disk quota exceeded|Check free disk space"};
    char buffer[4 * KIB];
    Str log = read_tail(folder, LOG_FILE, folder->log_mark, buffer, sizeof buffer);
    Str reason = regex_find(&full_disk, log, NULL)
                     ? S("the disk is full; free some space and try again")
                     : first_complaint(log);
    return FAIL(error, ERROR_UNAVAILABLE, "%s: " STR_FMT " (see %s/" LOG_FILE ")", what,
                STR_ARG(reason), folder->path);
}

/* Debian and Red Hat keep each major version in a folder of its own, outside the PATH. */
static char *find_installed(const char *version, const char *name)
{
    char *pattern = xasprintf("/usr/{lib/postgresql/,pgsql-}%s/bin/%s", version, name);
    const char *newest = NULL;
    glob_t found = {0};
    glob(pattern, GLOB_BRACE, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!newest || strverscmp(found.gl_pathv[i], newest) > 0)
            newest = found.gl_pathv[i];
    char *path = newest ? xstrdup(newest) : NULL;
    globfree(&found);
    free(pattern);
    return path;
}

static char *find_in_path(const char *name)
{
    for (Str rest = str_from(getenv("PATH")); rest.len;) {
        Str folder = str_cut(&rest, ':');
        char *path = xasprintf(STR_FMT "/%s", STR_ARG(folder), name);
        if (str_starts_with(folder, S("/")) && access(path, X_OK) == 0)
            return path;
        free(path);
    }
    return NULL;
}

char *data_folder_find_program(const DataFolder *folder, const char *name, Error *error)
{
    char version[32] = "*";
    int64_t major = data_folder_read_number(folder, CLUSTER_FOLDER "/PG_VERSION");
    if (major)
        snprintf(version, sizeof version, "%lld", (long long)major);
    char *path = find_installed(version, name);
    if (path || (path = find_in_path(name)))
        return path;
    if (major)
        error_set(error, ERROR_FAILED, "the cluster in %s needs PostgreSQL %s: install it",
                  folder->path, version);
    else
        error_set(error, ERROR_FAILED,
                  "PostgreSQL's server is not installed: install the package postgresql, put its "
                  "initdb in the PATH, or set DATABASE_URL");
    return NULL;
}

/* By descriptors alone, so that no link planted in it can lead root elsewhere. */
static void empty_folder(int fd)
{
    DIR *entries = fdopendir(openat(fd, ".", OPEN_FOLDER));
    if (!entries)
        return;
    for (const struct dirent *entry; (entry = readdir(entries));) {
        if (entry->d_name[0] == '.')
            continue;
        int inner = openat(fd, entry->d_name, OPEN_FOLDER | O_NOFOLLOW);
        if (inner >= 0) {
            empty_folder(inner);
            close(inner);
        }
        unlinkat(fd, entry->d_name, inner >= 0 ? AT_REMOVEDIR : 0);
    }
    closedir(entries);
}

/* PostgreSQL refuses to run as root. */
static bool hand_over(const DataFolder *folder, int new_cluster, Error *error)
{
    if (geteuid() != 0)
        return true;
    const struct passwd *user = getpwnam("postgres");
    if (!user && !(user = getpwnam("nobody")))
        return FAIL(error, ERROR_FAILED,
                    "PostgreSQL cannot run as root, and there is no user postgres or nobody");
    return fchown(new_cluster, user->pw_uid, user->pw_gid) == 0 ||
           fail_with_errno(folder, "give PostgreSQL its part of", error);
}

static bool await_initdb(const DataFolder *folder, pid_t pid, Stop stop, Error *error)
{
    int status = 0;
    while (waitpid(pid, &status, WNOHANG) == 0)
        if (!stop_sleep(stop, POLL_SECONDS)) {
            kill(-pid, SIGTERM);
            waitpid(pid, NULL, 0);
            return FAIL(error, ERROR_FAILED, "stopped while creating the database");
        }
    return status == 0 || data_folder_blame(folder, "cannot create the database", error);
}

static bool run_initdb(DataFolder *folder, int new_cluster, int lock, Stop stop, Error *error)
{
    char *program = data_folder_find_program(folder, "initdb", error);
    int log = program ? data_folder_open_log(folder, error) : -1;
    pid_t pid = -1;
    if (log >= 0) {
        /* Whoever can enter the folder is trusted: that is its owner, and root. */
        const char *argv[] = {program,
                              "--pgdata",
                              CHILD_FOLDER,
                              "--encoding=UTF8",
                              "--no-locale",
                              "--username=precedent",
                              "--auth-local=trust",
                              "--auth-host=reject",
                              NULL};
        pid = process_spawn(&(Child){argv, new_cluster, lock, log, .dies_with_us = true}, error);
        close(log);
    }
    free(program);
    return pid > 0 && await_initdb(folder, pid, stop, error);
}

static bool has_cluster(const DataFolder *folder)
{
    return faccessat(folder->fd, CLUSTER_FOLDER, F_OK, 0) == 0;
}

static bool create_cluster(DataFolder *folder, int lock, Stop stop, Error *error)
{
    log_info("database_creating", "folder", folder->path);
    if (mkdirat(folder->fd, NEW_CLUSTER_FOLDER, 0700) != 0 && errno != EEXIST)
        return fail_with_errno(folder, "write in", error);
    int fd = openat(folder->fd, NEW_CLUSTER_FOLDER, OPEN_FOLDER | O_NOFOLLOW);
    if (fd < 0)
        return fail_with_errno(folder, "write in", error);
    empty_folder(fd); /* of what an initdb that was killed left there */
    bool is_whole = hand_over(folder, fd, error) && run_initdb(folder, fd, lock, stop, error);
    close(fd);
    if (!is_whole)
        return false;
    return (renameat(folder->fd, NEW_CLUSTER_FOLDER, folder->fd, CLUSTER_FOLDER) == 0 &&
            fsync(folder->fd) == 0) ||
           fail_with_errno(folder, "write in", error);
}

bool data_folder_ensure_cluster(DataFolder *folder, Stop stop, Error *error)
{
    int lock = data_folder_open_file(folder, SERVER_LOCK, error);
    if (lock < 0)
        return false;
    bool ok = true;
    while (ok && !has_cluster(folder))
        if (flock(lock, LOCK_EX | LOCK_NB) == 0)
            ok = has_cluster(folder) || create_cluster(folder, lock, stop, error);
        else if (!stop_sleep(stop, POLL_SECONDS))
            ok = FAIL(error, ERROR_FAILED, "stopped while waiting for the database");
    close(lock);
    return ok;
}

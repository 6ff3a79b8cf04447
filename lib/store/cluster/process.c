#include "store/cluster/process.h"

#include "base/str.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHILD_FOLDER_FD 3
#define EXIT_CANNOT_RUN 127

static void reset_signals(void)
{
    for (int each = 1; each < NSIG; each++)
        signal(each, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static bool arrange_descriptors(const Child *child)
{
    int wanted[] = {open("/dev/null", O_RDONLY), child->output, child->output, child->folder,
                    child->lock};
    const int count = COUNT_OF(wanted);
    for (int i = 0; i < count; i++) /* out of the way first, in case one is among the targets */
        wanted[i] = fcntl(wanted[i], F_DUPFD, count);
    for (int i = 0; i < count; i++)
        if (dup2(wanted[i], i) < 0)
            return false;
    closefrom(count);
    return true;
}

static bool become_owner(int folder)
{
    struct stat status;
    return geteuid() != 0 || (fstat(folder, &status) == 0 && setgroups(0, NULL) == 0 &&
                              setgid(status.st_gid) == 0 && setuid(status.st_uid) == 0);
}

/* After a fork among threads, only what is safe in a signal handler may be called. */
static _Noreturn void run_child(const Child *child)
{
    static const char *const environment[] = {"LC_ALL=C", "PATH=/usr/bin:/bin", "TZ=UTC", NULL};
    setsid();
    reset_signals();
    if (arrange_descriptors(child) && chdir("/") == 0 && become_owner(CHILD_FOLDER_FD) &&
        (!child->dies_with_us || prctl(PR_SET_PDEATHSIG, SIGKILL) == 0))
        execve(child->argv[0], (char *const *)child->argv, (char *const *)environment);
    const char *words[] = {"cannot run ", child->argv[0], ": ", strerrordesc_np(errno), "\n"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (write(STDERR_FILENO, words[i], strlen(words[i])) < 0)
            break;
    _exit(EXIT_CANNOT_RUN);
}

pid_t process_spawn(const Child *child, Error *error)
{
    sigset_t all, usual; /* so that no handler of ours runs in the child */
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    pid_t pid = fork();
    if (pid == 0)
        run_child(child);
    if (pid < 0)
        error_set(error, ERROR_UNAVAILABLE, "cannot start %s: %s", child->argv[0], strerror(errno));
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return pid;
}

/* The parent of a live process of PostgreSQL's; -1 for any other. */
static int64_t parent_of_postgres(int64_t pid)
{
    char path[64], line[128];
    snprintf(path, sizeof path, "/proc/%lld/stat", (long long)pid);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return -1;
    ssize_t len = read(fd, line, sizeof line);
    close(fd);

    Str rest = {line, (size_t)MAX(len, 0)}; /* "PID (NAME) STATE PARENT ..." */
    int64_t parent;
    str_cut(&rest, ' ');
    bool is_live = str_eat(&rest, S("(postgres) ")) && !str_equal(str_cut(&rest, ' '), S("Z"));
    return is_live && str_to_int(str_cut(&rest, ' '), &parent) ? parent : -1;
}

bool process_is_postgres(pid_t pid)
{
    return parent_of_postgres(pid) >= 0;
}

void process_wake_family(pid_t parent)
{
    kill(parent, SIGCONT);
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    int64_t pid;
    for (const struct dirent *entry; (entry = readdir(processes));)
        if (str_to_int(str_from(entry->d_name), &pid) && parent_of_postgres(pid) == parent)
            kill((pid_t)pid, SIGCONT);
    closedir(processes);
}

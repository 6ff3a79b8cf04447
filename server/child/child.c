#include "server/child/child.h"

#include "base/clock.h"
#include "server/child/witness.h"
#include "server/command.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define STATUS_CANNOT_RUN 126
#define STATUS_NOT_FOUND 127
#define STATUS_SIGNALLED 128

/* An end this soon after SIGINT is its result. torchrun gives its workers 30 seconds to stop. */
#define INTERRUPT_SECONDS 60.0

/* Before we stop with the command, its last words get this long to reach the terminal. */
#define SUSPEND_MICROSECONDS 20000

typedef struct {
    pid_t pid;
    Relay relays[2]; /* standard error's, then standard output's if that leads elsewhere */
    size_t relay_count;
    Witness witness;
    sigset_t awaited, callers_mask;
    bool is_stopped, was_told_to_stop;
    bool was_ctrl_c;
    double interrupted_at;
} Child;

bool outputs_are_joined(void)
{
    struct stat out, err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
           out.st_dev == err.st_dev && out.st_ino == err.st_ino;
}

/* All but those that report our own faults, and those with which a terminal stops a whole job. */
static void block_signals(Child *child)
{
    static const int our_own[] = {SIGABRT, SIGBUS,  SIGFPE,  SIGILL,  SIGPIPE, SIGSEGV,
                                  SIGSYS,  SIGTRAP, SIGTTIN, SIGTTOU, SIGXFSZ};
    sigfillset(&child->awaited);
    for (size_t i = 0; i < COUNT_OF(our_own); i++)
        sigdelset(&child->awaited, our_own[i]);
    sigprocmask(SIG_BLOCK, &child->awaited, &child->callers_mask);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, the kernel discards exit statuses */
}

static _Noreturn void become_command(const Child *child, char *const *arguments, int report)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* the one signal that we cannot pass on */
    dup2(child->relays[0].writer, STDERR_FILENO);
    dup2(child->relays[child->relay_count - 1].writer, STDOUT_FILENO);
    signal(SIGPIPE, SIG_DFL); /* main ignores these two */
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &child->callers_mask, NULL);
    execvp(arguments[0], arguments);
    _exit(write(report, &errno, sizeof errno) < 0);
}

/* 0, or the errno of why the command did not start. */
static int start(Child *child, char *const *arguments)
{
    int report[2], reason = 0;
    if (pipe2(report, O_CLOEXEC) != 0)
        return errno;
    child->pid = fork();
    if (child->pid == 0)
        become_command(child, arguments, report[1]);
    if (child->pid < 0)
        reason = errno;
    close(report[1]);
    if (read(report[0], &reason, sizeof reason) > 0)
        waitpid(child->pid, NULL, 0);
    close(report[0]);
    return reason;
}

static bool resize(const Child *child)
{
    bool has_changed = false;
    for (size_t i = 0; i < child->relay_count; i++)
        has_changed |= relay_resize(&child->relays[i]);
    return has_changed;
}

static void pass_signal(Child *child, const siginfo_t *signal)
{
    int number = signal->si_signo;
    bool went_to_all = witness_saw(child->witness, number);
    if (!went_to_all)
        kill(child->pid, number);
    else if (getpgid(child->pid) == child->pid) /* it left our group, as timeout(1) does */
        kill(-child->pid, number);

    /* Whoever asked for the size before we had copied it must ask again. */
    if ((number == SIGWINCH || number == SIGCONT) && resize(child))
        kill(0, SIGWINCH);
    if (number == SIGTSTP || number == SIGCONT)
        child->was_told_to_stop = number == SIGTSTP;
    if (number == SIGINT) {
        child->interrupted_at = steady_seconds();
        child->was_ctrl_c = signal->si_code == SI_KERNEL;
    }
}

/* The shell waits for us, not for the command. So on Ctrl-Z we stop once the command has. */
static void suspend(Child *child)
{
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    usleep(SUSPEND_MICROSECONDS);
    child->was_told_to_stop = false;
    raise(SIGTSTP);
    pthread_sigmask(SIG_UNBLOCK, &stop, NULL);
    pthread_sigmask(SIG_BLOCK, &stop, NULL);
}

/* Passes signals on until the command ends, and returns its wait status. */
static int wait_for_end(Child *child)
{
    for (;;) {
        siginfo_t signal;
        if (sigwaitinfo(&child->awaited, &signal) > 0 && signal.si_signo != SIGCHLD)
            pass_signal(child, &signal);
        for (int status; waitpid(child->pid, &status, WNOHANG | WUNTRACED | WCONTINUED) > 0;) {
            if (WIFEXITED(status) || WIFSIGNALED(status))
                return status;
            child->is_stopped = WIFSTOPPED(status);
        }
        if (child->is_stopped && child->was_told_to_stop)
            suspend(child);
    }
}

/* Those that came as the command ended were meant for it, and must not cost it its report. */
static void unblock_signals(const Child *child)
{
    while (sigtimedwait(&child->awaited, NULL, &(struct timespec){0}) > 0)
        continue;
    sigprocmask(SIG_SETMASK, &child->callers_mask, NULL);
}

static ChildEnd describe_end(const Child *child, int status)
{
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    ChildEnd end = {.status = signal ? STATUS_SIGNALLED + signal : WEXITSTATUS(status),
                    .was_interrupted = steady_seconds() - child->interrupted_at < INTERRUPT_SECONDS,
                    .died_of_ctrl_c = signal == SIGINT && child->was_ctrl_c};
    for (size_t i = 0; i < child->relay_count; i++)
        end.was_interrupted |= child->relays[i].is_output_gone;
    return end;
}

static ChildEnd follow(Child *child)
{
    Stop ended = stop_new();
    for (size_t i = 0; i < child->relay_count; i++)
        relay_start(&child->relays[i], ended);
    int status = wait_for_end(child);
    stop_request(ended);
    unblock_signals(child);
    for (size_t i = 0; i < child->relay_count; i++)
        relay_join(&child->relays[i]);
    stop_free(ended);
    return describe_end(child, status);
}

bool child_run(char *const *arguments, RelayListener of_stdout, RelayListener of_stderr,
               ChildEnd *end, Error *error)
{
    Child child = {.relay_count = outputs_are_joined() ? 1 : 2, .interrupted_at = -INFINITY};
    *end = (ChildEnd){.status = STATUS_CANNOT_RUN};
    block_signals(&child);
    if (!witness_start(&child.witness, error) ||
        !relay_open(&child.relays[0], STDERR_FILENO, of_stderr, error) ||
        (child.relay_count == 2 && !relay_open(&child.relays[1], STDOUT_FILENO, of_stdout, error)))
        return false;

    int reason = start(&child, arguments);
    if (reason == ENOENT)
        end->status = STATUS_NOT_FOUND;
    if (!reason)
        *end = follow(&child);
    witness_stop(child.witness);
    if (reason)
        return FAIL(error, ERROR_FAILED, "cannot run %s: %s", arguments[0], strerror(reason));

    for (size_t i = 0; i < child.relay_count; i++) {
        if (child.relays[i].write_errno)
            say("precedent: some of the command's output could not be written: %s",
                strerror(child.relays[i].write_errno));
        relay_close(&child.relays[i]);
    }
    return true;
}

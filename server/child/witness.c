#include "server/child/witness.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* A scheduler signals a job's processes one after another, so ours may come a moment sooner. */
#define WAIT_NANOSECONDS 20000000

static _Noreturn void answer_questions(int socket)
{
    /* Under our name, `pkill precedent` would look like a signal to everybody. */
    prctl(PR_SET_NAME, "witness");
    strncpy(program_invocation_name, "witness", strlen(program_invocation_name));
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        close(fd);

    sigset_t asked;
    for (int number; recv(socket, &number, sizeof number, 0) == sizeof number;) {
        sigemptyset(&asked);
        sigaddset(&asked, number);
        bool saw = sigtimedwait(&asked, NULL, &(struct timespec){0, WAIT_NANOSECONDS}) == number;
        send(socket, &saw, sizeof saw, 0);
    }
    _exit(0);
}

bool witness_start(Witness *witness, Error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return FAIL(error, ERROR_FAILED, "cannot make a socket: %s", strerror(errno));
    *witness = (Witness){fork(), ends[0]};
    if (witness->pid < 0)
        return FAIL(error, ERROR_FAILED, "cannot start a process: %s", strerror(errno));
    close(ends[witness->pid ? 1 : 0]);
    if (!witness->pid)
        answer_questions(ends[1]);
    return true;
}

void witness_stop(Witness witness)
{
    close(witness.socket);
    kill(witness.pid, SIGKILL);
    waitpid(witness.pid, NULL, 0);
}

bool witness_saw(Witness witness, int number)
{
    bool saw = false;
    return send(witness.socket, &number, sizeof number, 0) > 0 &&
           recv(witness.socket, &saw, sizeof saw, 0) > 0 && saw;
}

#include "server/child/relay.h"

#include "base/clock.h"
#include "base/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#define PIECE_BYTES (64 * KIB)

/* After the command's end, how long its last words may take to come, as through a `tee` that it
 * started; and the most that can have been waiting in the pipe at that moment. */
#define LAST_WORDS_SECONDS 0.25
#define MAX_PIPE_BYTES MIB

static bool open_terminal(Relay *relay, struct termios modes)
{
    /* The real terminal turns line feeds into line ends, so this one must not. EXTPROC and TIOCPKT
     * make the kernel tell us when the command changes the modes. */
    modes.c_oflag &= ~(tcflag_t)OPOST;
    modes.c_lflag |= EXTPROC;
    relay->is_terminal = true;
    relay->reader = open("/dev/ptmx", O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (relay->reader < 0 || ioctl(relay->reader, TIOCSPTLCK, &(int){0}) != 0)
        return false;
    relay->writer = ioctl(relay->reader, TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC);
    relay_resize(relay);
    return relay->writer >= 0 && tcsetattr(relay->writer, TCSANOW, &modes) == 0 &&
           ioctl(relay->reader, TIOCPKT, &(int){1}) == 0;
}

static bool open_pipe(Relay *relay)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    relay->reader = ends[0];
    relay->writer = ends[1];
    return true;
}

bool relay_open(Relay *relay, int output, RelayListener listener, Error *error)
{
    *relay = (Relay){.output = output, .listener = listener};
    struct termios modes;
    if (tcgetattr(output, &modes) == 0 ? open_terminal(relay, modes) : open_pipe(relay))
        return true;
    return FAIL(error, ERROR_FAILED, "cannot make a %s: %s",
                relay->is_terminal ? "pseudo-terminal" : "pipe", strerror(errno));
}

bool relay_resize(const Relay *relay)
{
    struct winsize real, ours;
    return relay->is_terminal && ioctl(relay->output, TIOCGWINSZ, &real) == 0 &&
           ioctl(relay->reader, TIOCGWINSZ, &ours) == 0 && memcmp(&real, &ours, sizeof real) != 0 &&
           ioctl(relay->reader, TIOCSWINSZ, &real) == 0;
}

/* curses sets the keyboard's modes through standard output. */
static void copy_modes(const Relay *relay)
{
    struct termios modes;
    if (tcgetattr(relay->reader, &modes) != 0)
        return;
    modes.c_oflag |= OPOST;
    modes.c_lflag &= ~(tcflag_t)EXTPROC;
    tcsetattr(relay->output, TCSADRAIN, &modes);
}

/* After a failure that may pass, such as a full disk, the command goes on. */
static void write_out(Relay *relay, Str bytes)
{
    while (bytes.len) {
        ssize_t written = write(relay->output, bytes.ptr, bytes.len);
        if (written >= 0) {
            bytes = str_skip(bytes, (size_t)written);
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = relay->output, .events = POLLOUT}, 1, -1);
        } else if (errno == EPIPE || errno == ECONNRESET || (errno == EIO && relay->is_terminal)) {
            relay->is_output_gone = true;
            return;
        } else {
            relay->write_errno = errno;
            return;
        }
    }
}

/* Passes on what can be read at once, and returns its size. Closing our end is how the command
 * learns that the output is gone: by SIGPIPE or EIO, as it would have. */
static size_t pass_piece(Relay *relay)
{
    char piece[PIECE_BYTES];
    ssize_t size = read(relay->reader, piece, sizeof piece);
    Str bytes = {piece, (size_t)MAX(size, 0)};
    if (relay->is_terminal && size > 0) {
        if (piece[0] & TIOCPKT_IOCTL)
            copy_modes(relay);
        bytes = str_skip(bytes, 1);
    }
    write_out(relay, bytes);
    if (bytes.len && relay->listener.hear)
        relay->listener.hear(relay->listener.context, bytes);
    if (size <= 0 || relay->is_output_gone) {
        close(relay->reader);
        relay->reader = -1;
    }
    return bytes.len;
}

static void pass_last_words(Relay *relay)
{
    double deadline = steady_seconds() + LAST_WORDS_SECONDS;
    for (size_t passed = 0; relay->reader >= 0; passed += pass_piece(relay)) {
        int milliseconds = (int)MAX((deadline - steady_seconds()) * 1000, 0);
        if ((!milliseconds && passed >= MAX_PIPE_BYTES) ||
            poll(&(struct pollfd){.fd = relay->reader, .events = POLLIN}, 1, milliseconds) == 0)
            return;
    }
}

static void *pass_all(void *context)
{
    Relay *relay = context;
    struct pollfd watched[] = {{.fd = relay->reader, .events = POLLIN},
                               {.fd = relay->command_ended.fd, .events = POLLIN}};
    while (relay->reader >= 0 && !watched[1].revents)
        if (poll(watched, COUNT_OF(watched), -1) > 0 && watched[0].revents)
            pass_piece(relay);
    pass_last_words(relay);
    return NULL;
}

void relay_start(Relay *relay, Stop command_ended)
{
    close(relay->writer);
    relay->command_ended = command_ended;
    relay->thread = thread_spawn("relay", pass_all, relay);
}

void relay_join(Relay *relay)
{
    pthread_join(relay->thread, NULL);
}

void relay_close(Relay *relay)
{
    if (relay->reader < 0)
        return;
    if (fork() == 0) {
        /* Whoever waits for the end of another of our streams must not wait for this process. */
        for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
            if (fd != relay->output)
                close(fd);
        relay->listener.hear = NULL;
        while (relay->reader >= 0)
            pass_piece(relay);
        _exit(0);
    }
    close(relay->reader);
}

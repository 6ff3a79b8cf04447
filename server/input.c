#include "server/input.h"

#include "archive/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool input_exists(const char *path, Error *error)
{
    bool is_folder = false;
    return path_is_readable(path, &is_folder, error) &&
           (!is_folder || fail_to_read(path, EISDIR, error));
}

bool input_open(const char *path, Input *input, Error *error)
{
    *input = (Input){STDIN_FILENO, "standard input"};
    if (strcmp(path, "-") == 0)
        return true;
    if (!input_exists(path, error))
        return false;
    *input = (Input){open(path, O_RDONLY | O_CLOEXEC), path};
    return input->fd >= 0 || fail_to_read(path, errno, error);
}

void input_close(Input input)
{
    if (input.fd != STDIN_FILENO)
        close(input.fd);
}

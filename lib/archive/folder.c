#include "archive/folder.h"

#include "archive/content.h"
#include "base/alloc.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    ByteStream stream;
    int fd, read_errno;
    char piece[STREAM_PIECE];
} FileStream;

bool fail_to_read(const char *path, int reason, Error *error)
{
    return FAIL(error, ERROR_INVALID, "cannot read %s: %s", path, strerror(reason));
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static const char *reason_to_skip(const FTSENT *entry)
{
    if (entry->fts_info == FTS_SL || entry->fts_info == FTS_SLNONE)
        return "a symbolic link";
    if (entry->fts_info == FTS_DEFAULT)
        return "a pipe, a socket or a device";
    if (is_source_file(str_from(entry->fts_name)))
        return SOURCE_CODE;
    bool is_readable = entry->fts_info == FTS_F && access(entry->fts_path, R_OK) == 0;
    return is_readable ? NULL : "not readable by this user";
}

static bool walk_folder(const char *folder, bool is_root, FileVisitor *visit, void *context,
                        Error *error)
{
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = allocated(fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, by_name));
    bool goes_on = true;
    for (FTSENT *entry; goes_on && (entry = fts_read(walk));) {
        if (entry->fts_level && is_clutter(str_from(entry->fts_name))) {
            fts_set(walk, entry, FTS_SKIP);
        } else if (entry->fts_info != FTS_D && entry->fts_info != FTS_DP) {
            Str name = str_skip(str_from(entry->fts_path), is_root ? strlen(folder) : 0);
            if (is_root)
                str_eat(&name, S("/"));
            goes_on =
                visit(context, &(FoundFile){entry->fts_path, name, reason_to_skip(entry)}, error);
        }
    }
    fts_close(walk);
    return goes_on;
}

bool path_is_readable(const char *path, bool *is_folder, Error *error)
{
    struct stat file = {0};
    if (strcmp(path, "-") != 0 && (stat(path, &file) != 0 || access(path, R_OK) != 0))
        return fail_to_read(path, errno, error);
    *is_folder = S_ISDIR(file.st_mode);
    return true;
}

static bool walk_path(const char *path, bool is_root, FileVisitor *visit, void *context,
                      Error *error)
{
    bool is_folder = false;
    if (!path_is_readable(path, &is_folder, error))
        return false;
    if (strcmp(path, "-") == 0)
        return visit(context, &(FoundFile){path}, error);
    if (is_folder)
        return walk_folder(path, is_root, visit, context, error);
    bool is_root_archive = is_root && archive_suffix_length(str_from(path));
    return visit(context, &(FoundFile){path, str_from(is_root_archive ? basename(path) : path)},
                 error);
}

bool walk_paths(const char *const *paths, size_t count, FileVisitor *visit, void *context,
                Error *error)
{
    for (size_t i = 0; i < count; i++)
        if (!walk_path(paths[i], count == 1, visit, context, error))
            return false;
    return true;
}

static Str pull_file(ByteStream *stream)
{
    FileStream *file = (FileStream *)stream;
    ssize_t size = TEMP_FAILURE_RETRY(read(file->fd, file->piece, sizeof file->piece));
    if (size >= 0)
        return (Str){file->piece, (size_t)size};
    file->read_errno = errno;
    return stream_fail(stream);
}

bool unpack_found(void *context, const FoundFile *found, Error *error)
{
    Unpacking *job = context;
    if (found->skip_reason) {
        unpack_skip(job, found->name, found->skip_reason);
        return true;
    }
    bool is_standard_input = !found->name.len;
    FileStream file; /* its piece is not worth clearing */
    file.stream = (ByteStream){pull_file};
    file.fd = is_standard_input ? STDIN_FILENO : open(found->path, O_RDONLY | O_CLOEXEC);
    if (file.fd < 0)
        return fail_to_read(found->path, errno, error);
    unpack(job, found->name, &file.stream);
    stream_free(&file.stream);
    if (!is_standard_input)
        close(file.fd);
    if (file.stream.has_failed)
        return fail_to_read(is_standard_input ? "standard input" : found->path, file.read_errno,
                            error);
    return !job->is_stopped || unpack_outcome(job, error) == UNPACK_DONE;
}

bool unpack_paths(Unpacking *job, const char *const *paths, size_t count, Error *error)
{
    if (!walk_paths(paths, count, unpack_found, job, error))
        return false;
    if (unpack_outcome(job, error) == UNPACK_DONE)
        return true;
    error_add_context(error, "there is no log to read");
    return false;
}

uint64_t useful_size(int fd)
{
    char head[CONTENT_HEAD];
    bool is_other = pread(fd, head, sizeof head, 0) == sizeof head &&
                    content_of((Str){head, sizeof head}).type == CONTENT_OTHER;
    return is_other ? sizeof head : UINT64_MAX;
}

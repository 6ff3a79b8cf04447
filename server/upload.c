/* libcurl's own forms want each file's size beforehand, which a log that is still growing does not
 * keep to. So the body is written here. Its start is read ahead: a short body then goes with its
 * length, and a long one asks leave before it takes more from a pipe than could be sent again. */
#include "server/upload.h"

#include "archive/folder.h"
#include "base/vec.h"
#include "server/command.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#define START_BYTES (64 * KIB)

struct Upload {
    Arena arena;
    VEC(FoundFile) files;
    Str boundary;
    struct curl_slist *headers;

    Str start;
    size_t start_sent;
    bool is_past_start;

    size_t next_file;
    Buf frame;  /* a boundary, and the part's headers */
    Str unsent; /* of it */
    int fd;     /* -1 between files */
    uint64_t bytes_left;
    bool is_pipe, has_read_pipe, has_failed;
    Error failure;
};

static bool add_file(void *context, const FoundFile *file, Error *error)
{
    Upload *upload = context;
    if (file->skip_reason) {
        say("Passing over %s, which is %s.", file->path, file->skip_reason);
        return true;
    }
    Str path = arena_str(&upload->arena, str_from(file->path));
    vec_push(&upload->files, (FoundFile){path.ptr, arena_str(&upload->arena, file->name)});
    return upload->files.count <= MAX_JOB_FILES ||
           FAIL(error, ERROR_INVALID, "there are more than %d files", MAX_JOB_FILES);
}

static void close_file(Upload *upload)
{
    if (upload->fd >= 0)
        close(upload->fd);
    upload->fd = -1;
}

static size_t fail(Upload *upload)
{
    const FoundFile *file = &upload->files.items[upload->next_file - 1];
    error_set(&upload->failure, ERROR_INVALID, "cannot read %s: %s",
              file->name.len ? file->path : "standard input", strerror(errno));
    upload->has_failed = true;
    return CURL_READFUNC_ABORT;
}

static bool open_file(Upload *upload, const FoundFile *file)
{
    struct stat status;
    upload->fd = file->name.len ? open(file->path, O_RDONLY | O_CLOEXEC) : dup(STDIN_FILENO);
    if (upload->fd < 0 || fstat(upload->fd, &status) != 0)
        return false;
    upload->is_pipe = !file->name.len || !S_ISREG(status.st_mode);
    upload->bytes_left = upload->is_pipe ? UINT64_MAX : useful_size(upload->fd);
    return true;
}

/* Quotes and line ends are escaped as browsers do it. */
static void add_part_headers(Buf *frame, Str name)
{
    buf_add(frame, S("\r\nContent-Disposition: form-data; name=\"file\"; filename=\""));
    for (size_t i = 0; i < name.len; i++) {
        if (strchr("\"\r\n", name.ptr[i]))
            buf_printf(frame, "%%%02X", name.ptr[i]);
        else
            buf_add_char(frame, name.ptr[i]);
    }
    buf_add(frame, S("\"\r\n\r\n"));
}

/* Begins the next file, or ends the body. With no file at all, there is one empty part. */
static bool begin_next(Upload *upload)
{
    size_t at = upload->next_file++;
    const FoundFile *file = at < upload->files.count ? &upload->files.items[at] : NULL;
    buf_cut(&upload->frame, 0);
    buf_printf(&upload->frame, "%s--%s", at ? "\r\n" : "", upload->boundary.ptr);
    if (file || !at)
        add_part_headers(&upload->frame, file ? file->name : (Str){0});
    else
        buf_add(&upload->frame, S("--\r\n"));
    upload->unsent = buf_str(&upload->frame);
    return !file || open_file(upload, file);
}

static size_t write_body(Upload *upload, char *bytes, size_t room)
{
    size_t filled = 0;
    while (filled < room) {
        if (upload->unsent.len) {
            Str piece = str_take(upload->unsent, room - filled);
            memcpy(bytes + filled, piece.ptr, piece.len);
            upload->unsent = str_skip(upload->unsent, piece.len);
            filled += piece.len;
        } else if (upload->fd >= 0) {
            upload->has_read_pipe |= upload->is_pipe;
            ssize_t got = read(upload->fd, bytes + filled, MIN(room - filled, upload->bytes_left));
            if (got < 0)
                return fail(upload);
            if (!got)
                close_file(upload);
            upload->bytes_left -= (size_t)got;
            filled += (size_t)got;
        } else if (upload->next_file > MAX(upload->files.count, 1)) {
            break;
        } else if (!begin_next(upload)) {
            return fail(upload);
        }
    }
    return filled;
}

static size_t give_body(char *bytes, size_t size, size_t count, void *context)
{
    Upload *upload = context;
    Str piece = str_take(str_skip(upload->start, upload->start_sent), size * count);
    if (!piece.len) {
        upload->is_past_start = true;
        return write_body(upload, bytes, size * count);
    }
    memcpy(bytes, piece.ptr, piece.len);
    upload->start_sent += piece.len;
    return piece.len;
}

static void set_up(Upload *upload, CURL *curl)
{
    Str type = arena_printf(&upload->arena, "Content-Type: multipart/form-data; boundary=%s",
                            upload->boundary.ptr);
    upload->headers = allocated(curl_slist_append(NULL, type.ptr));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, upload->headers);
    curl_easy_setopt(curl, CURLOPT_POST, 1L);
    curl_easy_setopt(curl, CURLOPT_READFUNCTION, give_body);
    curl_easy_setopt(curl, CURLOPT_READDATA, upload);
    if (upload->start.len < START_BYTES)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, (long)upload->start.len);
}

Upload *upload_new(CURL *curl, Strings paths, const char *const *names, Error *error)
{
    Upload *upload = xcalloc(1, sizeof *upload);
    upload->fd = -1;
    uint64_t random[2];
    arc4random_buf(random, sizeof random);
    upload->boundary =
        arena_printf(&upload->arena, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    for (size_t i = 0; names && i < paths.count; i++)
        vec_push(&upload->files, (FoundFile){paths.items[i], str_from(names[i])});
    if (names || walk_paths(paths.items, paths.count, add_file, upload, error)) {
        char *start = ARENA_NEW(&upload->arena, char, START_BYTES);
        upload->start = (Str){start, write_body(upload, start, START_BYTES)};
        if (upload_is_sound(upload, error)) {
            set_up(upload, curl);
            return upload;
        }
    }
    upload_free(upload);
    return NULL;
}

void upload_free(Upload *upload)
{
    if (!upload)
        return;
    close_file(upload);
    curl_slist_free_all(upload->headers);
    buf_free(&upload->frame);
    vec_free(&upload->files);
    arena_free(&upload->arena);
    free(upload);
}

bool upload_rewind(Upload *upload)
{
    upload->start_sent = 0;
    if (!upload->is_past_start)
        return true;
    close_file(upload);
    upload->start = (Str){0};
    upload->next_file = 0;
    upload->unsent = (Str){0};
    return !upload->has_read_pipe;
}

bool upload_is_sound(const Upload *upload, Error *error)
{
    if (upload->has_failed)
        *error = upload->failure;
    return !upload->has_failed;
}

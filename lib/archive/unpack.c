#include "archive/unpack.h"

#include "archive/libarchive.h"
#include "base/gunzip.h"
#include "trace/scan.h"

#include <inttypes.h>

#define MAX_NAME_BYTES KIB
#define HOLE_BYTES 16 /* a run of NULs that no encoding explains */

/* A file, where it lies among the layers. */
typedef struct {
    Str name;
    size_t depth;
} Place;

/* What one layer gives: a compressed file's content, or that of an archive's current entry. */
typedef struct {
    ByteStream stream;
    Unpacking *job;
    ByteStream *input;
    size_t depth;
    Gunzip gunzip;
    ArchiveReader reader; /* for gzip, only its `type` and `is_damaged` */
    Error damage;
} Layer;

static bool unpack_file(Unpacking *job, Place place, ByteStream *input);

/* Faults and limits. */

static void skip(Unpacking *job, UnpackOutcome fault, Str name, const char *reason)
{
    job->sink.skip(job->sink.context, name, str_from(reason));
    if (fault <= job->fault)
        return;
    job->fault = fault;
    error_set(&job->reason, ERROR_INVALID, STR_FMT " is %s",
              STR_ARG(name.len ? str_take(name, MAX_NAME_BYTES / 2) : S("the input")), reason);
}

static void stop_as_too_large(Unpacking *job)
{
    job->is_stopped = true;
    job->fault = UNPACK_TOO_LARGE;
    if (job->files > MAX_JOB_FILES)
        error_set(&job->reason, ERROR_INVALID, "there are more than %d files", MAX_JOB_FILES);
    else
        error_set(&job->reason, ERROR_INVALID,
                  "the files expand past the limit of %" PRIu64 " bytes", job->max_bytes);
}

static bool count_bytes(Unpacking *job, uint64_t *total, size_t more)
{
    *total += more;
    if (*total > job->max_bytes)
        stop_as_too_large(job);
    return !job->is_stopped;
}

static bool count_file(Unpacking *job)
{
    if (++job->files > MAX_JOB_FILES)
        stop_as_too_large(job);
    return !job->is_stopped;
}

/* Names. */

static Str base_name(Str path)
{
    size_t slash = str_find_last_char(path, '/');
    return slash == STR_NOT_FOUND ? path : str_skip(path, slash + 1);
}

bool is_clutter(Str path)
{
    static const char *const names[] = {"__MACOSX", ".DS_Store", ".git", "__pycache__"};
    while (path.len) {
        Str name = str_cut(&path, '/');
        if (str_starts_with(name, S("._")) || str_index_in(name, names, COUNT_OF(names)) >= 0)
            return true;
    }
    return false;
}

bool is_source_file(Str path)
{
    Str suffix = str_skip(path, str_find_last_char(path, '.'));
    return IS_AMONG(suffix, ".py", ".pyi", ".sh", ".c", ".cc", ".cpp", ".cu", ".cuh", ".h", ".hpp");
}

size_t archive_suffix_length(Str name)
{
    static const Str suffixes[] = {
        S_INIT(".zip"), S_INIT(".tar"),     S_INIT(".tar.gz"),  S_INIT(".tgz"),
        S_INIT(".txz"), S_INIT(".tar.xz"),  S_INIT(".tar.bz2"), S_INIT(".tbz2"),
        S_INIT(".tbz"), S_INIT(".tar.zst"), S_INIT(".tzst"),
    };
    for (const Str *suffix = suffixes; suffix < suffixes + COUNT_OF(suffixes); suffix++)
        if (name.len >= suffix->len &&
            str_equal_nocase(str_skip(name, name.len - suffix->len), *suffix))
            return suffix->len;
    return 0;
}

/* An entry lies where unpacking the archive would put it. A name with a number in it, such as
 * gpu-041.tar.gz, may be all that says whose files these are, and so becomes a folder. */
static void name_entry(Buf *name, Str archive, Str path)
{
    while (str_eat(&path, S("./")) || str_eat(&path, S("/")))
        continue;
    Str stem = base_name(archive), rest = path;
    buf_cut(name, 0);
    buf_add(name, str_take(archive, archive.len - stem.len));
    size_t suffix = archive_suffix_length(stem);
    stem.len -= suffix;
    if (suffix && has_digit(stem) && !str_equal(str_cut(&rest, '/'), stem))
        buf_printf(name, STR_FMT "/", STR_ARG(stem));
    buf_add(name, str_take(path, MAX_NAME_BYTES));
}

/* Each reader below returns whether it found a log that is whole. */

static bool read_log(Unpacking *job, Str name, ByteStream *input)
{
    bool has_text = str_trim_start(stream_peek(input, 1)).len;
    job->sink.begin(job->sink.context, name);
    for (Str piece;
         (piece = stream_read(input)).len && count_bytes(job, &job->log_bytes, piece.len);)
        job->sink.feed(job->sink.context, piece);
    return has_text && !input->has_failed;
}

static Str pull_layer(ByteStream *stream)
{
    Layer *layer = (Layer *)stream;
    Unpacking *job = layer->job;
    ArchiveReader *reader = &layer->reader;
    Str piece = reader->type == CONTENT_GZIP
                    ? gunzip_pull(&layer->gunzip, layer->input, &reader->is_damaged, &layer->damage)
                    : archive_reader_pull(reader);
    if (job->may_go_on && !job->may_go_on(job->context))
        job->is_stopped = true;
    if (job->is_stopped || !count_bytes(job, &job->bytes_at_depth[layer->depth], piece.len) ||
        (!piece.len && (reader->is_damaged || layer->input->has_failed)))
        return stream_fail(stream);
    return piece;
}

static bool read_compressed(Layer *layer, Place place)
{
    ArchiveEntry only;
    if (layer->reader.type != CONTENT_GZIP && !archive_reader_next(&layer->reader, &only))
        return false;
    place.depth++;
    return unpack_file(layer->job, place, &layer->stream);
}

/* What is passed over is pulled too, since libarchive would skip it unseen and uncounted. */
static bool read_entry(Layer *layer, Place place, const ArchiveEntry *entry)
{
    Unpacking *job = layer->job;
    if (entry->size > job->max_bytes - job->bytes_at_depth[layer->depth]) {
        stop_as_too_large(job);
        return false;
    }
    stream_free(&layer->stream);
    layer->stream = (ByteStream){pull_layer};
    bool has_log = false;
    if (entry->is_file && !is_clutter(entry->path) && count_file(job)) {
        if (is_source_file(entry->path))
            unpack_skip(job, place.name, SOURCE_CODE);
        else
            has_log = unpack_file(job, place, &layer->stream);
    }
    stream_drain(&layer->stream);
    return has_log;
}

static bool read_archive(Layer *layer, Place place)
{
    Buf name = {0};
    bool has_log = false;
    ArchiveEntry entry = {0};
    while (!layer->job->is_stopped && archive_reader_next(&layer->reader, &entry) &&
           !entry.is_encrypted) {
        name_entry(&name, place.name, entry.path);
        has_log |= read_entry(layer, (Place){buf_str(&name), place.depth + 1}, &entry);
    }
    buf_free(&name);
    if (entry.is_encrypted)
        skip(layer->job, UNPACK_DAMAGED, place.name, "an encrypted zip archive");
    else if (place.depth && !layer->reader.is_damaged)
        stream_drain(layer->input); /* the layer around it checks its sum at the end */
    return has_log && !entry.is_encrypted;
}

static bool read_packed(Unpacking *job, Place place, FileContent content, ByteStream *input)
{
    Layer layer = {{pull_layer}, job, input, place.depth, .reader.type = content.type};
    if (content.type != CONTENT_GZIP)
        archive_reader_open(&layer.reader, content.type, input, &layer.damage);
    bool has_log = is_archive_type(content.type) ? read_archive(&layer, place)
                                                 : read_compressed(&layer, place);

    bool is_damaged = layer.reader.is_damaged;
    if (is_damaged && !input->has_failed && !job->is_stopped) {
        Buf reason = {0};
        buf_printf(&reason, "%s that is cut short or damaged (%s)", content.name,
                   layer.damage.message);
        skip(job, UNPACK_DAMAGED, place.name, reason.data);
        buf_free(&reason);
    }
    archive_reader_close(&layer.reader);
    gunzip_reset(&layer.gunzip);
    stream_free(&layer.stream);
    return has_log && !is_damaged && !input->has_failed;
}

/* A log that was truncated while open, as logrotate does it, begins with a hole of any length.
 * Whole units of four bytes are dropped, so that UTF-16 and UTF-32 stay in step. */
static bool skip_hole(ByteStream *input)
{
    static const char zeros[4 * KIB];
    bool has_hole = str_starts_with(stream_peek(input, HOLE_BYTES), (Str){zeros, HOLE_BYTES});
    for (size_t step = sizeof zeros; has_hole && step >= 4; step /= 4)
        while (str_starts_with(stream_peek(input, step), (Str){zeros, step}))
            stream_skip(input, step);
    return has_hole;
}

/* NOLINTNEXTLINE(misc-no-recursion): at most MAX_LAYERS deep */
static bool unpack_file(Unpacking *job, Place place, ByteStream *input)
{
    bool has_hole = skip_hole(input);
    FileContent content = content_of(stream_peek(input, CONTENT_HEAD));
    if (content.type == CONTENT_LOG)
        return read_log(job, place.name, input);
    if (input->has_failed)
        return false;
    if (content.type == CONTENT_OTHER || has_hole)
        skip(job, UNPACK_NO_LOG, place.name, has_hole ? "binary data" : content.name);
    else if (place.depth == MAX_LAYERS)
        skip(job, UNPACK_DAMAGED, place.name,
             "nested in more than " TEXT_OF(MAX_LAYERS) " layers of archives and compression");
    else
        return read_packed(job, place, content, input);
    return false;
}

void unpack(Unpacking *job, Str name, ByteStream *input)
{
    if (count_file(job))
        job->has_log |= unpack_file(job, (Place){str_take(name, MAX_NAME_BYTES)}, input);
}

void unpack_skip(Unpacking *job, Str name, const char *reason)
{
    skip(job, UNPACK_NO_LOG, name, reason);
}

UnpackOutcome unpack_outcome(const Unpacking *job, Error *error)
{
    if (job->fault == UNPACK_DONE || (job->has_log && job->fault != UNPACK_TOO_LARGE))
        return UNPACK_DONE;
    *error = job->reason;
    return job->fault;
}

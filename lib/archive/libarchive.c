#include "archive/libarchive.h"

#include "base/alloc.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <pthread.h>

#define TAR_BLOCK 512

static locale_t utf8_locale;

static void load_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
}

static bool fail(ArchiveReader *reader, const char *reason)
{
    if (!reader->is_damaged)
        error_set(reader->damage, ERROR_INVALID, "%s", reason ? reason : "it has no end");
    reader->is_damaged = true;
    return false;
}

static la_ssize_t give_input(struct archive *handle, void *context, const void **bytes)
{
    (void)handle;
    ArchiveReader *reader = context;
    Str piece = stream_read(reader->input);
    reader->bytes_given += (int64_t)piece.len;
    *bytes = piece.ptr;
    return (la_ssize_t)piece.len;
}

/* A library built without a decompressor warns that it would run a program, and that is refused. */
static int choose_format(struct archive *handle, ContentType type)
{
    if (type == CONTENT_ZIP)
        return archive_read_support_format_zip_streamable(handle);
    if (type == CONTENT_TAR) {
        archive_read_support_format_tar(handle);
        return archive_read_set_format_option(handle, "tar", "read_concatenated_archives", "1");
    }
    archive_read_support_format_raw(handle);
    archive_read_support_format_empty(handle);
    return archive_read_append_filter(handle, type == CONTENT_ZSTD ? ARCHIVE_FILTER_ZSTD
                                              : type == CONTENT_XZ ? ARCHIVE_FILTER_XZ
                                                                   : ARCHIVE_FILTER_BZIP2);
}

void archive_reader_open(ArchiveReader *reader, ContentType type, ByteStream *input, Error *damage)
{
    struct archive *handle = allocated(archive_read_new());
    *reader = (ArchiveReader){handle, type, input, .damage = damage};
    /* Damage before the first byte passes for an empty file, but leaves its message. */
    if (choose_format(handle, type) != ARCHIVE_OK ||
        archive_read_open(handle, reader, NULL, give_input, NULL) != ARCHIVE_OK ||
        archive_error_string(handle))
        fail(reader, archive_error_string(handle));
}

void archive_reader_close(ArchiveReader *reader)
{
    archive_read_free(reader->handle);
}

/* libarchive takes a tar that was cut between two files for a whole one. */
static bool lacks_end_mark(const ArchiveReader *reader)
{
    return reader->type == CONTENT_TAR &&
           archive_filter_bytes(reader->handle, 0) - archive_read_header_position(reader->handle) <
               TAR_BLOCK;
}

bool archive_reader_next(ArchiveReader *reader, ArchiveEntry *entry)
{
    if (reader->is_damaged)
        return false;

    /* Names come in the thread's locale, and are lost if it cannot spell them. */
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_locale);
    locale_t usual = uselocale(utf8_locale);
    struct archive_entry *header = NULL;
    int status = archive_read_next_header(reader->handle, &header);
    bool has_entry = status == ARCHIVE_OK || status == ARCHIVE_WARN;
    if (has_entry)
        *entry = (ArchiveEntry){
            .path = str_from(archive_entry_pathname(header)),
            .size = archive_entry_sparse_count(header)
                        ? 0
                        : (uint64_t)MAX(archive_entry_size(header), 0),
            .is_file = archive_entry_filetype(header) == AE_IFREG,
            .is_encrypted = archive_entry_is_encrypted(header),
        };
    uselocale(usual);

    if (status == ARCHIVE_EOF)
        return lacks_end_mark(reader) && fail(reader, NULL);
    return has_entry || fail(reader, archive_error_string(reader->handle));
}

Str archive_reader_pull(ArchiveReader *reader)
{
    const void *bytes = NULL;
    size_t size = 0;
    la_int64_t offset = 0; /* a sparse file's holes are left out */
    int status = ARCHIVE_OK;
    while (!size && status == ARCHIVE_OK)
        status = archive_read_data_block(reader->handle, &bytes, &size, &offset);
    if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
        fail(reader, archive_error_string(reader->handle)); /* a bad checksum is only a warning */
    if (status == ARCHIVE_EOF && reader->type == CONTENT_BZIP2 &&
        archive_filter_bytes(reader->handle, -1) < reader->bytes_given)
        fail(reader, "something else follows its end"); /* which libarchive drops without a word */
    return status == ARCHIVE_OK ? (Str){bytes, size} : (Str){0};
}

#include "archive/content.h"

#include "base/decode.h"
#include "base/gunzip.h"
#include "base/utf8.h"
#include "trace/flight/dumps.h"

#define SIGNATURE_HEAD 512
#define ZIP_NAME_LENGTH_AT 26
#define ZIP_NAME_AT 30
#define PHRASE_BYTES 24   /* of plain ASCII in a row: one place in 10^10 of random data has it */
#define MOST_ODD_SHARE 16 /* one byte in so many; random data has one control character in 11 */

typedef struct {
    size_t offset;
    Str bytes;
    FileContent content;
} Magic;

/* clang-format off */
static const Magic PACKED[] = {
    {0,   S_INIT(GZIP_SIGNATURE),     {CONTENT_GZIP,  "a gzip file"}},
    {0,   S_INIT("\x28\xB5\x2F\xFD"), {CONTENT_ZSTD,  "a zstd file"}},
    {0,   S_INIT("P*M\x18"),          {CONTENT_ZSTD,  "a zstd file"}}, /* as pzstd begins one */
    {0,   S_INIT("\xFD" "7zXZ\0"),    {CONTENT_XZ,    "an xz file"}},
    {4,   S_INIT("1AY&SY"),           {CONTENT_BZIP2, "a bzip2 file"}},
    {4,   S_INIT("\x17rE8P\x90"),     {CONTENT_BZIP2, "a bzip2 file"}}, /* an empty one */
    {0,   S_INIT("PK\3\4"),           {CONTENT_ZIP,   "a zip archive"}},
    {0,   S_INIT("PK\5\6"),           {CONTENT_ZIP,   "a zip archive"}}, /* an empty one */
    {257, S_INIT("ustar\0"),          {CONTENT_TAR,   "a tar archive"}},
    {257, S_INIT("ustar  \0"),        {CONTENT_TAR,   "a tar archive"}},
};

/* What lies beside a job's logs, or is sent by mistake. Many hold enough words to pass for text. */
static const Magic OTHERS[] = {
    {0,  S_INIT("\x89PNG\r\n"),          {CONTENT_OTHER, "a PNG image"}},
    {0,  S_INIT("\xFF\xD8\xFF"),         {CONTENT_OTHER, "a JPEG image"}},
    {0,  S_INIT("GIF8"),                 {CONTENT_OTHER, "a GIF image"}},
    {8,  S_INIT("WEBPVP8"),              {CONTENT_OTHER, "a WebP image"}},
    {0,  S_INIT("II*\0"),                {CONTENT_OTHER, "a TIFF image"}},
    {0,  S_INIT("MM\0*"),                {CONTENT_OTHER, "a TIFF image"}},
    {4,  S_INIT("ftyp"),                 {CONTENT_OTHER, "a video or a HEIF image"}},
    {8,  S_INIT("WAVEfmt"),              {CONTENT_OTHER, "a WAV recording"}},
    {0,  S_INIT("\x7F" "ELF"),           {CONTENT_OTHER, "a program or a core dump"}},
    {0,  S_INIT("\x80\2\x8A\nl\xFC"),    {CONTENT_OTHER, "a PyTorch checkpoint"}},
    {0,  S_INIT("\x80\2"),               {CONTENT_OTHER, "a Python pickle"}},
    {0,  S_INIT("\x80\3"),               {CONTENT_OTHER, "a Python pickle"}},
    {0,  S_INIT("\x80\4"),               {CONTENT_OTHER, "a Python pickle"}},
    {0,  S_INIT("\x80\5"),               {CONTENT_OTHER, "a Python pickle"}},
    {1,  S_INIT("\r\r\n"),               {CONTENT_OTHER, "compiled Python"}},
    {4,  S_INIT("\0\0\0\0{\""),          {CONTENT_OTHER, "a safetensors checkpoint"}},
    {0,  S_INIT("GGUF"),                 {CONTENT_OTHER, "a GGUF model"}},
    {0,  S_INIT("\x93NUMPY"),            {CONTENT_OTHER, "a NumPy array"}},
    {0,  S_INIT("\x89HDF\r\n"),          {CONTENT_OTHER, "an HDF5 file"}},
    {0,  S_INIT("PAR1"),                 {CONTENT_OTHER, "a Parquet table"}},
    {0,  S_INIT("SQLite format 3\0"),    {CONTENT_OTHER, "an SQLite database"}},
    {23, S_INIT("brain.Event:"),         {CONTENT_OTHER, "a TensorBoard event file"}},
    {0,  S_INIT(":W&B\xE1\xBE"),         {CONTENT_OTHER, "a Weights & Biases run file"}},
    {0,  S_INIT("LPKSHHRH"),             {CONTENT_OTHER, "a binary journal, which journalctl can print"}},
    {0,  S_INIT("7z\xBC\xAF\x27\x1C"),   {CONTENT_OTHER, "a 7z archive"}},
    {0,  S_INIT("Rar!\x1A\7"),           {CONTENT_OTHER, "a RAR archive"}},
    {0,  S_INIT("\x04\x22\x4D\x18"),     {CONTENT_OTHER, "an LZ4 file"}},
    {0,  S_INIT("\xD0\xCF\x11\xE0"),     {CONTENT_OTHER, "an Office document"}},
};
/* clang-format on */

static const FileContent *find_magic(const Magic *table, size_t count, Str head)
{
    for (const Magic *magic = table; magic < table + count; magic++)
        if (str_starts_with(str_skip(head, magic->offset), magic->bytes))
            return &magic->content;
    return NULL;
}

/* Some formats are zip archives underneath, and begin with a file of a fixed name. */
static const char *zipped_format(Str head)
{
    if (head.len < ZIP_NAME_AT)
        return NULL;
    const uint8_t *length = (const uint8_t *)head.ptr + ZIP_NAME_LENGTH_AT;
    Str first = str_take(str_skip(head, ZIP_NAME_AT), length[0] | (size_t)length[1] << 8);
    bool is_aligned = str_starts_with(str_skip(head, ZIP_NAME_AT + first.len), S("FB"));
    if (is_aligned || str_ends_with(first, S("/data.pkl")))
        return "a PyTorch checkpoint";
    return str_equal(first, S("[Content_Types].xml")) ? "an Office document" : NULL;
}

/* Bells, backspaces and escapes are a terminal's, and so a log's. */
static bool is_control(char c)
{
    return (uint8_t)c < ' ' && !is_space(c) && c != '\a' && c != '\b' && c != '\x1B';
}

static bool has_control(Str bytes)
{
    for (size_t i = 0; i < bytes.len; i++)
        if (is_control(bytes.ptr[i]))
            return true;
    return false;
}

static bool has_phrase(Str bytes)
{
    size_t run = 0, spaces = 0;
    for (size_t i = 0; i < bytes.len; i++) {
        bool is_plain = bytes.ptr[i] >= ' ' && bytes.ptr[i] <= '~';
        run = is_plain ? run + 1 : 0;
        spaces = is_plain ? spaces + (bytes.ptr[i] == ' ') : 0;
        if (run >= PHRASE_BYTES && spaces)
            return true;
    }
    return false;
}

/* NULs count for neither side, since crashes leave runs of them in logs. */
static bool is_mostly_odd(Str bytes)
{
    size_t odd = 0, all = 0;
    for (Str rest = bytes; rest.len;) {
        size_t clean = utf8_clean_prefix(rest);
        for (size_t i = 0; i < clean; i++)
            odd += is_control(rest.ptr[i]);
        bool is_stray = clean < rest.len && rest.ptr[clean];
        odd += is_stray;
        all += clean + is_stray;
        rest = str_skip(rest, clean + 1);
    }
    return odd > 2 && odd * MOST_ODD_SHARE > all;
}

/* Refusing a log is worse than reading noise: one phrase anywhere makes it text. */
static bool is_text(Str bytes)
{
    return has_phrase(bytes) || !has_control(bytes) || !is_mostly_odd(bytes);
}

static bool is_wide_text(Str head)
{
    Decoder decoder = decoder_for(head);
    Str text = decoder.unit_bytes ? decoder_convert(&decoder, head) : (Str){0};
    bool is_so = text.len && (has_phrase(text) || !has_control(text));
    decoder_free(&decoder);
    return is_so;
}

/* Results and checkpoints are pickled dicts too, but have none of a dump's keys. */
static bool is_dump(Str head)
{
    return looks_like_dump(head) &&
           (str_contains(head, S("entries")) || str_contains(head, S("pg_config")) ||
            str_contains(head, S("comm_state")));
}

FileContent content_of(Str head)
{
    head = str_take(head, CONTENT_HEAD);
    const FileContent *packed = find_magic(PACKED, COUNT_OF(PACKED), head);
    const char *format = packed && packed->type == CONTENT_ZIP ? zipped_format(head) : NULL;
    if (packed)
        return format ? (FileContent){CONTENT_OTHER, format} : *packed;
    if (str_starts_with(head, S("%PDF-")))
        return (FileContent){CONTENT_OTHER, "a PDF document"};

    /* A log might begin with "GIF8" or "PAR1", but not with control characters after it too. */
    const FileContent *other = find_magic(OTHERS, COUNT_OF(OTHERS), head);
    Str start = str_take(head, SIGNATURE_HEAD);
    if (other && is_dump(head))
        return (FileContent){CONTENT_LOG, "a flight recorder's dump"};
    if (other && (has_control(start) || !utf8_is_clean(str_take(start, 1))))
        return *other;
    return is_text(head) || is_wide_text(head) ? (FileContent){CONTENT_LOG, "a log"}
                                               : (FileContent){CONTENT_OTHER, "binary data"};
}

bool is_packed(Str head)
{
    return find_magic(PACKED, COUNT_OF(PACKED), head) != NULL;
}

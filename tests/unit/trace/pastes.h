/* The pastes in pastes/, for the tests that read them. A file holds any number of these:
 *
 *     @@@ a name
 *     kind: cuda_oom
 *     @@@
 *     the paste, up to the next name
 *
 * test_pastes.c lists what may be expected between the two marks. */
#pragma once

#include "base/buf.h"
#include "trace/analyser.h"
#include "unit.h"

#include <glob.h>
#include <stdio.h>

typedef struct {
    Str name;
    Str expectations;
    Str text;
} Paste;

/* Takes everything up to `mark`, and the mark, off the front of `*rest`. */
static inline Str cut_at(Str *rest, Str mark)
{
    Str piece = str_take(*rest, str_find(*rest, mark));
    *rest = str_skip(*rest, piece.len + mark.len);
    return piece;
}

static inline void read_file(Buf *out, const char *path)
{
    FILE *file = fopen(path, "rb");
    require(file);
    for (size_t got; (got = fread(buf_reserve(out, KIB), 1, KIB, file));)
        buf_cut(out, out->len + got);
    fclose(file);
}

/* Fails, once it has been through them all, if `check` returned false for any. */
static inline void check_pastes_in(const char *pattern, bool (*check)(const Paste *))
{
    glob_t files;
    size_t errors = 0, count = 0;
    require(glob(pattern, 0, NULL, &files) == 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Buf content = {0};
        read_file(&content, files.gl_pathv[i]);
        Str rest = buf_str(&content);
        for (cut_at(&rest, S("\n@@@ ")); rest.len; count++) {
            Paste paste = {.name = str_cut(&rest, '\n')};
            paste.expectations = cut_at(&rest, S("\n@@@\n"));
            paste.text = str_trim_end(cut_at(&rest, S("\n@@@ ")));
            if (!check(&paste)) {
                print_error("    in \"" STR_FMT "\"\n", STR_ARG(paste.name));
                errors++;
            }
        }
        buf_free(&content);
    }
    globfree(&files);
    assert_true(count > 0);
    assert_int_equal(errors, 0);
}

static inline void check_every_paste(bool (*check)(const Paste *))
{
    check_pastes_in("pastes/*.txt", check);
}

/* Seeded, so that a failure can be repeated. */
static inline size_t random_below(uint64_t *seed, size_t limit)
{
    *seed = hash_str(S("next"), *seed);
    return *seed % limit;
}

static inline uint64_t fingerprint_of(const Diagnosis *diagnosis)
{
    return diagnosis->cause ? diagnosis->cause->fingerprint : 0;
}

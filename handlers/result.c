#include "handlers/result.h"
#include "base/utf8.h"
#include "trace/identity/error_key.h"

ClassifyResult rank_result(Arena *arena, IndexState index, const Diagnosis *diagnosis,
                           RankOptions options, double began_at)
{
    Ranking ranking = rank_diagnosis(arena, index.snapshot, diagnosis, options);
    return (ClassifyResult){diagnosis, ranking, index, steady_seconds() - began_at};
}

void apply_notes(Arena *arena, const NoteSet *notes, JobExcerpt lines, ClassifyResult *result)
{
    result->notes = note_set_apply(arena, notes, result->diagnosis, lines);
    if (!result->notes.decisive)
        return;
    Diagnosis *overruled = arena_copy(arena, result->diagnosis, sizeof *overruled);
    overruled->action = result->notes.decisive->action;
    result->diagnosis = overruled;
}

HashText fingerprint_text(const LoggedError *error)
{
    return error ? hash_text(error->fingerprint) : (HashText){""};
}

HashText error_key_text(const LoggedError *error)
{
    return error ? hash_text(error_key(error)) : (HashText){""};
}

bool is_blank_paste(Str bytes)
{
    static const char blanks[] = " \t\r\n\xFF\xFE" UTF8_BOM; /* and the closing NUL */
    for (size_t i = 0; i < bytes.len; i++)
        if (!memchr(blanks, bytes.ptr[i], sizeof blanks))
            return false;
    return true;
}

#include "store/jobs/job_rows.h"

KeptJob job_at(Arena *arena, const DbRows *row)
{
    return (KeptJob){
        .number = db_int_at(row, 0),
        .id = arena_str(arena, db_text_at(row, 1)),
        .job_id = arena_str(arena, db_text_at(row, 2)),
        .at = db_instant_at(row, 3),
        .updated_at = db_instant_at(row, 4),
        .reports = db_int_at(row, 5),
        .labels = labels_from_json(arena, db_text_at(row, 6)),
        .kind = arena_str(arena, db_text_at(row, 7)),
        .action = arena_str(arena, db_text_at(row, 8)),
        .outcome = arena_str(arena, db_text_at(row, 9)),
        .message = arena_str(arena, db_text_at(row, 10)),
        .error_key = (uint64_t)db_int_at(row, 11),
        .fingerprint = (uint64_t)db_int_at(row, 12),
        .host = arena_str(arena, db_text_at(row, 13)),
        .rank = (int32_t)db_int_at(row, 14),
        .gpu = (int32_t)db_int_at(row, 15),
    };
}

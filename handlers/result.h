/* All that is said in answer to one paste, before it is rendered as JSON or as a report. */
#pragma once

#include "base/numeral.h"
#include "follower/follower.h"
#include "notes/note_set.h"
#include "search/rank/rank.h"
#include "store/jobs/jobs.h"

/* The index as one request sees it. */
typedef struct {
    const Snapshot *snapshot;
    FollowerStatus status;
} IndexState;

typedef struct {
    const Diagnosis *diagnosis;
    Ranking ranking;
    IndexState index;
    double seconds;
    AppliedNotes notes;
    const JobExcerpt *excerpt; /* NULL unless it was asked for */
    const KeptJob *job;        /* NULL unless it is kept */
    Str job_url;
    Str job_error; /* why it is not kept, if that was asked for */
} ClassifyResult;

/* Ranks. `began_at` is the steady time at which work on the paste began. */
ClassifyResult rank_result(Arena *arena, IndexState index, const Diagnosis *diagnosis,
                           RankOptions options, double began_at);

/* Finds the notes that apply, and puts the first of their actions in the diagnosis. The result then
 * points into `notes`. `lines` are as note_set_apply takes them. */
void apply_notes(Arena *arena, const NoteSet *notes, JobExcerpt lines, ClassifyResult *result);

/* Both are empty for NULL. */
HashText fingerprint_text(const LoggedError *error);
HashText error_key_text(const LoggedError *error);

/* Nothing but white space and byte order marks, in any encoding? */
bool is_blank_paste(Str bytes);

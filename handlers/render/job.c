#include "handlers/render/job.h"

void render_culprit(Buf *out, const Culprit *culprit)
{
    if (!culprit) {
        emit_null(out, "culprit");
        return;
    }
    emit_object(out, "culprit");
    emit_unless_negative(out, "rank", culprit->rank);
    emit_text_or_null(out, "host", culprit->host);
    emit_unless_negative(out, "gpu", culprit->gpu);
    emit_list(out, "other_ranks");
    for (size_t i = 0; i < culprit->other_rank_count; i++)
        emit_int(out, NULL, culprit->other_ranks[i]);
    emit_end_list(out);
    emit_list(out, "evidence");
    for (size_t i = 0; i < culprit->evidence_count; i++)
        emit_text(out, NULL, culprit->evidence[i]);
    emit_end_list(out);
    emit_end_object(out);
}

void render_job_lists(Buf *out, const Diagnosis *diagnosis)
{
    emit_list(out, "processes");
    for (size_t i = 0; i < diagnosis->rank_group_count; i++) {
        const RankGroup *group = &diagnosis->rank_groups[i];
        emit_object(out, NULL);
        emit_text_or_null(out, "host", group->host);
        emit_name(out, "state", rank_state_name(group->state));
        emit_text(out, "ranks", group->ranks);
        emit_end_object(out);
    }
    emit_end_list(out);
    emit_list(out, "skipped_files");
    for (size_t i = 0; i < diagnosis->skipped_file_count; i++) {
        emit_object(out, NULL);
        emit_text(out, "name", diagnosis->skipped_files[i].name);
        emit_text(out, "reason", diagnosis->skipped_files[i].reason);
        emit_end_object(out);
    }
    emit_end_list(out);
}

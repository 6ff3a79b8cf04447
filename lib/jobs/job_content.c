#include "jobs/job_content.h"

#include "base/emit.h"
#include "base/secrets.h"
#include "trace/job/summary_json.h"

#define REMEMBERED_REPORTS 4096

/* The opening is the start of the text, however far its errors are, and so is not ours to store. */
static json_t *without_opening(const JobSummary *summary)
{
    Arena arena = {0};
    JobSummary copy = *summary;
    copy.opening = (Buf){0};
    buf_add(&copy.opening, catalogue_signs_in(&arena, buf_str(&summary->opening)));
    json_t *json = summary_to_json(&copy);
    buf_free(&copy.opening);
    arena_free(&arena);
    return json;
}

JobContent job_content_of_report(const JobSummary *summary, JobExcerpt excerpt)
{
    json_t *json = without_opening(summary);
    mask_secrets_in_json(json);
    JobContent content = {summary_from_json(json), excerpt};

    Buf text = {0};
    json_write_line(&text, json);
    vec_push(&content.reports, hash_str(buf_str(&text), 0));
    buf_free(&text);
    return content;
}

/* False if the job has had this report before. */
static bool remember(JobContent *content, const JobContent *report)
{
    vec_each(hash, &content->reports)
        if (*hash == report->reports.items[0])
            return false;
    if (content->reports.count < REMEMBERED_REPORTS)
        vec_push(&content->reports, report->reports.items[0]);
    return true;
}

size_t job_content_add(Arena *arena, JobContent *content, const JobContent *const *reports,
                       size_t count)
{
    JobExcerpt *excerpts = ARENA_NEW(arena, JobExcerpt, 1 + count);
    size_t added = 0;
    excerpts[0] = content->excerpt;
    for (size_t i = 0; i < count; i++) {
        if (!remember(content, reports[i]))
            continue;
        summary_merge(content->summary, reports[i]->summary);
        excerpts[++added] = reports[i]->excerpt;
    }
    content->excerpt = excerpt_join(arena, excerpts, 1 + added);
    return added;
}

bool job_content_parse(Arena *arena, Str text, JobContent *content, Error *error)
{
    json_t *json = json_parse(text.len ? text : S("{}"), error);
    if (!json)
        return FAIL(error, ERROR_FAILED, "the job's record is damaged");
    const json_t *reports = json_object_get(json, "reports");
    *content = (JobContent){summary_from_json(json_object_get(json, "summary")),
                            excerpt_from_json(arena, json_object_get(json, "excerpt"))};
    for (size_t i = 0; i < json_array_size(reports); i++)
        vec_push(&content->reports, (uint64_t)json_integer_value(json_array_get(reports, i)));
    json_decref(json);
    return true;
}

Str job_content_text(Arena *arena, const JobContent *content)
{
    Buf text = {0};
    json_t *summary = summary_to_json(content->summary);
    emit_object(&text, NULL);
    emit_value(&text, "summary", summary);
    emit_excerpt(&text, "excerpt", content->excerpt);
    emit_list(&text, "reports");
    vec_each(hash, &content->reports)
        emit_int(&text, NULL, (int64_t)*hash);
    emit_end_list(&text);
    emit_end_object(&text);
    json_decref(summary);
    return buf_finish(&text, arena);
}

void job_content_free(JobContent *content)
{
    summary_free(content->summary);
    vec_free(&content->reports);
}

/* Makes a job's files from a template, as those in jobs/ are written. A line is copied, unless it
 * is one of these:
 *
 *     %file NAME        begins a file
 *     %ranks 0-2,5 X    repeats the line X for each rank; without X, the lines up to %end
 *     %steps 1-50 X     the same for steps
 *     %use PART TAG     the lines of a part from jobs/parts, each with TAG and a space before it
 *
 * {s} is the step, {r} the rank, {l} its local rank, {p} its pid and {h} its host. Four ranks share
 * a host, so rank 6 is local rank 2 on gpu-02. */
#pragma once

#include "pastes.h"
#include "trace/scan.h"

#define RANKS_PER_HOST 4

typedef struct {
    Str name;
    Buf text;
} MadeFile;

typedef struct {
    Arena arena;
    VEC(MadeFile) files;
    JobOptions options;
} MadeJob;

typedef struct {
    int32_t rank, step;
    Str tag;
} Scope;

static inline void add_filled(Buf *out, Str line, Scope scope)
{
    for (; line.len; line = str_skip(line, 1)) {
        char name = line.ptr[0] == '{' && char_at(line, 2) == '}' ? line.ptr[1] : '{';
        if (!strchr("srlph", name)) {
            buf_add_char(out, line.ptr[0]);
            continue;
        }
        if (name == 'h')
            buf_printf(out, "gpu-%02d", scope.rank / RANKS_PER_HOST + 1);
        else
            buf_printf(out, "%d",
                       name == 's'   ? scope.step
                       : name == 'r' ? scope.rank
                       : name == 'l' ? scope.rank % RANKS_PER_HOST
                                     : 4000 + scope.rank);
        line = str_skip(line, 2);
    }
}

static inline Str part_named(Str name)
{
    static Buf parts;
    if (!parts.len)
        read_file(&parts, "jobs/parts");
    Str rest = buf_str(&parts);
    for (cut_at(&rest, S("\n@@@ ")); rest.len;) {
        Str part = cut_at(&rest, S("\n@@@ "));
        if (str_equal(str_cut(&part, '\n'), name))
            return str_trim_end(part);
    }
    fail_msg("no part is named " STR_FMT, STR_ARG(name));
    return rest;
}

static inline void made_job_add(MadeJob *job, Str lines, Scope scope)
{
    while (lines.len) {
        Str line = str_cut(&lines, '\n');
        bool is_ranks = str_eat(&line, S("%ranks "));
        if (is_ranks || str_eat(&line, S("%steps "))) {
            Str list = str_cut(&line, ' '), body = line.len ? line : cut_at(&lines, S("\n%end"));
            lines = str_skip(lines, !line.len);
            Scope inner = scope;
            int32_t *number = is_ranks ? &inner.rank : &inner.step;
            while (list.len) {
                Str last = str_cut(&list, ','), first = str_cut(&last, '-');
                for (*number = small_number(first);
                     *number <= small_number(last.len ? last : first); ++*number)
                    made_job_add(job, body, inner);
            }
        } else if (str_eat(&line, S("%use "))) {
            Str part = part_named(str_cut(&line, ' '));
            made_job_add(job, part, (Scope){scope.rank, scope.step, line.len ? line : scope.tag});
        } else if (str_eat(&line, S("%file "))) {
            Buf name = {0};
            add_filled(&name, line, scope);
            vec_push(&job->files, (MadeFile){buf_finish(&name, &job->arena)});
        } else {
            if (!job->files.count)
                vec_push(&job->files, (MadeFile){0});
            Buf *text = &job->files.items[job->files.count - 1].text;
            add_filled(text, scope.tag, scope);
            buf_add(text, scope.tag.len ? S(" ") : S(""));
            add_filled(text, line, scope);
            buf_add_char(text, '\n');
        }
    }
}

/* Has read `count` of the job's files, from the `first`. */
static inline Analyser *made_job_read(const MadeJob *job, size_t first, size_t count)
{
    Analyser *analyser = analyser_new();
    for (size_t i = first; i < first + count; i++) {
        analyser_begin_file(analyser, job->files.items[i].name);
        analyser_feed(analyser, buf_str(&job->files.items[i].text));
    }
    return analyser;
}

static inline const Diagnosis *made_job_diagnose(MadeJob *job)
{
    Analyser *analyser = made_job_read(job, 0, job->files.count);
    const Diagnosis *diagnosis = analyser_finish(analyser, &job->options, &job->arena);
    analyser_free(analyser);
    return diagnosis;
}

static inline void made_job_shuffle(MadeJob *job, uint64_t seed)
{
    for (size_t i = job->files.count; i > 1; i--) {
        MadeFile *other = &job->files.items[random_below(&seed, i)], last = job->files.items[i - 1];
        job->files.items[i - 1] = *other;
        *other = last;
    }
}

static inline void made_job_free(MadeJob *job)
{
    vec_each(file, &job->files)
        buf_free(&file->text);
    vec_free(&job->files);
    arena_free(&job->arena);
}

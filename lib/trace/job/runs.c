#include "trace/job/runs.h"

/* Other nodes print a step or two while one node's launcher is already reporting. */
#define ACTIVITY_OF_A_RUN 5
#define TELLING_LETTERS 8
#define MOST_LAUNCHERS 65536

void runs_start(Runs *runs, uint64_t line)
{
    runs->start = runs->end ? line : runs->start;
    runs->repeated = line;
    runs->end = 0;
}

void runs_end(Runs *runs, uint64_t line, uint64_t activity)
{
    runs->end = line;
    runs->activity_at_end = activity;
}

void runs_stop(Runs *runs, uint64_t line)
{
    runs_end(runs, line, UINT64_MAX);
}

void runs_resume(Runs *runs, uint64_t line)
{
    if (runs->end)
        runs_start(runs, line);
}

void runs_child_exited(Runs *runs, uint64_t line, int32_t launcher_pid)
{
    uint64_t key = hash_pair(0, (uint64_t)launcher_pid);
    uint32_t last = map_get(&runs->last_exits, key);
    if (last != MAP_ABSENT)
        runs->restart = MAX(runs->restart, last);
    if (runs->last_exits.count < MOST_LAUNCHERS)
        map_put(&runs->last_exits, key, (uint32_t)MIN(line, MAP_ABSENT - 1));
    runs->exits++;
}

void runs_note_activity(Runs *runs, uint64_t activity)
{
    if (runs->end && activity > runs->activity_at_end &&
        activity - runs->activity_at_end >= ACTIVITY_OF_A_RUN) {
        runs->start = runs->end + 1;
        runs->end = 0;
    }
}

/* Only letters count, since a first line often has the date or the job's number. */
uint64_t runs_letters_of(Str body)
{
    char letters[64];
    size_t count = 0;
    for (size_t i = 0; i < body.len && count < sizeof letters; i++)
        if (is_alpha(body.ptr[i]))
            letters[count++] = body.ptr[i];
    return count < TELLING_LETTERS ? 0 : hash_str((Str){letters, count}, 0);
}

void runs_note_output(Runs *runs, uint64_t line, uint64_t letters)
{
    if (!letters || (runs->first_line_hash && letters != runs->first_line_hash))
        return;
    /* Several in a row are several processes' lines of one run. */
    if (runs->first_line_hash && line > runs->first_line_seen + 1)
        runs->repeated = line;
    runs->first_line_hash = letters;
    runs->first_line_seen = line;
}

/* Launchers in containers share a pid, but then each exit has its own report. */
void runs_conclude(Runs *runs)
{
    if (runs->restart && runs->exits > runs->reports)
        runs->start = MAX(runs->start, runs->restart + 1);
    map_free(&runs->last_exits);
}

bool runs_may_part(const Runs *runs, uint64_t earlier, uint64_t later)
{
    const uint64_t boundaries[] = {runs->start, runs->end ? runs->end + 1 : 0, runs->repeated};
    for (size_t i = 0; i < COUNT_OF(boundaries); i++)
        if (earlier < boundaries[i] && boundaries[i] <= later)
            return true;
    return false;
}

/* One file, line by line: who wrote each line, how far each writer has come, and where runs begin.
 * It holds a writer's errors until their sequel is known, and then adds them to the summary. */
#pragma once

#include "trace/input/prefix.h"
#include "trace/job/file_name.h"
#include "trace/job/last_words.h"
#include "trace/job/output.h"
#include "trace/job/runs.h"

/* The text of an error, which many ranks' reports may share. */
typedef struct SharedText SharedText;

/* An error whose sequel is not known yet. */
typedef struct {
    SharedText *text;
    ErrorEntry entry;  /* borrows from `text` */
    uint64_t chain;    /* the same for all errors that the text links */
    Progress progress; /* of its writer, when it was last seen */
    uint64_t output;
} PendingError;

/* The lines with one tag. Lines with none are one writer, though several processes may write them.
 */
typedef struct {
    Process process;
    uint64_t last_line;
    Progress progress;
    uint64_t output; /* lines that are no part of an error */
    RecordLevel last_record;
    uint64_t observed_line, last_observed, largest_communicator; /* to pass over repeats */
    Process table_row;
    /* as a launcher: the process that its report is describing */
    LastWords *last_words; /* NULL unless it has complained */
    VEC(PendingError) pending;
} Writer;

/* A line's start, kept until somebody asks for its time: parsing every one would be slow. */
typedef struct {
    char text[64];
    size_t len;
} TimeText;

typedef struct {
    JobSummary *summary;
    uint32_t file_index;
    bool has_other_ranks; /* than the one in its name */
    LogFile file;
    FileName name;
    size_t first_observation;

    VEC(Writer) writers;
    Map writer_places;
    uint32_t writer, last_writer; /* of this line, and of the one before */
    Position position;            /* of this line */
    TimeText time; /* the last of any line; of a line that is not the kernel's; of progress */
    TimeText own_time, progress_time;
    TimeText time_after_error; /* the first since the last line of an error */

    Position failure; /* of the last uncaught exception or timeout */
    uint64_t state_line;
    JobState state; /* the last that the text gives, as sites do in a report below the output */

    Progress progress; /* of all writers together */
    bool has_reached_total;
    bool has_own_summary; /* a finish that only the program that did the work writes */
    uint64_t activity_at_repeat, activity_at_finish;
    Runs runs;
    uint64_t run_activity; /* the work of those that a launcher's end must have ended */
    Timestamp stopped_at;
    bool is_stop_dated, is_dated_since_error;
    double uptime; /* on the kernel's last line, in seconds; or 0 */
    uint64_t lines, output, watch_until;
    Position cut_traceback;  /* the last that never reached its error */
    uint32_t undated_writer; /* one more than the writer whose errors wait for a line with a time */
    int32_t exited_child;    /* the local rank of the last child to fail */

    Map text_places; /* by the hash of a spelling, or of a fingerprint: the latest such text */
    VEC(SharedText *) texts;
    Buf scratch;
} Timeline;

void timeline_begin(Timeline *timeline, JobSummary *summary, Str file_name);

/* Adds what is left to the summary, and frees the rest. */
void timeline_end(Timeline *timeline);

/* For each line in turn: this, which sets `position`, and then one of the two below. */
void timeline_begin_line(Timeline *timeline, uint64_t number, const Prefix *prefix);
void timeline_end_error_line(Timeline *timeline, const Prefix *prefix);
void timeline_end_output_line(Timeline *timeline, const Prefix *prefix, const OutputForm *form,
                              const ProgressLine *progress);

/* The position of an error or a stack that starts on this line. */
Position timeline_next_position(Timeline *timeline);

/* Could any of the next lines show that an error was survived? If not, they may be skipped. */
static inline bool timeline_is_watching(const Timeline *timeline)
{
    return timeline->lines < timeline->watch_until;
}

static inline Writer *timeline_writer(Timeline *timeline)
{
    return &timeline->writers.items[timeline->writer];
}

/* What the file's name says of this writer. */
Process timeline_named_process(const Timeline *timeline, const Writer *writer);

/* The job was told to stop on this line. */
void timeline_note_stop(Timeline *timeline);

static inline Timestamp time_text_read(const TimeText *time)
{
    return time->len ? timestamp_find((Str){time->text, time->len}) : (Timestamp){0};
}

/* Lines that show work being done, or coming to its end. */
#pragma once

#include "trace/job/summary.h"
#include "trace/scan.h"

/* Where "140/500" stands. A span that ends at 0 is absent. */
typedef struct {
    Span count, total;
} CounterForm;

/* All that a line's template tells. */
typedef struct {
    enum { WORK_NONE, WORK_COUNTED, WORK_UNCOUNTED, WORK_IF_SERVED } work;
    bool may_finish;
    uint64_t label; /* of the finest counter */
    CounterForm epoch, step;
} ProgressForm;

ProgressForm progress_form_of(Str body);

/* A line such as "epoch 2 step 140 loss 0.31". */
typedef struct {
    uint64_t series; /* the same for all lines of one counter; 0 if the line has none */
    double count;
    bool is_last; /* the counter has reached its total */
} ProgressLine;

bool progress_read(const ProgressForm *form, Str body, ProgressLine *line);

/* What a line says by itself: FINISH_SHOWN for a test run's or a trainer's own summary. */
Finish finish_read(const ProgressForm *form, Str body);

/* How far some process has come. The zero Progress has seen nothing. */
typedef struct {
    struct {
        uint64_t series;
        double last, highest;
    } counters[3];     /* the most recently used first */
    uint64_t steps;    /* lines on which a counter went beyond all its earlier values */
    uint64_t moves;    /* lines on which one went up at all, as it does again in each epoch */
    uint64_t activity; /* those, the first of each counter, and lines that show work without one */
} Progress;

void progress_add(Progress *progress, ProgressLine line);

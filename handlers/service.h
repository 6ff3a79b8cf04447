/* What every handler may reach, through `exchange->service`. */
#pragma once

#include "base/asset.h"
#include "follower/job_watch.h"
#include "follower/note_follower.h"
#include "handlers/report_queue.h"
#include "handlers/request/keep_wish.h"
#include "handlers/result.h"
#include "handlers/routes/metrics.h"
#include "http/access.h"
#include "store/failures/failures.h"
#include "sync/source_config.h"

typedef struct {
    Store *store;
    Index *index;
    Follower *follower;
    SourceConfigs forums;
    FailureLog *failures;
    NoteFollower *notes;
    JobWatch *job_watch;
    ReportQueue reports;
    Metrics *metrics;
    Access access;
    KeepJobs keep_jobs;
    Str listener_url;
    const AssetList *page;
    const Asset *reference;
    Stop stop;
} Service;

/* Takes a snapshot, which the caller releases. Refuses the request instead, and returns false, if
 * an option that has been read was bad or the index is still loading. */
MUST_CHECK bool open_index(Exchange *exchange, IndexState *index);

/* The posts behind one of the index's threads. It may wait for the database. */
MUST_CHECK bool load_topic(const Service *service, Arena *arena, IndexState index,
                           const Thread *thread, Topic *topic, Error *error);

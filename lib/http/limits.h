/* The ceiling on everything that a client can make grow. Those that an operator may move are
 * settings: the size of a streamed body, the number of connections, the time for a request, and
 * memory. */
#pragma once

#include "base/core.h"

/* A body that must be held whole: JSON, a form, a webhook. */
#define MAX_WHOLE_BODY (16 * MIB)

/* Values in one JSON body. A value of two bytes costs jansson a hundred, so size alone is no bound.
 */
#define MAX_JSON_VALUES 100000

#define MAX_BATCH_ITEMS 1000
#define MAX_BATCH_REPLY (64 * MIB)
#define MAX_FORM_FIELDS 64
#define MAX_OPTION_BYTES (4 * KIB)

/* The most of a body that a network thread works on. A longer one that streams is an upload, and
 * goes to a worker as it arrives. */
#define BODY_SLICE (64 * KIB)

/* How much of an upload may wait for its worker: as a rule, and while it expands so greatly that
 * the client's hang-up would otherwise stay unseen behind it. Linux sends 4 MiB ahead at most. */
#define READ_AHEAD (256 * KIB)
#define SLOW_READ_AHEAD (4 * MIB)

/* Requests that may be using or awaiting a worker. Past each comes a 503. */
#define MAX_UPLOADS 512
#define MAX_LONG_UPLOADS 128
#define MAX_BULK_REQUESTS 256
#define MAX_DATABASE_REQUESTS 128

/* An upload that announces this much is long work, and takes its place in line at once. */
#define LONG_UPLOAD (8 * MIB)

/* A request that waited this long for a database worker is behind a database that has stalled. */
#define MAX_DATABASE_WAIT_SECONDS 3.0

/* The same, for a request that has been read and only then asks for the database. The nodes of one
 * job report at once, so only connections and memory limit how many of these may wait. */
#define MAX_FINISHING_WAIT_SECONDS 20.0

/* A body must average this rate, or its request's time runs out. */
#define MIN_BODY_BYTES_PER_SECOND 1024.0

/* After an early refusal, how many clients may go on sending, and for how long, so that they get to
 * read the refusal rather than a reset. */
#define MAX_LINGERING 256
#define LINGER_SECONDS 5.0

/* A private PostgreSQL server in a data folder, shared by the commands that use that folder.
 *
 * Two flocks say all there is to know, and the kernel keeps them true through any crash:
 *   - Each command holds users.lock shared. Whoever gets it exclusively on leaving is the last, and
 *     stops the server.
 *   - The processes of initdb and of the server inherit server.lock, exclusive. Whoever can take it
 *     knows that none of them is left, and may start the server. A process id could not tell that:
 *     ids are reused, a zombie still has one, and a home folder may be shared among machines.
 *
 * The socket lies in the cluster's folder, and both ends reach it through a descriptor of that
 * folder. So its path is short wherever the folder is, and no other user can get at it. */
#pragma once

#include "base/error.h"
#include "base/stop.h"

typedef struct Cluster Cluster;

/* Creates the cluster if there is none. */
Cluster *cluster_join(const char *data_dir, Stop stop, Error *error);

/* Starts the server if it is not running, without waiting for it. Fails, with the reason, when one
 * that we started has just ended; a later call tries again. Any thread may call it. */
MUST_CHECK bool cluster_keep_running(Cluster *cluster, Error *error);

/* Fails if the server that holds the folder is not one of this machine's processes. */
MUST_CHECK bool cluster_check_is_local(const Cluster *cluster, Error *error);

/* To be freed. Valid within this process, until it leaves. */
char *cluster_conninfo(const Cluster *cluster);

/* NULL is fine. */
void cluster_leave(Cluster *cluster);

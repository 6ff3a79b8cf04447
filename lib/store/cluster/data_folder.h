/* The private cluster's home on disk, and its creation.
 *
 *     cluster/       PostgreSQL's files and its socket; closed to other users
 *     cluster.new/   the same while initdb runs, renamed once it is whole
 *     postgres.log   what initdb and the server print
 *     users.lock     see cluster.h
 *     server.lock    likewise */
#pragma once

#include "base/error.h"
#include "base/stop.h"

#include <sys/types.h>

#define CLUSTER_FOLDER "cluster"
#define SERVER_LOCK "server.lock"

typedef struct {
    char *path; /* for messages; all access goes through `fd` */
    int fd;
    off_t log_mark; /* where the log ended when it was last opened for a child */
} DataFolder;

/* Creates the folder and its ancestors, where they are missing. Close it even on failure. */
MUST_CHECK bool data_folder_open(const char *path, DataFolder *folder, Error *error);
void data_folder_close(DataFolder *folder);

/* Runs initdb, unless the cluster exists. Safe beside other processes that do the same. */
MUST_CHECK bool data_folder_ensure_cluster(DataFolder *folder, Stop stop, Error *error);

/* These return a descriptor, or -1. */
int data_folder_open_file(const DataFolder *folder, const char *name, Error *error);
int data_folder_open_log(DataFolder *folder, Error *error);
int data_folder_open_cluster(const DataFolder *folder, Error *error);

/* The first line of one of the cluster's files, as a number; 0 if there is none. */
int64_t data_folder_read_number(const DataFolder *folder, const char *path);

/* The full path of one of PostgreSQL's programs, to be freed: of the cluster's major version, or
 * without a cluster the newest installed. NULL if there is none. */
char *data_folder_find_program(const DataFolder *folder, const char *name, Error *error);

/* Fills `error` with `what`, and the reason that the last child left in the log. Always false. */
bool data_folder_blame(const DataFolder *folder, const char *what, Error *error);

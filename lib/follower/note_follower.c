/* Notes are few and seldom change, so any change loads them all again. */
#include "follower/note_follower.h"

#include "base/spawn.h"

#define POLL_SECONDS 0.5

struct NoteFollower {
    Store *store;
    Stop stop;
    pthread_t thread;

    pthread_mutex_t loading_lock; /* held while waiting for the database */
    int64_t revision;

    pthread_mutex_t set_lock;
    NoteSet *set;
};

NoteSet *note_follower_acquire(NoteFollower *follower)
{
    pthread_mutex_lock(&follower->set_lock);
    NoteSet *set = note_set_share(follower->set);
    pthread_mutex_unlock(&follower->set_lock);
    return set;
}

static void publish(NoteFollower *follower, NoteSet *set)
{
    pthread_mutex_lock(&follower->set_lock);
    NoteSet *old = follower->set;
    follower->set = set;
    pthread_mutex_unlock(&follower->set_lock);
    note_set_release(old);
}

/* The revision is read first: a change in between is then loaded twice, and never missed. */
static bool load_if_changed(NoteFollower *follower, Error *error)
{
    int64_t revision;
    if (!notes_revision(follower->store, &revision, error))
        return false;
    if (revision == follower->revision)
        return true;
    NoteSet *set = notes_load(follower->store, error);
    if (!set)
        return false;
    publish(follower, set);
    follower->revision = revision;
    return true;
}

/* The index's follower logs an outage. */
void note_follower_catch_up(NoteFollower *follower)
{
    pthread_mutex_lock(&follower->loading_lock);
    load_if_changed(follower, &(Error){0});
    pthread_mutex_unlock(&follower->loading_lock);
}

static void *follow(void *context)
{
    NoteFollower *follower = context;
    while (stop_sleep(follower->stop, POLL_SECONDS))
        note_follower_catch_up(follower);
    return NULL;
}

NoteFollower *note_follower_start(Store *store, Error *error)
{
    NoteFollower *follower = xmalloc(sizeof *follower);
    *follower = (NoteFollower){.store = store,
                               .loading_lock = PTHREAD_MUTEX_INITIALIZER,
                               .set_lock = PTHREAD_MUTEX_INITIALIZER};
    if (!load_if_changed(follower, error)) {
        free(follower);
        return NULL;
    }
    follower->stop = stop_new();
    follower->thread = thread_spawn("notes", follow, follower);
    return follower;
}

void note_follower_stop(NoteFollower *follower)
{
    if (!follower)
        return;
    stop_request(follower->stop);
    pthread_join(follower->thread, NULL);
    note_set_release(follower->set);
    stop_free(follower->stop);
    free(follower);
}

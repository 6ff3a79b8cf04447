#include "trace/parse/error_set.h"

#include "base/map.h"
#include "trace/identity/fingerprint.h"
#include "trace/input/prefix.h"

static bool is_warning(const ErrorEntry *entry)
{
    return entry->evidence == EVIDENCE_WARNING;
}

static void own_text(ErrorEntry *entry)
{
    LoggedError *error = &entry->error;
    Str *texts[] = {&error->type, &error->message, &error->masked, &error->input_file,
                    &error->process.host};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = arena_str(&entry->stack.arena, *texts[i]);
}

static bool says_more(const ErrorEntry *a, const ErrorEntry *b)
{
    if (a->is_shutdown_noise != b->is_shutdown_noise && !is_warning(a) && !is_warning(b))
        return b->is_shutdown_noise;
    if (a->evidence != b->evidence)
        return a->evidence > b->evidence;
    return a->error.frame_count && !b->error.frame_count;
}

/* The fuller report of an error stands for both, at the place of the first. Assemblers close in any
 * order, so `again` may well be the first. */
static void merge(ErrorEntry *known, ErrorEntry *again)
{
    bool is_fuller =
        says_more(again, known) || (!says_more(known, again) && again->order < known->order);
    ErrorEntry *kept = is_fuller ? again : known, *other = is_fuller ? known : again;
    ErrorEntry merged = *kept;
    if (other->order < kept->order && !is_warning(other)) {
        merged.order = other->order;
        merged.error.input_line = other->error.input_line;
        merged.error.input_file = other->error.input_file;
        merged.error.process = process_merge(kept->error.process, other->error.process);
    }
    if (!merged.link) {
        merged.link = other->link;
        merged.linked_to = other->linked_to;
    }
    merged.progress = MAX(known->progress, again->progress);
    merged.error.count = known->error.count + 1;
    if (is_fuller || merged.order != kept->order)
        own_text(&merged);
    stack_free(&other->stack);
    *known = merged;
}

/* The entry that must make room for `newcomer`: the newcomer itself among too many warnings, and
 * among errors the oldest and weakest of the last. NULL while there is room. */
static ErrorEntry *least_needed(ErrorSet *error_set, ErrorEntry *newcomer)
{
    size_t peers = 0;
    ErrorEntry *least = NULL;
    vec_each(entry, &error_set->entries) {
        if (is_warning(entry) != is_warning(newcomer) || ++peers <= FIRST_ERRORS)
            continue;
        if (!least || entry->evidence < least->evidence ||
            (entry->evidence == least->evidence && entry->order < least->order))
            least = entry;
    }
    if (is_warning(newcomer))
        return peers < WARNINGS ? NULL : newcomer;
    return peers < FIRST_ERRORS + LAST_ERRORS ? NULL : least;
}

/* A kernel's assertion comes once for each of thousands of threads, and is masked only once. */
static void identify(ErrorSet *error_set, ErrorEntry *entry)
{
    LoggedError *error = &entry->error;
    entry->spelling = hash_str(error->message, hash_str(error->type, 0));
    if (error->raised_at)
        entry->spelling = hash_str(error->raised_at->statement,
                                   hash_str(error->raised_at->function, entry->spelling));
    vec_each(known, &error_set->entries) {
        if (known->spelling == entry->spelling) {
            error->masked = known->error.masked;
            error->headline_len = known->error.headline_len;
            error->fingerprint = known->error.fingerprint;
            error->is_generic = known->error.is_generic;
            return;
        }
    }
    fingerprint_error(error, &error_set->scratch);
}

uint64_t error_set_add(ErrorSet *error_set, ErrorEntry entry)
{
    stack_lend(&entry.stack, &entry.error);
    identify(error_set, &entry);
    uint64_t fingerprint = entry.error.fingerprint;
    entry.error.count = 1;
    if (entry.linked_to == fingerprint)
        entry.link = LINK_NONE;

    vec_each(known, &error_set->entries) {
        if (known->error.fingerprint == fingerprint) {
            merge(known, &entry);
            return fingerprint;
        }
    }
    ErrorEntry *victim = least_needed(error_set, &entry);
    if (victim) {
        error_set->omitted++;
        stack_free(&victim->stack);
    }
    if (victim == &entry)
        return fingerprint;
    own_text(&entry);
    if (victim)
        *victim = entry;
    else
        vec_push(&error_set->entries, entry);
    return fingerprint;
}

static int by_order(const void *a, const void *b)
{
    return ORDER(((const ErrorEntry *)a)->order, ((const ErrorEntry *)b)->order);
}

void error_set_sort(ErrorSet *error_set)
{
    SORT(error_set->entries.items, error_set->entries.count, by_order);
}

void error_set_free(ErrorSet *error_set)
{
    vec_each(entry, &error_set->entries)
        stack_free(&entry->stack);
    vec_free(&error_set->entries);
    buf_free(&error_set->scratch);
}

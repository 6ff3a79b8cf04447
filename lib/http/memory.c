#include "http/memory.h"

#include "http/limits.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdatomic.h>
#include <unistd.h>

#define MAPPED_BLOCK MIB     /* from this size on, a freed block goes back to the system */
#define KEPT_FREE (8 * MIB)  /* what the allocator may keep of the smaller ones */
#define USUAL_REPLY_MOST MIB /* a diagnosis is smaller, and a large batch larger */

static struct {
    size_t limit;
    int statm;
    atomic_size_t held, reserved, working, at_rest;
} memory;

void memory_set_limit(uint64_t bytes)
{
    memory.limit = bytes;
    memory.statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    mallopt(M_MMAP_THRESHOLD, MAPPED_BLOCK);
    mallopt(M_TRIM_THRESHOLD, KEPT_FREE);
}

/* Slow readers of large replies must not shut out the usual ones, which have a margin of their own.
 */
bool memory_hold(Exchange *exchange, size_t bytes)
{
    size_t before = exchange->held, ceiling = memory.limit / 4;
    bytes = bytes > BODY_SLICE ? bytes : 0;
    if (bytes == before)
        return true;
    size_t total = atomic_fetch_add(&memory.held, bytes - before) + bytes - before;
    if (bytes < before || total <= ceiling + (bytes <= USUAL_REPLY_MOST ? ceiling / 4 : 0)) {
        exchange->held = bytes;
        return true;
    }
    memory.held -= bytes - before;
    return false;
}

static size_t resident_bytes(void)
{
    char text[128];
    ssize_t length = pread(memory.statm, text, sizeof text, 0);
    Str fields = {text, (size_t)MAX(length, 0)};
    int64_t pages = 0;
    str_cut(&fields, ' ');
    return str_to_int(str_cut(&fields, ' '), &pages) ? (size_t)(pages * getpagesize()) : 0;
}

static size_t used_bytes(void)
{
    size_t resident = resident_bytes(), at_rest = memory.at_rest;
    return resident - MIN(at_rest, resident) + memory.reserved;
}

/* Freed memory is not in use, though it may still be resident. */
static bool uses_more_than(size_t bytes)
{
    if (used_bytes() <= bytes)
        return false;
    malloc_trim(0);
    return used_bytes() > bytes;
}

/* The index may have grown meanwhile, and is none of the requests' doing. */
void memory_begin_work(void)
{
    if (memory.working++)
        return;
    size_t resident = resident_bytes(), held = memory.held;
    memory.at_rest = resident - MIN(held, resident);
}

void memory_end_work(void)
{
    if (!--memory.working && used_bytes() > memory.held + KEPT_FREE)
        malloc_trim(0);
}

bool memory_has_room(void)
{
    return !memory.working || used_bytes() < memory.limit / 2;
}

bool memory_reserve(size_t bytes)
{
    memory.reserved += bytes;
    if (!memory.working || !uses_more_than(memory.limit / 4 * 3))
        return true;
    memory.reserved -= bytes;
    return false;
}

void memory_unreserve(size_t bytes)
{
    memory.reserved -= bytes;
}

#include "trace/cause/hosts.h"

#include "base/regex.h"

Str accused_host(const Job *job, Str *evidence)
{
    Str host = {0};
    each_observation(each, &job->ranks) {
        Str named = each->process.host;
        if (each->kind == OBSERVED_ACCUSED && named.len &&
            (!host.len || str_compare(named, host) < 0))
            host = named;
    }
    *evidence = arena_printf(
        job->arena, "the scheduler or a launcher names " STR_FMT " as the node that failed",
        STR_ARG(host));
    return host;
}

Str disconnected_host(const Job *job, Str *evidence)
{
    Str host = {0};
    each_observation(each, &job->ranks) {
        if (each->kind != OBSERVED_LINK_DOWN)
            continue;
        Str own = ranks_host_of(&job->ranks, each->file, each->process);
        if (!own.len || (host.len && !is_same_host(own, host)))
            return (Str){0};
        host = own;
    }
    *evidence =
        arena_printf(job->arena, "only " STR_FMT " reported a failed network port", STR_ARG(host));
    return job->ranks.has_several_hosts ? host : (Str){0};
}

/* The addresses that hosts gave for themselves, to the observations that did. */
static Map read_addresses(const JobSummary *summary)
{
    Map addresses = {0};
    for (uint32_t i = 0; i < summary->observations.count; i++) {
        const Observation *each = &summary->observations.items[i];
        if (each->kind == OBSERVED_ADDRESS && each->process.host.len)
            map_put(&addresses, hash_str(each->text, 0), i);
    }
    return addresses;
}

/* One host's complaint about another. */
typedef struct {
    Str from, about;
} Complaint;

static int by_hosts(const void *a, const void *b)
{
    const Complaint *first = a, *second = b;
    int order = str_compare(first->about, second->about);
    return order ? order : str_compare(first->from, second->from);
}

/* A broken link has two ends, which accuse each other. So it takes two hosts to name a third, and
 * more than name any other. */
Str unreachable_host(const Job *job, Str *evidence)
{
    const JobSummary *summary = job->summary;
    Map addresses = read_addresses(summary);
    VEC(Complaint) complaints = {0};
    each_observation(each, &job->ranks) {
        if (each->kind != OBSERVED_PEER_FAULT)
            continue;
        uint32_t owner = map_get(&addresses, hash_str(each->text, 0));
        Str about =
            owner == MAP_ABSENT ? each->text : summary->observations.items[owner].process.host;
        Str from = ranks_host_of(&job->ranks, each->file, each->process);
        if (!is_same_host(from, about))
            vec_push(&complaints, (Complaint){from, about});
    }
    SORT(complaints.items, complaints.count, by_hosts);

    Str best = {0};
    size_t most = 0, second = 0, votes = 0;
    vec_each(each, &complaints) {
        bool is_same_peer = each > complaints.items && str_equal(each[-1].about, each->about);
        votes = is_same_peer ? votes + !str_equal(each[-1].from, each->from) : 1;
        if (votes > most) {
            second = str_equal(best, each->about) ? second : most;
            best = each->about;
            most = votes;
        } else if (!str_equal(best, each->about)) {
            second = MAX(second, votes);
        }
    }
    vec_free(&complaints);
    map_free(&addresses);
    *evidence = arena_printf(job->arena, "%zu hosts could not reach " STR_FMT, most, STR_ARG(best));
    return most >= 2 && most > second ? best : (Str){0};
}

/* Some other file, and so perhaps some other host, shows that it lost a peer. */
static bool is_missed_elsewhere(const Job *job)
{
    vec_each(each, &job->suspects)
        if (each->priority && blames_a_peer(each) && each->entry.file != job->cause->entry.file)
            return true;
    return false;
}

Str reporting_host(const Job *job, Str *evidence)
{
    Str host = {0};
    if (!job->cause->kept ||
        !(job->ranks.has_several_hosts ||
          (suspect_has(job->cause, TRAIT_KILL) && is_missed_elsewhere(job))) ||
        (suspect_has(job->cause, TRAIT_EXIT) && !suspect_has(job->cause, TRAIT_EXTERNAL)))
        return host;
    vec_each(reporter, &job->cause->kept->reporters) {
        Str own = ranks_host_of(&job->ranks, reporter->file, reporter->process);
        if (!own.len || (host.len && !is_same_host(own, host)))
            return (Str){0};
        host = own;
    }
    *evidence = arena_printf(job->arena, "only " STR_FMT " reported the cause", STR_ARG(host));
    return host;
}

/* The driver writes 0000:9a:00, and NCCL 9a000 without leading zeros. */
bool is_gpu_of_fault(Str bus, Str message)
{
    STATIC_REGEX pci = {"\\b([\\da-f]{4}):([\\da-f]{2}):([\\da-f]{2})\\b"};
    Match match;
    uint32_t own = 0, domain = 0, number = 0, device = 0;
    return bus.len && bus.len <= 8 && str_eat_hex(&bus, bus.len, &own) &&
           regex_find(&pci, message, &match) && str_eat_hex(&match.groups[1], 4, &domain) &&
           str_eat_hex(&match.groups[2], 2, &number) && str_eat_hex(&match.groups[3], 2, &device) &&
           own >> 4 == (domain << 16 | number << 8 | device);
}

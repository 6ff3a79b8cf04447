#include "trace/job/events.h"

#include "base/regex.h"
#include "trace/scan.h"

#include <signal.h>

enum { ABOUT_WRITER = 1, LAUNCHER = 2 };

/* A rule is tried on lines that hold its keyword. Its pattern's named groups fill the event: rank,
 * local, task, pid, host, value, detail, text, list; and signal, a number or a name, which makes
 * the value negative. */
typedef struct {
    EventKind kind;
    ObservationKind observed;
    unsigned flags;
} EventRule;

#define HOST "(?<host>[\\w.-]++)"
#define POD_ROW                                                                        \
    "^(?|\\S+ +\\d+/\\d+ +\\w+ .* (?:[\\d.]{7,}|<none>) +(?<host>[a-z][\\w.-]*)|" HOST \
    " +\\d+/\\d+ )"

/* clang-format off */
/* "rank 6 of 8 on gpu-02", in either order. A name with a port, or a master's, is another host's. */
#define INTRODUCTION \
    "(?i)^(?!.*(?:master|connect|remote|peer|server|\\bport\\b))" \
    "(?=.*?(?<![a-z_]|local |node |lora )(?:global_)?rank[ =:]{1,2}(?<rank>\\d+))?" \
    ".*?\\b(?:on(?: host| node)?|host(?:name)?)[ =:]{1,2}(?!cuda|gpu\\d\\b|device)(?=[a-z][a-z._-]*\\d)" HOST

#define EVENT_RULES(RULE) \
    /* NCCL, and PyTorch's watchdog */ \
    RULE(" nranks ", EVENT_OBSERVATION, OBSERVED_COMMUNICATOR, ABOUT_WRITER, \
         "\\brank (?<rank>\\d+) nranks (?<value>\\d+) cudaDev (?<detail>\\d+)(?:.*? busId (?<text>\\w+))?") \
    RULE("Bootstrap", EVENT_OBSERVATION, OBSERVED_ADDRESS, ABOUT_WRITER, \
         "NCCL INFO Bootstrap ?: Using (?:\\[\\d+\\])?[\\w.-]+:(?<text>[^<\\s]+)<") \
    RULE("; OOB ", EVENT_OBSERVATION, OBSERVED_ADDRESS, ABOUT_WRITER, "; OOB [\\w.-]+:(?<text>[^<\\s]+)<") \
    RULE("Got completion", EVENT_OBSERVATION, OBSERVED_PEER_FAULT, ABOUT_WRITER, \
         "NCCL WARN NET/IB ?: Got completion from peer (?<text>[^<\\s]+)<\\d+> with (?:status=|error )(?:\\w+\\()?(?!5\\b)\\d") \
    RULE("by remote peer", EVENT_OBSERVATION, OBSERVED_PEER_FAULT, ABOUT_WRITER, \
         "NCCL WARN .*Connection closed by remote peer (?<text>[^<\\s]+)<") \
    RULE("Got async event", EVENT_OBSERVATION, OBSERVED_LINK_DOWN, ABOUT_WRITER, \
         "NCCL WARN NET/IB ?:.* Got async event ?: (?<text>port error)") \
    RULE("WorkNCCL(Seq", EVENT_OBSERVATION, OBSERVED_WAITED, ABOUT_WRITER, \
         "SeqNum=(?<value>\\d+), OpType=(?<text>\\w+)(?:, NumelIn=(?<detail>\\d+))?.*before timing out") \
    RULE("completed NCCL work", EVENT_OBSERVATION, OBSERVED_IDLE, ABOUT_WRITER, \
         "signal(?! due to a collective timeout from this local rank).*nqueued NCCL work: (-?\\d+), last completed NCCL work: \\1\\b") \
    RULE("to pass monitoredB", EVENT_RANKS_ACCUSED, OBSERVED_ACCUSED, 0, \
         "Ranks? (?<list>\\d+(?:, \\d+)*) failed to pass monitoredBarrier") \
    RULE("t join collective", EVENT_RANKS_ACCUSED, OBSERVED_ACCUSED, 0, \
         "\\[(?<list>\\d+(?:, \\d+)*)\\] finished collective #\\d+, but didn't join") \
    RULE("watchdog got stuck", EVENT_OBSERVATION, OBSERVED_IDLE, ABOUT_WRITER, "watchdog got stuck") \
    RULE("is running collective", EVENT_OBSERVATION, OBSERVED_DISAGREED, 0, \
         "on ranks\\. Rank (?<value>\\d+) is running collective.*?but Rank (?<rank>\\d+) is running") \
    RULE("orld size", EVENT_OBSERVATION, OBSERVED_WORLD, 0, "(?<!local |Local |parallel )[Ww]orld size[:= ]+(?<value>\\d+)") \
    RULE("orld_size", EVENT_OBSERVATION, OBSERVED_WORLD, 0, "\\bworld_size'?[:= ]+(?<value>\\d+)") \
    RULE("WORLD_SIZE", EVENT_OBSERVATION, OBSERVED_WORLD, 0, "\\bWORLD_SIZE[:= ]+(?<value>\\d+)") \
    /* torchrun */ \
    RULE("Setting OMP_NUM", EVENT_START, 0, LAUNCHER, "Setting OMP_NUM_THREADS environment variable for each process") \
    RULE("will restart worker", EVENT_START, 0, LAUNCHER, "attempts left; will restart worker group") \
    RULE("closing signal", EVENT_OBSERVATION, OBSERVED_SIGNALLED, LAUNCHER, "Sending process (?<pid>\\d+) closing signal") \
    RULE("failed (exitcode", EVENT_CHILD_EXITED, OBSERVED_EXIT, LAUNCHER, \
         "failed \\(exitcode: (?<value>-?\\d+)\\) local_rank: (?<local>\\d+) \\(pid: (?<pid>\\d+)") \
    RULE("Root Cause (first", EVENT_LAUNCHER_REPORT, 0, LAUNCHER, "Root Cause \\(first observed failure\\)") \
    RULE("host  ", EVENT_TABLE_FIELD, OBSERVED_PROCESS, 0, "\\bhost {2,}: " HOST) \
    RULE("(local_rank: ", EVENT_TABLE_FIELD, OBSERVED_PROCESS, 0, "\\brank +: (?<rank>\\d+) \\(local_rank: (?<local>\\d+)\\)") \
    RULE("exitcode ", EVENT_TABLE_FIELD, OBSERVED_EXIT, LAUNCHER, "\\bexitcode +: (?<value>-?\\d+) \\(pid: (?<pid>\\d+)\\)") \
    /* torch.multiprocessing, whose index is the rank unless there are several nodes; Lightning; Ray; DeepSpeed */ \
    RULE("terminated with ", EVENT_CHILD_EXITED, OBSERVED_EXIT, LAUNCHER, \
         "\\b[Pp]rocess (?<local>\\d{1,3}) terminated with (?:signal (?<signal>SIG\\w+)|exit code (?<value>\\d+)|the following error)") \
    RULE(", MEMBER: ", EVENT_OBSERVATION, OBSERVED_WORLD, 0, "GLOBAL_RANK: \\d+, MEMBER: \\d+/(?<value>\\d+)") \
    RULE("Child process with", EVENT_CHILD_EXITED, OBSERVED_EXIT, ABOUT_WRITER, \
         "Child process with PID \\d+ terminated with code (?<value>-?\\d+)") \
    RULE(" world_rank=", EVENT_OBSERVATION, OBSERVED_PROCESS, 0, "ip=" HOST ", pid=(?<pid>\\d+)\\) world_rank=(?<rank>\\d+)") \
    RULE("exits with return", EVENT_LAUNCHER_REPORT, 0, LAUNCHER, "exits with return code = -?[1-9]") \
    RULE("WORLD INFO DICT", EVENT_START, 0, LAUNCHER, "WORLD INFO DICT") \
    RULE("ssh exited with", EVENT_OBSERVATION, OBSERVED_ACCUSED, 0, "^pdsh@\\S+ " HOST ": ssh exited with exit code 255") \
    /* MPI */ \
    RULE("that process rank", EVENT_CHILD_EXITED, OBSERVED_EXIT, 0, \
         "noticed that process rank (?<task>\\d+) with PID \\d+ on node " HOST " exited on(?: signal (?<signal>\\d+))?") \
    RULE("Process name: [", EVENT_CHILD_EXITED, OBSERVED_EXIT, 0, \
         "Process name: \\[(?:prterun-(?<host>[\\w.-]+)-\\d+@\\d+|\\[\\d+,\\d+\\]),(?<task>\\d+)\\]") \
    RULE("first noticed rank", EVENT_CHILD_EXITED, OBSERVED_EXIT, 0, \
         "first noticed rank (?<task>\\d+)\\) terminated with signal (?<signal>\\d+)") \
    RULE("MPI_ABORT was", EVENT_CHILD_EXITED, OBSERVED_EXIT, 0, \
         "MPI_ABORT was invoked on rank (?<task>\\d+) in communicator MPI_COMM_WORLD") \
    RULE(" RUNNING AT ", EVENT_TABLE_FIELD, OBSERVED_PROCESS, 0, "= +RANK (?<task>\\d+) PID \\d+ RUNNING AT " HOST) \
    RULE("KILLED BY SIGNAL", EVENT_TABLE_FIELD, OBSERVED_EXIT, 0, "= +KILLED BY SIGNAL: (?<signal>\\d+)") \
    RULE(": rank ", EVENT_OBSERVATION, OBSERVED_EXIT, 0, \
         "^" HOST ": rank (?<task>\\d+) (?:exited with code (?<value>\\d+)|died from signal (?<signal>\\d+))") \
    /* Slurm */ \
    RULE(": task", EVENT_TASKS_EXITED, OBSERVED_EXIT, 0, \
         "srun: error: (?:" HOST "|\\S+): tasks? (?<list>[\\d,-]+): (?:Exited with exit code (?<value>\\d+)|(?<signal>[A-Z].*))") \
    RULE("Node failure on", EVENT_OBSERVATION, OBSERVED_ACCUSED, 0, "Node failure on " HOST "(?!\\[)") \
    RULE("STEPD TERMINATED", EVENT_OBSERVATION, OBSERVED_ACCUSED, 0, "STEPD TERMINATED ON " HOST) \
    RULE("Remote daemon", EVENT_OBSERVATION, OBSERVED_ACCUSED, 0, "Remote daemon *: \\S+ on node " HOST) \
    RULE("*** JOB ", EVENT_JOB_STOPPED, OBSERVED_BATCH_HOST, 0, "\\*\\*\\* JOB \\S+ ON " HOST " CANCELLED") \
    RULE("State", EVENT_STATE, 0, 0, "^\\W*(?:Job ?)?State\\s*[:=]\\s*(?<text>[A-Z_]{6,})(?: by \\d+| \\(exit code \\d+\\)| Reason=.*)?$") \
    /* LSF */ \
    RULE("Exited with exit", EVENT_STATE, 0, 0, "^Exited with exit code [1-9]\\d*\\.$") \
    /* kubectl's description of a pod, and its list of them */ \
    RULE("Node: ", EVENT_POD, OBSERVED_PROCESS, 0, "^Node: {2,}" HOST) \
    RULE("nodeName", EVENT_POD, OBSERVED_PROCESS, 0, "^ *nodeName: " HOST) \
    RULE("OOMKilled ", EVENT_POD, OBSERVED_PROCESS, 0, POD_ROW) \
    RULE("Evicted ", EVENT_POD, OBSERVED_PROCESS, 0, POD_ROW) \
    /* Any program */ \
    RULE("host=", EVENT_INTRODUCTION, OBSERVED_PROCESS, ABOUT_WRITER, INTRODUCTION) \
    RULE("ostname", EVENT_INTRODUCTION, OBSERVED_PROCESS, ABOUT_WRITER, INTRODUCTION) \
    RULE(" on host", EVENT_INTRODUCTION, OBSERVED_PROCESS, ABOUT_WRITER, INTRODUCTION) \
    RULE(" on node", EVENT_INTRODUCTION, OBSERVED_PROCESS, ABOUT_WRITER, INTRODUCTION) \
    RULE("ello from", EVENT_INTRODUCTION, OBSERVED_PROCESS, ABOUT_WRITER, INTRODUCTION) \
    RULE("nohup: ignoring", EVENT_START, 0, 0, "^nohup: ignoring input") \
    RULE("death signal", EVENT_STOP_SIGNAL, 0, LAUNCHER, "(?<text>Received \\S+ death signal.*)") \
    RULE("SIGTERM", EVENT_STOP_SIGNAL, 0, 0, \
         "(?i)(?<!I |we |'ve |if |when |regarding )\\b(?<text>(?:received|caught|got) (?:an? )?(?:signal\\W{1,3}(?:15\\W+)?)?SIGTERM|SIGTERM received)(?! by PID)") \
    /* pytest and unittest */ \
    RULE("___ ", EVENT_TEST, 0, 0, "(?:^|\\s)_{3,} (?:ERROR (?:at \\w+ of|collecting) )?(?<text>[^\\s_].*?) _{3,}$") \
    RULE("FAILED ", EVENT_TEST, 0, 0, "(?:^|\\s)FAILED \\S+?\\.py::(?<text>[^\\s\\[]+(?:\\[.*?\\])?)(?: - |$)") \
    RULE(": test", EVENT_TEST, 0, 0, "(?:^|\\s)(?:FAIL|ERROR): (?<text>test\\w*) \\([\\w.]+\\)") \
    RULE("==== ", EVENT_TEST, 0, 0, "={4} (?:warnings summary|short test summary|\\d+ (?:failed|passed))")

#define AS_KEYWORD(keyword, kind, observed, flags, pattern) {S_INIT(keyword)},
#define AS_RULE(keyword, kind, observed, flags, pattern) {kind, observed, flags},
#define AS_PATTERN(keyword, kind, observed, flags, pattern) {pattern},
static const Literal KEYWORDS[] = {EVENT_RULES(AS_KEYWORD)};
static const EventRule RULES[] = {EVENT_RULES(AS_RULE)};
STATIC_REGEX patterns[] = {EVENT_RULES(AS_PATTERN)};
/* clang-format on */

_Static_assert(COUNT_OF(KEYWORDS) <= 64, "a set of rules has a bit for each");
LiteralSet event_keywords = {KEYWORDS, COUNT_OF(KEYWORDS)};

/* An exit that gives no code is a plain failure. Slurm's word for the kernel's kill is its own. */
static int64_t exit_value(Str value, Str signal)
{
    int64_t number = 0;
    if (!signal.len)
        return str_to_int(value, &number) ? number : 1;
    if (!str_to_int(signal, &number))
        number = str_starts_with(signal, S("Out Of Memory")) ? SIGKILL : signal_from(signal);
    return number ? -number : 1;
}

static Event event_of(size_t rule, const Match *match)
{
#define GROUP(name) regex_named(&patterns[rule], match, name)
    Event event = {
        .kind = RULES[rule].kind,
        .is_about_writer = RULES[rule].flags & ABOUT_WRITER,
        .shows_launcher = RULES[rule].flags & LAUNCHER,
        .observation = {.kind = RULES[rule].observed,
                        .process = {small_number(GROUP("rank")), small_number(GROUP("local")),
                                    small_number(GROUP("task")), small_number(GROUP("pid")), -1,
                                    GROUP("host")},
                        .value = small_number(GROUP("value")),
                        .text = GROUP("text")},
        .list = GROUP("list"),
    };
    if (!str_to_int(GROUP("detail"), &event.observation.detail))
        event.observation.detail = -1;
    if (event.observation.kind == OBSERVED_EXIT)
        event.observation.value = exit_value(GROUP("value"), GROUP("signal"));
    return event;
#undef GROUP
}

void events_read(Str line, uint64_t rules, EventHandler *handle, void *context)
{
    line = str_trim_end(str_take(line, EVENT_REACH));
    for (; rules; rules &= rules - 1) {
        size_t rule = (size_t)__builtin_ctzll(rules);
        Match match;
        if (regex_find(&patterns[rule], line, &match)) {
            Event event = event_of(rule, &match);
            handle(context, &event);
        }
    }
}

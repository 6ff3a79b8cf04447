/* The kinds of error, how each is recognised, and what to do about it. The content is data, in
 * kinds/. Everything returned here without an arena lives as long as the process, and any thread
 * may call any function. */
#pragma once

#include "base/arena.h"
#include "trace/catalogue/prefilter.h"

struct Diagnosis;
struct LoggedError;

typedef enum { CONFIDENCE_LOW, CONFIDENCE_MEDIUM, CONFIDENCE_HIGH } Confidence;

typedef enum {
    ACTION_UNKNOWN,
    ACTION_FIX_CODE,
    ACTION_FIX_ENVIRONMENT,
    ACTION_CHECK_NODE,
    ACTION_RETRY,
} Action;

#define ACTION_COUNT (ACTION_RETRY + 1)

/* How a kind behaves when a cause is chosen or threads are ranked. The generator reads the names
 * from here, and checks the `traits` of each kind against them. */
typedef enum {
    /* No rule knows it, so two errors of this kind have nothing in common. */
    TRAIT_UNRECOGNISED = 1 << 0,
    /* Says that a process ended, and not why. */
    TRAIT_EXIT = 1 << 1,
    /* Comes from outside the job: a person, a scheduler, a launcher. */
    TRAIT_EXTERNAL = 1 << 2,
    /* Mostly what a failure elsewhere looks like from here. */
    TRAIT_SECONDARY = 1 << 3,
    /* Its process was waiting for others. */
    TRAIT_WAITING = 1 << 4,
    /* Leaves no traceback, and no process lives through it. */
    TRAIT_UNSURVIVABLE = 1 << 5,
    /* The machine is at fault, and later GPU calls fail in their own words. */
    TRAIT_HARDWARE = 1 << 6,
    /* May be no more than the abort that follows another error. */
    TRAIT_ABORT = 1 << 7,
    /* A call to the GPU failed, which any earlier fault on that GPU causes too. */
    TRAIT_GPU_CALL = 1 << 8,
    /* Arises between processes. */
    TRAIT_DISTRIBUTED = 1 << 9,
    /* A compiler's error, which may quote the user's. */
    TRAIT_COMPILER = 1 << 10,
    /* One of Python's own, which says less than a kind of PyTorch's. */
    TRAIT_EVERYDAY = 1 << 11,
    /* Two errors of this kind need have no remedy in common. */
    TRAIT_BROAD = 1 << 12,
    /* Something took too long: a process that never arrived is to blame, not one that died. */
    TRAIT_STALL = 1 << 13,
    /* Worth knowing, but it fails no job: it is the cause only of a text that holds nothing else.
     */
    TRAIT_NOTICE = 1 << 14,
    /* Nearly any remedy for one error of this kind serves for the others. */
    TRAIT_NARROW = 1 << 15,
    /* Broader than broad: hardly any does. */
    TRAIT_MISCELLANEOUS = 1 << 16,
    /* Its remedies name versions, and so go out of date. */
    TRAIT_DATED = 1 << 17,
    /* Where no exception carries it, it reports that a process was killed. */
    TRAIT_KILL = 1 << 18,
    /* Scripts report it while they set a job up, and then often go on without what was missing. */
    TRAIT_SETUP = 1 << 19,
    /* It takes two ranks, and the one that reports it is no more guilty than the other. */
    TRAIT_MUTUAL = 1 << 20,
    /* It ends a job only as an exception. Without one it is a library's remark, like a notice. */
    TRAIT_RAISED = 1 << 21,
} Trait;

typedef struct {
    uint16_t number; /* its place in the catalogue; may change between releases, unlike `id` */
    const char *id;
    const char *family;
    const char *title;
    Action action;
    bool is_gpu_matter;
    bool is_symptom; /* says that something failed, but not what */
    unsigned traits;
    const char *const *advice; /* for any error of the kind: no facts in it */
    size_t advice_count;
    const char *const *examples; /* messages in the libraries' own words */
    size_t example_count;
} Kind;

/* Has it any of these? */
static inline bool kind_has(const Kind *kind, unsigned traits)
{
    return kind->traits & traits;
}

/* What an answer told the asker to do: "smaller_batch". */
typedef struct {
    uint16_t number;
    const char *id;
    const char *title;
} Fix;

typedef enum { FACT_INTEGER, FACT_BOOLEAN, FACT_STRING, FACT_INTEGERS, FACT_STRINGS } FactType;

/* A key has one type and one unit, wherever it appears. */
typedef struct {
    const char *key;
    FactType type;
    const char *description;
} FactSpec;

typedef struct {
    const FactSpec *spec;
    size_t count; /* of `integers` or `strings` */
    union {
        int64_t integer;
        bool boolean;
        Str string;
        const int64_t *integers;
        const Str *strings;
    };
} Fact;

size_t kind_count(void);
const Kind *kind_at(size_t number);
const Kind *kind_find(Str id); /* NULL if there is none */

/* For the few kinds that the code names. One that the catalogue lacks does not link. */
#define KIND(id) kind_at(kind_number_##id)
extern const uint16_t kind_number_none, kind_number_truncated, kind_number_other,
    kind_number_collective_timeout, kind_number_collective_mismatch, kind_number_extension_build,
    kind_number_missing_file;

size_t fix_count(void);
const Fix *fix_at(size_t number);
const Fix *fix_find(Str id); /* NULL if there is none */

size_t fact_spec_count(void);
const FactSpec *fact_spec_at(size_t number);

/* The names that the API uses. */
const char *confidence_name(Confidence confidence);
const char *action_name(Action action);
extern const char *const action_names[ACTION_COUNT];
bool action_find(Str name, Action *action);

typedef struct {
    const Kind *kind; /* `other` when nothing fits */
    Confidence confidence;
} Classification;

/* Reads the error's type, message and frames. */
Classification catalogue_classify(const struct LoggedError *error);

/* Gives the `candidates` of the next two functions: those of the line, or of a text that holds it.
 */
const Prefilter *catalogue_line_prefilter(void);

/* Does this cleaned line, with no exception type or traceback to vouch for it, state a failure
 * ("Segmentation fault (core dumped)")? If so, `*start` is the offset at which the error's own
 * words begin. */
bool catalogue_spots_error(Str line, const RuleSet *candidates, size_t *start);

typedef struct {
    Str words;     /* within the line; empty if it holds no such error */
    bool says_why; /* a pattern or a hint gives them a kind, and not that of a mere exit */
} ToolError;

/* For a line that spots no error: does its form mark it as one ("error: …", a failed row of a
 * table)? `prefix` is what a logger put before it, if that has an error's level; or else empty. */
ToolError catalogue_spots_tool_error(Str prefix, Str line, const RuleSet *candidates);

/* Fills in the facts, the advice and the action of a diagnosis whose kind, cause and errors are
 * settled. */
void catalogue_explain(Arena *arena, struct Diagnosis *diagnosis);

/* The few words of a text's opening that the advice depends on, such as a framework's name: enough
 * to stand in for it. */
Str catalogue_signs_in(Arena *arena, Str opening);

/* The fixes that `answer` proposes for an error of this kind, the main one first. Returns how many
 * it wrote, at most `room`. */
size_t catalogue_find_fixes(const Kind *kind, Str answer, const Fix **fixes, size_t room);

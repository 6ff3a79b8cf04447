/* Generated jobs, each fault in each layout: the verdict follows the guilty rank wherever it is,
 * and nothing else changes it. */
#include "made_job.h"

#define SEEDS 8
#define STEPS 12

typedef struct {
    const char *culprit, *victim; /* parts */
    const char *kind;
} Fault;

static const Fault FAULTS[] = {
    {"oom", "lost_peer", "cuda_oom"},          {"oom", "watchdog", "cuda_oom"},
    {"key_error", "watchdog", "missing_key"},  {"assertion", "watchdog", "target_out_of_range"},
    {"segfault", "lost_peer", "native_crash"}, {"nothing", "watchdog", "collective_timeout"},
    {"nothing", "lost_peer", "peer_lost"},
};

typedef struct {
    const char *file, *tag;
    int32_t ranks_per_file; /* 0 for all */
} Layout;

static const Layout LAYOUTS[] = {
    {"train.log", "[rank{r}]:", 0},     {"slurm-7.out", "{r}:", 0},
    {"mpi.out", "[1,{r}]<stderr>:", 0}, {"{h}.log", "[default{l}]:[rank{r}]:", RANKS_PER_HOST},
    {"logs/rank_{r}.log", "", 1},       {"{h}/rank{r}.err", "[rank{r}]:", 1},
};

typedef struct {
    const Fault *fault;
    const Layout *layout;
    int32_t world, guilty;
    int32_t survivor; /* of an error in mid-run, or -1 */
    int32_t chatter;  /* lines that each other rank prints after the fault */
} Plan;

static void add_part(MadeJob *job, const Plan *plan, const char *part, int32_t rank, int32_t step)
{
    made_job_add(job, part_named(str_from(part)), (Scope){rank, step, str_from(plan->layout->tag)});
}

static void add_file(MadeJob *job, const Plan *plan, int32_t first, int32_t end)
{
    made_job_add(job, arena_printf(&job->arena, "%%file %s", plan->layout->file), (Scope){first});
    for (int32_t step = 0; step <= STEPS; step++) {
        for (int32_t rank = first; rank < end; rank++) {
            add_part(job, plan, step ? "step" : "world", rank, step ? step : plan->world);
            if (rank == plan->survivor && step == STEPS / 2)
                add_part(job, plan, "caught_io", rank, step);
        }
    }
    if (first <= plan->guilty && plan->guilty < end)
        add_part(job, plan, plan->fault->culprit, plan->guilty, 0);
    for (int32_t line = 0; line <= plan->chatter; line++)
        for (int32_t rank = first; rank < end; rank++)
            if (rank != plan->guilty)
                add_part(job, plan, line < plan->chatter ? "chatter" : plan->fault->victim, rank,
                         line);
}

static bool blames_the_guilty(Plan plan, uint64_t seed)
{
    MadeJob job = {.options = NO_JOB_OPTIONS};
    int32_t per_file = plan.layout->ranks_per_file ? plan.layout->ranks_per_file : plan.world;
    for (int32_t first = 0; first < plan.world; first += per_file)
        add_file(&job, &plan, first, first + per_file);
    made_job_shuffle(&job, seed);
    const Diagnosis *diagnosis = made_job_diagnose(&job);
    int32_t blamed = diagnosis->culprit ? diagnosis->culprit->rank : -1;
    bool is_right = diagnosis->outcome == OUTCOME_FAILED && blamed == plan.guilty &&
                    strcmp(diagnosis->kind->id, plan.fault->kind) == 0;
    if (!is_right)
        print_error("%s of rank %d in %d, then %s, in %s, survivor %d, chatter %d: %s of %d\n",
                    plan.fault->culprit, plan.guilty, plan.world, plan.fault->victim,
                    plan.layout->file, plan.survivor, plan.chatter, diagnosis->kind->id, blamed);
    made_job_free(&job);
    return is_right;
}

TEST(only_the_fault_decides_the_verdict)
{
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT_OF(FAULTS) * COUNT_OF(LAYOUTS) * SEEDS; i++) {
        uint64_t seed = i;
        size_t world = RANKS_PER_HOST * (1 + random_below(&seed, 3)), pair = i / SEEDS;
        Plan plan = {&FAULTS[pair % COUNT_OF(FAULTS)], &LAYOUTS[pair / COUNT_OF(FAULTS)],
                     (int32_t)world, (int32_t)random_below(&seed, world), -1};
        plan.survivor = i & 1 ? (int32_t)random_below(&seed, world) : -1;
        plan.chatter = i & 2 ? (int32_t)random_below(&seed, i & 4 ? 100 : 10) : 0;
        wrong += !blames_the_guilty(plan, seed);
    }
    assert_int_equal(wrong, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_fault_decides_the_verdict)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

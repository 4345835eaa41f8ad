/*
 * The paper's trainer: each particle is a network, and its cost is Eq. (4).
 *
 * An iteration is cut into tiles: blocks of particles, and for a long table its stretches of rows.
 * Particles are counted in order, so a run can stop on any one of them.
 */
#include "base/fail.h"
#include "psoann/train/score.h"
#include "psoann/train/strategy.h"

#include <inttypes.h>
#include <string.h>

/* Work is counted in rows x parameters, for a block of particles. */
enum {
    DEFAULT_PARTICLES = 1000,
    DEFAULT_ITERATIONS = 2000,
    DEFAULT_PATIENCE = 250,
    TILE_WORK = 1 << 20,
    TASK_WORK = 1 << 16, /* at least this much goes to a thread at once */
    MOVE_ROWS = 64,      /* moving a particle costs as much as this many rows */
    TASKS_PER_THREAD = 4,
    MOST_TILES = 1024, /* in one step */
};

#define DEFAULT_WORK UINT64_C(2000000000000)

struct paper {
    struct training *training;
    psoann_swarm *swarm;
    score_kernel score;
    size_t tile_words, stretches; /* a block's tiles */
    size_t task_tiles, step_tiles;
    uint64_t next_tile;
    size_t tile_count; /* in the current step */
    struct score_tile *tiles;
    char *scratch;
    size_t scratch_size; /* for each worker */
    double *costs;
    int32_t *best;
};

static uint64_t particle_work(const struct problem *problem)
{
    return (problem->table->rows + MOVE_ROWS) * psoanni_problem_parameters(problem);
}

static uint64_t paper_budget(const struct training *training)
{
    return MAX(DEFAULT_WORK / particle_work(&training->problem), SWARM_BLOCK);
}

static pbnn_status pick_kernel(const struct problem *problem, score_kernel *kernel, pbnn_error *err)
{
    int64_t largest = 0;
    for (size_t layer = 0; layer < problem->layer_count; layer++)
        largest = MAX(largest, (int64_t)problem_fan_in(problem, layer) * problem->range);
    largest += problem->bias_range;
    if (largest > INT32_MAX)
        return pbnni_fail(err, PBNN_ELIMIT,
                          "with these ranges a sum can reach %" PRId64
                          ", but the paper's algorithm works in 32 bits; lower the range",
                          largest);
    const struct score_kernels *kernels = PICK_KERNEL(psoanni_score_kernels, problem->simd);
    *kernel = largest <= INT16_MAX ? kernels->in_16_bits : kernels->in_32_bits;
    return PBNN_OK;
}

static void plan_tiles(struct paper *paper, uint32_t threads)
{
    const struct problem *problem = &paper->training->problem;
    size_t words = pbnni_words(problem->table->rows);
    uint64_t strip_work = STRIP_ROWS * psoanni_problem_parameters(problem);
    paper->tile_words = (size_t)MIN(MAX(TILE_WORK / strip_work, 1), words);
    paper->stretches = (words + paper->tile_words - 1) / paper->tile_words;
    uint64_t tile_work = strip_work * paper->tile_words;
    paper->task_tiles = (size_t)MAX(TASK_WORK / tile_work, 1);
    uint64_t thread_tiles = MAX((uint64_t)TASKS_PER_THREAD * TILE_WORK / tile_work, 1);
    paper->step_tiles = (size_t)MIN(thread_tiles * threads, MOST_TILES);
}

static pbnn_status paper_create(struct training *training, const pbnn_job *job, void **state,
                                pbnn_error *err)
{
    const struct problem *problem = &training->problem;
    struct paper *paper = *state = pbnni_array(1, sizeof *paper);
    if (!paper)
        return pbnni_no_memory(err);
    paper->training = training;
    TRY(pick_kernel(problem, &paper->score, err));
    struct swarm_rules rules = {DEFAULT_PARTICLES, DEFAULT_ITERATIONS, DEFAULT_PATIENCE};
    TRY(psoanni_training_swarm(training, rules, &paper->swarm, err));
    plan_tiles(paper, pbnn_job_threads(job));
    paper->scratch_size = score_scratch_lines(problem) * CACHE_LINE;
    paper->scratch = pbnni_aligned(pbnn_job_threads(job), paper->scratch_size);
    paper->tiles = pbnni_array(paper->step_tiles, sizeof *paper->tiles);
    paper->costs = pbnni_array(paper->swarm->particles, sizeof *paper->costs);
    paper->best = psoanni_training_first_guess(training);
    return paper->scratch && paper->tiles && paper->costs && paper->best ? PBNN_OK
                                                                         : pbnni_no_memory(err);
}

static void paper_free(void *state)
{
    struct paper *paper = state;
    psoann_swarm_free(paper->swarm);
    free(paper->scratch);
    free(paper->tiles);
    free(paper->costs);
    free(paper->best);
    free(paper);
}

static void fly(struct paper *paper, size_t first, size_t count)
{
    psoanni_swarm_fly(paper->swarm, first, count);
    if (first == 0 && paper->swarm->iteration == 0 && paper->training->start)
        psoanni_swarm_place(paper->swarm, 0, paper->training->start->parameters);
}

/* A block that is one tile flies here, on the thread that scores it. */
static void score_task(void *context, size_t index, uint32_t worker)
{
    struct paper *paper = context;
    size_t first = index * paper->task_tiles;
    size_t count = MIN(paper->task_tiles, paper->tile_count - first);
    if (paper->stretches == 1)
        fly(paper, paper->tiles[first].particle, count * SWARM_BLOCK);
    for (size_t i = first; i < first + count; i++)
        paper->score(&paper->training->problem, paper->swarm, &paper->tiles[i],
                     paper->scratch + worker * paper->scratch_size);
}

static void score_tiles(struct paper *paper, pbnn_job *job, size_t count)
{
    size_t words = pbnni_words(paper->training->problem.table->rows);
    for (size_t i = 0; i < count; i++) {
        struct score_tile *tile = &paper->tiles[i];
        tile->particle = (size_t)((paper->next_tile + i) / paper->stretches) * SWARM_BLOCK;
        tile->word = (size_t)((paper->next_tile + i) % paper->stretches) * paper->tile_words;
        tile->words = MIN(paper->tile_words, words - tile->word);
        if (paper->stretches > 1 && tile->word == 0)
            fly(paper, tile->particle, SWARM_BLOCK);
    }
    paper->tile_count = count;
    paper->next_tile += count;
    pbnn_job_parallel(job, (count + paper->task_tiles - 1) / paper->task_tiles, score_task, paper);
}

/* Counts particles that have been through the whole table. False if the run ends among them. */
static bool count_particles(struct paper *paper, pbnn_job *job, size_t first, size_t count)
{
    struct training *training = paper->training;
    size_t end = first + (size_t)MIN(count, pbnn_job_budget(job)), particle = first;
    double least = (double)training->wrong_bits;
    for (; particle < end && training->wrong_bits > training->problem.goal; particle++)
        if (paper->costs[particle] < least) {
            least = paper->costs[particle];
            training->wrong_bits = (uint64_t)least;
            psoanni_swarm_get(paper->swarm, particle, paper->best);
        }
    pbnn_job_spend(job, particle - first);
    if (particle > first)
        psoanni_history_note(&training->history, paper->swarm->iteration, training->wrong_bits);
    if (training->wrong_bits > training->problem.goal)
        return pbnn_job_budget(job) > 0;
    pbnn_job_finish(job, PBNN_STOP_TARGET);
    return false;
}

static bool count_tile(struct paper *paper, pbnn_job *job, const struct score_tile *tile)
{
    size_t count = MIN(paper->swarm->particles - tile->particle, SWARM_BLOCK);
    double *costs = paper->costs + tile->particle;
    for (size_t lane = 0; lane < count; lane++)
        costs[lane] = (tile->word ? costs[lane] : 0) + tile->wrong_bits[lane];
    return tile->word + tile->words < pbnni_words(paper->training->problem.table->rows) ||
           count_particles(paper, job, tile->particle, count);
}

static pbnn_status paper_step(void *state, pbnn_job *job, pbnn_error *err)
{
    (void)err;
    struct paper *paper = state;
    uint64_t tiles = (uint64_t)(swarm_lanes(paper->swarm) / SWARM_BLOCK) * paper->stretches;
    size_t count = (size_t)MIN(paper->step_tiles, tiles - paper->next_tile);
    score_tiles(paper, job, count);
    for (size_t i = 0; i < count; i++)
        if (!count_tile(paper, job, &paper->tiles[i]))
            return PBNN_OK;
    if (paper->next_tile == tiles) {
        paper->next_tile = 0;
        psoanni_swarm_settle(paper->swarm, paper->costs);
        pbnn_job_finish(job, psoann_swarm_stop_reason(paper->swarm));
    }
    return PBNN_OK;
}

static pbnn_status paper_best(const void *state, psoann_network **network, pbnn_error *err)
{
    const struct paper *paper = state;
    return problem_network(&paper->training->problem, paper->best, network, err);
}

const struct strategy psoanni_paper_strategy = {paper_budget, paper_create, paper_step, paper_best,
                                                paper_free};

#include "pbnn/search/landscape.h"

#include "base/fail.h"
#include "base/memory.h"
#include "pbnn/orbits/peel.h"

#include <string.h>

enum { BATCH = 2048, HALF_TABLE = 1 << (MOST_LANDSCAPE_BITS + 1) / 2, MOST_MERGING_BITS = 5 };

/* Fills `hidden`, and counts each hidden state's preimages in `tally`. */
static pbnn_status map_states(struct landscape *landscape, const pbnn_net *net, uint32_t *tally,
                              pbnn_error *err)
{
    uint32_t total = UINT32_C(1) << landscape->bits, count = MIN(total, BATCH);
    uint64_t batch[BATCH], all = pbnni_low_mask(landscape->cells);
    for (uint32_t first = 0; first < total; first += count) {
        for (uint32_t i = 0; i < count; i++)
            batch[i] = first + i;
        TRY(pbnn_net_hidden(net, count, batch, batch, err));
        for (uint32_t i = 0; i < count; i++) {
            uint64_t negated = batch[i] >> landscape->bits;
            uint32_t hidden = (uint32_t)(batch[i] ^ (-negated & all));
            landscape->hidden[first + i] = 2 * hidden + (uint32_t)negated;
            landscape->count += tally[hidden]++ == 0;
        }
    }
    return PBNN_OK;
}

/* The spare lanes of the last block hold an endpoint. */
static void slice_block(struct landscape *landscape, size_t block, union block_states *states)
{
    size_t cells = landscape->cells;
    landscape->kernels->transpose(states->rows);
    memcpy(landscape->rows + block * cells, states->rows, cells * sizeof(struct row));
    for (size_t cell = 1; cell < cells; cell++)
        for (size_t word = 0; word < BLOCK_WORDS; word++)
            landscape->inner[block].words[word] |=
                states->rows[cell].words[word] ^ states->rows[0].words[word];
}

static pbnn_status slice_image(struct landscape *landscape, const uint32_t *tally, pbnn_error *err)
{
    landscape->blocks = (landscape->count + BLOCK_LANES - 1) / BLOCK_LANES;
    landscape->rows = pbnni_aligned(landscape->blocks * landscape->cells, sizeof(struct row));
    landscape->inner = pbnni_aligned(landscape->blocks, sizeof(struct row));
    landscape->weights = pbnni_array(landscape->count, sizeof *landscape->weights);
    if (!landscape->rows || !landscape->inner || !landscape->weights)
        return pbnni_no_memory(err);
    for (uint32_t block = 0, state = 0; block < landscape->blocks; block++) {
        union block_states states = {0};
        uint32_t first = block * BLOCK_LANES, size = MIN(landscape->count - first, BLOCK_LANES);
        for (uint32_t lane = 0; lane < size; state++) {
            states.words[lane] = state;
            landscape->weights[first + lane] = tally[state];
            lane += tally[state] != 0;
        }
        slice_block(landscape, block, &states);
    }
    return PBNN_OK;
}

/* A fraction of a typical transient, and less where a step takes more instructions. */
static unsigned merging_steps(size_t cells, enum simd simd)
{
    return (1U << MIN(cells / 3, MOST_MERGING_BITS)) >> (SIMD_AVX512 - simd);
}

pbnn_status pbnni_landscape_init(struct landscape *landscape, const struct family *family,
                                 size_t cells, unsigned rule, enum simd simd, pbnn_error *err)
{
    *landscape = (struct landscape){.family = family,
                                    .kernels = PICK_KERNEL(pbnni_screen, simd),
                                    .cells = cells,
                                    .bits = cells - family->odd,
                                    .merging_steps = merging_steps(cells, simd)};
    struct wiring identity = {.cells = (uint8_t)cells, .rule = (uint8_t)rule};
    pbnni_wiring_unrank(&identity, cells, 0);
    pbnn_net *net;
    TRY(pbnni_family_net(family, &identity, &net, err));
    uint32_t *tally = pbnni_array(UINT64_C(1) << landscape->bits, sizeof *tally);
    landscape->hidden = pbnni_array(UINT64_C(1) << landscape->bits, sizeof *landscape->hidden);
    pbnn_status status =
        tally && landscape->hidden ? map_states(landscape, net, tally, err) : pbnni_no_memory(err);
    if (status == PBNN_OK)
        status = slice_image(landscape, tally, err);
    free(tally);
    pbnn_net_free(net);
    return status;
}

void pbnni_landscape_free(struct landscape *landscape)
{
    free(landscape->hidden);
    free(landscape->rows);
    free(landscape->inner);
    free(landscape->weights);
}

bool pbnni_workspace_reserve(struct workspace *workspace, const struct landscape *landscape)
{
    uint32_t count = landscape->count;
    if (count <= workspace->capacity)
        return true;
    pbnni_workspace_free(workspace);
    workspace->table = pbnni_array(UINT64_C(1) << landscape->bits, sizeof *workspace->table);
    workspace->states = pbnni_array(count, sizeof *workspace->states);
    workspace->next = pbnni_array(count, sizeof *workspace->next);
    workspace->pending = pbnni_array(count, sizeof *workspace->pending);
    workspace->queue = pbnni_array(count + 1, sizeof *workspace->queue);
    workspace->height = pbnni_array(count, sizeof *workspace->height);
    workspace->weight = pbnni_array(count, sizeof *workspace->weight);
    if (workspace->table && workspace->states && workspace->next && workspace->pending &&
        workspace->queue && workspace->height && workspace->weight)
        workspace->capacity = count;
    return workspace->capacity;
}

void pbnni_workspace_free(struct workspace *workspace)
{
    free(workspace->table);
    free(workspace->states);
    free(workspace->next);
    free(workspace->pending);
    free(workspace->queue);
    free(workspace->height);
    free(workspace->weight);
    *workspace = (struct workspace){0};
}

/*
 * The permutation, followed by negation if the last cell is set, is linear over XOR, so two table
 * look-ups apply both. An entry is twice the state, plus 1 if it was negated.
 */
struct mover {
    size_t low_bits;
    uint32_t low[HALF_TABLE], high[HALF_TABLE];
};

static void span_table(uint32_t *table, const uint32_t *basis, size_t bits)
{
    table[0] = 0;
    for (size_t bit = 0; bit < bits; bit++)
        for (size_t size = (size_t)1 << bit, i = 0; i < size; i++)
            table[size + i] = table[i] ^ basis[bit];
}

static void make_mover(struct mover *mover, const struct landscape *landscape,
                       const struct wiring *wiring)
{
    uint32_t basis[MOST_WIRED_CELLS] = {0};
    for (size_t cell = 0; cell < landscape->cells; cell++)
        basis[wiring->source[cell]] = (UINT32_C(2) << cell) - (cell == landscape->bits);
    mover->low_bits = landscape->bits / 2;
    span_table(mover->low, basis, mover->low_bits);
    span_table(mover->high, basis + mover->low_bits, landscape->bits - mover->low_bits);
}

static uint32_t move(const struct mover *mover, uint32_t hidden)
{
    return mover->low[hidden & ((UINT32_C(1) << mover->low_bits) - 1)] ^
           mover->high[hidden >> mover->low_bits];
}

/* Whether going round a cycle of pairs ends at the negation of where it began. */
static bool is_own_negation(const struct landscape *landscape, const struct mover *mover,
                            const uint32_t *states, const struct forest *forest,
                            const struct cycle *cycle)
{
    uint32_t negations = 0;
    for (uint32_t i = 0, node = cycle->node; i < cycle->length; i++, node = forest->next[node]) {
        uint32_t state = move(mover, states[node]);
        negations += state + landscape->hidden[state / 2];
    }
    return negations % 2;
}

/* Lists the states that the image reaches in `steps` steps, with their weights in the table. */
static uint32_t merge_image(const struct landscape *landscape, const struct wiring *wiring,
                            unsigned steps, struct workspace *workspace)
{
    const struct trace trace = pbnni_trace_of(landscape->family, wiring);
    uint32_t *table = workspace->table, *end = workspace->states;
    for (size_t block = 0; block < landscape->blocks; block++) {
        union block_states reached;
        landscape->kernels->advance(&trace, landscape->rows + block * landscape->cells, steps,
                                    &reached);
        const uint32_t *weights = landscape->weights + block * BLOCK_LANES;
        size_t size = MIN(landscape->count - block * BLOCK_LANES, BLOCK_LANES);
#pragma GCC unroll 4
        for (size_t lane = 0; lane < size; lane++) {
            uint32_t state = reached.words[lane], before = table[state];
            table[state] = before + weights[lane];
            if (before == 0)
                *end++ = state;
        }
    }
    return (uint32_t)(end - workspace->states);
}

/* The successor of a state that was reached is among them too. */
static void link_states(const struct landscape *landscape, const struct mover *mover,
                        uint32_t count, struct workspace *workspace)
{
    const uint32_t *states = workspace->states;
    uint32_t *table = workspace->table;
    for (uint32_t node = 0; node < count; node++) {
        workspace->weight[node] = table[states[node]];
        table[states[node]] = node;
    }
    for (uint32_t node = 0; node < count; node++)
        workspace->next[node] = table[landscape->hidden[move(mover, states[node]) / 2] / 2];
    for (uint32_t node = 0; node < count; node++)
        table[states[node]] = 0;
}

struct main_orbit pbnni_landscape_evaluate(const struct landscape *landscape,
                                           const struct wiring *wiring, bool transient,
                                           struct workspace *workspace)
{
    struct mover mover;
    make_mover(&mover, landscape, wiring);
    uint32_t count =
        merge_image(landscape, wiring, transient ? 0 : landscape->merging_steps, workspace);
    link_states(landscape, &mover, count, workspace);
    if (transient)
        memset(workspace->height, 0, count * sizeof *workspace->height);
    struct forest forest = {.count = count,
                            .next = workspace->next,
                            .weight = workspace->weight,
                            .height = transient ? workspace->height : NULL,
                            .pending = workspace->pending,
                            .queue = workspace->queue};
    pbnni_peel(&forest, UINT64_MAX);
    struct main_orbit best = {0};
    for (struct cycle cycle; pbnni_next_cycle(&forest, &cycle);) {
        uint64_t copies =
            1 + (landscape->family->odd &&
                 is_own_negation(landscape, &mover, workspace->states, &forest, &cycle));
        if (copies * cycle.weight <= best.basin)
            continue;
        best = (struct main_orbit){copies * cycle.weight, copies * cycle.length, 0};
        /* A state is one step further out than its hidden state, unless all are periodic. */
        if (transient && best.basin > best.period)
            best.transient = cycle.height + 1;
    }
    return best;
}

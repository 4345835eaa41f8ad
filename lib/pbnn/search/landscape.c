#include "pbnn/search/landscape.h"

#include "base/fail.h"
#include "base/memory.h"
#include "pbnn/orbits/peel.h"

#include <string.h>

enum { BATCH = 2048, HALF_TABLE = 1 << (MOST_LANDSCAPE_BITS + 1) / 2 };

/* Leaves twice each state's hidden state in `image`, and counts their preimages in `tally`. */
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
            landscape->image[first + i] = 2 * hidden + (uint32_t)negated;
            landscape->count += tally[hidden]++ == 0;
        }
    }
    return PBNN_OK;
}

static pbnn_status number_nodes(struct landscape *landscape, uint32_t *tally, pbnn_error *err)
{
    landscape->states = pbnni_array(landscape->count + 1, sizeof *landscape->states);
    landscape->weights = pbnni_array(landscape->count + 1, sizeof *landscape->weights);
    if (!landscape->states || !landscape->weights)
        return pbnni_no_memory(err);
    uint32_t total = UINT32_C(1) << landscape->bits;
    for (uint32_t hidden = 0, node = 0; hidden < total; hidden++) {
        uint32_t weight = tally[hidden];
        landscape->states[node] = hidden;
        landscape->weights[node] = weight;
        tally[hidden] = node;
        node += weight != 0;
    }
    for (uint32_t *image = landscape->image; image < landscape->image + total; image++)
        *image = 2 * tally[*image / 2] + *image % 2;
    return PBNN_OK;
}

pbnn_status pbnni_landscape_init(struct landscape *landscape, const struct family *family,
                                 size_t cells, unsigned rule, pbnn_error *err)
{
    *landscape =
        (struct landscape){.cells = cells, .bits = cells - family->odd, .odd = family->odd};
    struct wiring identity = {.cells = (uint8_t)cells, .rule = (uint8_t)rule};
    pbnni_wiring_unrank(&identity, cells, 0);
    pbnn_net *net;
    TRY(pbnni_family_net(family, &identity, &net, err));
    uint32_t *tally = pbnni_array(UINT64_C(1) << landscape->bits, sizeof *tally);
    landscape->image = pbnni_array(UINT64_C(1) << landscape->bits, sizeof *landscape->image);
    pbnn_status status =
        tally && landscape->image ? map_states(landscape, net, tally, err) : pbnni_no_memory(err);
    if (status == PBNN_OK)
        status = number_nodes(landscape, tally, err);
    free(tally);
    pbnn_net_free(net);
    return status;
}

void pbnni_landscape_free(struct landscape *landscape)
{
    free(landscape->states);
    free(landscape->weights);
    free(landscape->image);
}

bool pbnni_workspace_reserve(struct workspace *workspace, uint32_t count)
{
    if (count <= workspace->capacity)
        return true;
    pbnni_workspace_free(workspace);
    workspace->next = pbnni_array(count, sizeof *workspace->next);
    workspace->pending = pbnni_array(count, sizeof *workspace->pending);
    workspace->queue = pbnni_array(count + 1, sizeof *workspace->queue);
    workspace->height = pbnni_array(count, sizeof *workspace->height);
    workspace->weight = pbnni_array(count, sizeof *workspace->weight);
    if (workspace->next && workspace->pending && workspace->queue && workspace->height &&
        workspace->weight)
        workspace->capacity = count;
    return workspace->capacity;
}

void pbnni_workspace_free(struct workspace *workspace)
{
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
                            const struct cycle *cycle)
{
    uint32_t negations = 0;
    for (uint32_t i = 0, node = cycle->node; i < cycle->length; i++) {
        uint32_t state = move(mover, landscape->states[node]), image = landscape->image[state / 2];
        negations += state + image;
        node = image / 2;
    }
    return negations % 2;
}

struct main_orbit pbnni_landscape_evaluate(const struct landscape *landscape,
                                           const struct wiring *wiring, bool transient,
                                           struct workspace *workspace)
{
    struct mover mover;
    make_mover(&mover, landscape, wiring);
    const uint32_t count = landscape->count, *states = landscape->states, *image = landscape->image;
    for (uint32_t node = 0, *next = workspace->next; node < count; node++)
        next[node] = image[move(&mover, states[node]) / 2] / 2;
    memcpy(workspace->weight, landscape->weights, count * sizeof *workspace->weight);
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
        uint64_t copies = landscape->odd && is_own_negation(landscape, &mover, &cycle) ? 2 : 1;
        if (copies * cycle.weight <= best.basin)
            continue;
        best = (struct main_orbit){copies * cycle.weight, copies * cycle.length, 0};
        /* A state is one step further out than its hidden state, unless all are periodic. */
        if (transient && best.basin > best.period)
            best.transient = cycle.height + 1;
    }
    return best;
}

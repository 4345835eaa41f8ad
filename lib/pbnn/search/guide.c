#include "pbnn/search/guide.h"

#include <string.h>

enum {
    NEAR = 5,       /* sources further apart have no weight */
    DOUBLING = 8,   /* a score this much higher makes a wiring twice as likely */
    MOST_TRIES = 13 /* then any swap is taken, so that the walk cannot be trapped */
};

/*
 * By gap and by distance between sources. They are a logistic regression at 17 cells, of the
 * longest GBPOs of a random search against random wirings, times 9. A larger factor finds no more,
 * and meets the same wirings again. They steer; they prove nothing. CN2 and CN5 are symmetric, and
 * the other CNs lopsided.
 */
static const int8_t lopsided_weights[GUIDE_GAPS][NEAR] = {
    {-16, -12, -10, -4, 0}, {0, -16, -5, 0, -1}, {0, -8, -34, -1, 1},
    {0, 3, 6, -2, 0},       {0, 3, 16, 0, -2},   {0, 1, 1, 1, 0},
};
static const int8_t symmetric_weights[GUIDE_GAPS][NEAR] = {
    {-4, -29, -19, -7, -6}, {0, -83, 7, -9, -18}, {0, 6, -21, -2, -5},
    {0, -76, 19, 5, -5},    {0, -3, -9, -2, -9},  {0, -4, -6, -5, -2},
};

/* Periods grow by about a third with each cell. At 17 cells, "long" is above 132. */
bool pbnni_guide_period_is_long(size_t cells, uint64_t period)
{
    uint64_t scale = 1 << 8, usual = scale;
    for (size_t i = 0; i < cells; i++)
        usual += usual / 3;
    return period > usual / scale;
}

void pbnni_guide_init(struct guide *guide, const struct wiring *wiring)
{
    int32_t cn = pbnn_rule_cn(wiring->rule);
    const int8_t(*weights)[NEAR] = cn == 2 || cn == 5 ? symmetric_weights : lopsided_weights;
    size_t cells = wiring->cells;
    memset(guide, 0, sizeof *guide);
    for (size_t gap = 0; gap < GUIDE_GAPS && 2 * gap < cells; gap++)
        for (size_t apart = 0; apart < NEAR && 2 * apart <= cells; apart++) {
            int8_t *row = guide->weights[gap];
            row[apart] = row[cells - apart] = row[cells + apart] = weights[gap][apart];
            if (apart)
                row[2 * cells - apart] = weights[gap][apart];
        }
}

/* What a cell's pairs would gain by its taking `to` in place of `from`. `ring` repeats each end. */
static int gain(const struct guide *guide, const uint8_t *ring, int cells, int cell, int from,
                int to)
{
    int total = guide->weights[0][to - cell + cells] - guide->weights[0][from - cell + cells];
    for (int gap = 1; gap < GUIDE_GAPS; gap++) {
        const int8_t *before = guide->weights[gap] + cells - ring[cell - gap];
        const int8_t *after = guide->weights[gap] + cells - ring[cell + gap];
        total += before[to] - before[from] + after[to] - after[from];
    }
    return total;
}

/* Sets a cell in all three copies of the ring. */
static void set_source(uint8_t *ring, int cells, int cell, int source)
{
    ring[cell - cells] = ring[cell] = ring[cell + cells] = (uint8_t)source;
}

/* A loss of L is borne with a chance of about 2^(-L / DOUBLING). */
static int tolerance(uint64_t random)
{
    return DOUBLING * __builtin_clzll(random | 1) + (int)(random % DOUBLING);
}

void pbnni_guide_step(struct guide *guide, struct wiring *wiring, struct rng *rng)
{
    int cells = wiring->cells;
    uint8_t copies[4 * MOST_WIRED_CELLS] = {0}, *ring = copies + MOST_WIRED_CELLS;
    for (int copy = -1; copy <= 1; copy++)
        memcpy(ring + copy * cells, wiring->source, MOST_WIRED_CELLS);
    struct rng local = *rng;
    for (int tries = 1;; tries++) {
        int a = (int)pbnni_rng_below(&local, (uint32_t)cells);
        int b = (int)pbnni_rng_below(&local, (uint32_t)cells - 1);
        b += b >= a;
        uint64_t swap = UINT64_C(1) << a | UINT64_C(1) << b;
        if (swap == guide->last_swap)
            continue;
        int source_a = ring[a], source_b = ring[b];
        int change = gain(guide, ring, cells, a, source_a, source_b);
        set_source(ring, cells, a, source_b);
        change += gain(guide, ring, cells, b, source_b, source_a);
        if (tries >= MOST_TRIES || change + tolerance(pbnni_rng_next(&local)) >= 0) {
            wiring->source[a] = (uint8_t)source_b;
            wiring->source[b] = (uint8_t)source_a;
            guide->last_swap = swap;
            break;
        }
        set_source(ring, cells, a, source_a);
    }
    *rng = local;
}

#include "pbnn/orbits/walk.h"

#include "base/memory.h"

/* A mark's flags, then the weight and the height that later paths have left at its state. */
enum {
    VISITED = 1, /* cleared again when the path is carried */
    FIRST = 2,
    LAST = 4,
    SPILT = 8,
    WEIGHT_SHIFT = 4,
    MOST_WEIGHT = 0xFF,
    HEIGHT_SHIFT = 12,
    MOST_HEIGHT = 0xF,
    FLAGS = (1 << WEIGHT_SHIFT) - 1,
};

enum {
    EFFORT = 1 << 15,
    MOST_TABULATED_CELLS = 32,
    CACHED_STATES = 1 << 19,
    LOOK_AHEAD = 32,
    LONG_PATH = 4,
};

uint64_t pbnni_walk_bytes(const struct stepper *stepper)
{
    if (stepper->ring)
        return sizeof(uint16_t) * (UINT64_C(1) << stepper->cells);
    if (stepper->cells > MOST_TABULATED_CELLS)
        return UINT64_MAX;
    return (sizeof(uint16_t) + sizeof(uint32_t)) * (UINT64_C(1) << stepper->cells);
}

pbnn_status pbnni_walk_init(struct walk *walk, const struct stepper *stepper, uint64_t spare_bytes,
                            pbnn_error *err)
{
    uint64_t count = UINT64_C(1) << stepper->cells;
    *walk = (struct walk){
        .stepper = stepper,
        .count = count,
        .marks = pbnni_array(count, sizeof(uint16_t)),
        .most_spilt = spare_bytes / TABLE_BYTES_PER_STATE,
        .phase = stepper->ring ? WALK_CUT : WALK_TABULATE,
        .start = count,
    };
    if (!stepper->ring) {
        walk->successors = pbnni_array(count, sizeof(uint32_t));
        if (!walk->successors || !pbnni_block_init(&walk->block, stepper))
            return pbnni_no_memory(err);
    }
    return walk->marks ? PBNN_OK : pbnni_no_memory(err);
}

void pbnni_walk_free(struct walk *walk)
{
    free(walk->marks);
    free(walk->successors);
    pbnni_block_free(&walk->block);
    pbnni_table_free(&walk->spill);
    *walk = (struct walk){0};
}

static void tabulate(struct walk *walk)
{
    uint64_t states[BLOCK_STATES];
    size_t count = (size_t)MIN(walk->count, BLOCK_STATES);
    for (size_t i = 0; i < BLOCK_STATES; i++)
        states[i] = walk->state + i;
    pbnni_stepper_map(walk->stepper, &walk->block, count, states, 1, states);
    for (size_t i = 0; i < count; i++)
        walk->successors[walk->state++] = (uint32_t)states[i];
    if (walk->state == walk->count)
        walk->phase = WALK_CUT;
}

static inline uint64_t successor(const struct walk *walk, uint64_t state)
{
    return walk->successors ? walk->successors[state] : pbnni_ring_step(walk->stepper->ring, state);
}

/* A mark is a cache miss, but a ring's update does not wait for it, so several can be under way. */
static inline void scout_path(const struct walk *walk, struct scout *scout, uint64_t state)
{
    if (walk->successors || walk->count <= CACHED_STATES || ++scout->length < LONG_PATH)
        return;
    bool setting_out = scout->length == LONG_PATH;
    if (setting_out)
        scout->state = state;
    for (int steps = setting_out ? LOOK_AHEAD : 1; steps > 0; steps--) {
        scout->state = pbnni_ring_step(walk->stepper->ring, scout->state);
        __builtin_prefetch(&walk->marks[scout->state], 1);
    }
}

/* The same for short paths, given a state that may soon start one. */
static inline void scout_start(const struct walk *walk, uint64_t state, unsigned mask,
                               unsigned mark)
{
    if (state < walk->count && walk->count > CACHED_STATES && (walk->marks[state] & mask) == mark)
        __builtin_prefetch(&walk->marks[successor(walk, state)], 1);
}

/* Goes downwards, so that orbits are finished upwards, and ties in rank are settled at once. */
static void cut(struct walk *walk)
{
    uint16_t *marks = walk->marks;
    uint64_t start = walk->start, state = walk->state, visited = 0;
    struct scout scout = walk->scout;
    bool on_path = walk->on_path;
    for (unsigned effort = EFFORT; effort > 0 && (on_path || start > 0); effort--) {
        if (!on_path) {
            scout_start(walk, start - LOOK_AHEAD, VISITED, 0);
            if (marks[--start])
                continue;
            state = start;
            scout.length = 0;
            marks[state] = FIRST | VISITED;
        }
        scout_path(walk, &scout, state);
        uint64_t next = successor(walk, state);
        visited++;
        on_path = !marks[next];
        if (on_path)
            marks[state = next] = VISITED;
        else
            marks[state] |= LAST;
    }
    walk->start = start;
    walk->state = state;
    walk->scout = scout;
    walk->on_path = on_path;
    walk->visited += visited;
    if (!on_path && start == 0)
        walk->phase = WALK_CARRY;
}

static inline void gather(const struct walk *walk, struct load *load, uint64_t state, unsigned mark)
{
    uint64_t weight = mark >> WEIGHT_SHIFT & MOST_WEIGHT, height = mark >> HEIGHT_SHIFT;
    if (mark & SPILT) {
        weight += pbnni_table_find(&walk->spill, 2 * state)->value;
        height = MAX(height, pbnni_table_find(&walk->spill, 2 * state + 1)->value);
    }
    load->weight += weight + 1;
    load->length++;
    load->least = MIN(load->least, state);
    load->side_height = MAX(load->side_height, height);
    load->height = MAX(load->height, height) + 1;
}

static pbnn_status spill(struct walk *walk, uint64_t state, uint64_t weight, uint64_t height,
                         pbnn_error *err)
{
    if (walk->spill.count > walk->most_spilt)
        return pbnni_fail(err, PBNN_ELIMIT, "the basins do not fit in the memory limit");
    TRY(pbnni_table_reserve(&walk->spill, 2, err));
    *pbnni_table_claim(&walk->spill, 2 * state) += weight;
    uint64_t *highest = pbnni_table_claim(&walk->spill, 2 * state + 1);
    *highest = MAX(*highest, height);
    walk->marks[state] = (walk->marks[state] & FLAGS) | SPILT;
    return PBNN_OK;
}

static inline pbnn_status leave(struct walk *walk, uint64_t state, const struct load *load,
                                pbnn_error *err)
{
    unsigned mark = walk->marks[state];
    uint64_t weight = load->weight + (mark >> WEIGHT_SHIFT & MOST_WEIGHT);
    uint64_t height = MAX(load->height, mark >> HEIGHT_SHIFT);
    if (weight > MOST_WEIGHT || height > MOST_HEIGHT)
        return spill(walk, state, weight, height, err);
    walk->marks[state] =
        (uint16_t)((mark & FLAGS) | weight << WEIGHT_SHIFT | height << HEIGHT_SHIFT);
    return PBNN_OK;
}

static const struct load no_load = {.least = UINT64_MAX};

/* `start` is one past the first state of the current path. */
static pbnn_status carry(struct walk *walk, struct ranking *ranking, pbnn_error *err)
{
    uint16_t *marks = walk->marks;
    uint64_t start = walk->start, state = walk->state, visited = 0;
    struct load load = walk->load;
    struct scout scout = walk->scout;
    bool on_path = walk->on_path;
    for (unsigned effort = EFFORT; effort > 0 && (on_path || start < walk->count); effort--) {
        if (!on_path) {
            scout_start(walk, start + LOOK_AHEAD, FIRST, FIRST);
            if (!(marks[start++] & FIRST))
                continue;
            scout.length = 0;
            state = start - 1;
            load = no_load;
        }
        scout_path(walk, &scout, state);
        unsigned mark = marks[state];
        marks[state] = (uint16_t)(mark & ~(unsigned)VISITED);
        gather(walk, &load, state, mark);
        state = successor(walk, state);
        visited++;
        on_path = !(mark & LAST);
        if (on_path)
            continue;
        if (marks[state] & VISITED) {
            TRY(leave(walk, state, &load, err));
        } else if (state == start - 1) {
            struct orbit orbit = {load.least, load.length, load.weight, load.side_height};
            TRY(pbnni_ranking_add(ranking, &orbit, err));
        } else {
            walk->orbit = (struct orbit){.state = state, .basin = load.weight};
            walk->phase = WALK_APPROACH;
            state = start - 1;
            load = no_load;
            scout.length = 0;
            break;
        }
    }
    walk->start = start;
    walk->state = state;
    walk->load = load;
    walk->scout = scout;
    walk->on_path = on_path;
    walk->visited += visited;
    if (!on_path && start == walk->count && walk->phase == WALK_CARRY)
        walk->phase = WALK_DONE;
    return PBNN_OK;
}

/* Goes over a path that ran into itself: up to `orbit.state`, where it did, and then round. */
static pbnn_status measure(struct walk *walk, struct ranking *ranking, pbnn_error *err)
{
    struct orbit *orbit = &walk->orbit;
    struct load *load = &walk->load;
    unsigned effort = EFFORT;
    do {
        scout_path(walk, &walk->scout, walk->state);
        gather(walk, load, walk->state, walk->marks[walk->state]);
        walk->state = successor(walk, walk->state);
    } while (walk->state != orbit->state && --effort > 0);
    if (walk->state != orbit->state)
        return PBNN_OK;
    if (walk->phase == WALK_APPROACH) {
        orbit->transient = load->height;
        *load = no_load;
        walk->phase = WALK_LOOP;
        return PBNN_OK;
    }
    orbit->state = load->least;
    orbit->period = load->length;
    orbit->transient = MAX(orbit->transient, load->side_height);
    walk->phase = WALK_CARRY;
    return pbnni_ranking_add(ranking, orbit, err);
}

pbnn_status pbnni_walk_advance(struct walk *walk, struct ranking *ranking, pbnn_error *err)
{
    switch (walk->phase) {
    case WALK_TABULATE:
        tabulate(walk);
        return PBNN_OK;
    case WALK_CUT:
        cut(walk);
        return PBNN_OK;
    case WALK_CARRY:
        return carry(walk, ranking, err);
    default:
        return measure(walk, ranking, err);
    }
}

double pbnni_walk_progress(const struct walk *walk)
{
    return (double)walk->visited / (2 * (double)walk->count);
}

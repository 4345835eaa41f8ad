#include "pbnn/orbits/hop.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

/*
 * A round is 2^spacing updates. Above its cells, a lane's word counts the updates before its last:
 * first those within the round, and then AGE_BITS of whole rounds.
 */
enum {
    AGE_BITS = 5,
    CELLS_PER_SPACING = 5,
    LEAST_SPACING = 2,
    MOST_SPACING = 8,
    MOST_BEACON_BITS = 31,
    CHUNK_STATES = 1 << 13,
    LOOK_AHEAD = 48,
    PROBES = 128,
    MOST_STRAYS = 4,
};

struct hopper {
    _Alignas(CACHE_LINE) uint64_t lanes[BLOCK_STATES];
    uint64_t busy[PLANE_WORDS], flying[PLANE_WORDS];
    /* While linking, the beacon that each lane set out from. Later, working space. */
    uint64_t notes[BLOCK_STATES + LOOK_AHEAD];
    struct block block;
    uint64_t cursor, end; /* the states that it has yet to start */
    uint64_t *basins, transient;
    bool finished;
    pbnn_status status;
    char gap[THREAD_GAP];
};

static uint32_t longest_hop(unsigned spacing)
{
    return UINT32_C(1) << (spacing + AGE_BITS);
}

static uint64_t bytes_for(const struct stepper *stepper, size_t workers, unsigned spacing)
{
    uint64_t count = UINT64_C(1) << (stepper->cells - spacing);
    return count * BEACON_BYTES +
           count / BEACONS_PER_ORBIT * (TALLY_BYTES_PER_ORBIT + workers * sizeof(uint64_t));
}

/* Spares a network of short orbits the time and the memory of linking its beacons. */
static bool strays_are_rare(const struct stepper *stepper, unsigned spacing)
{
    struct rng rng = {0};
    unsigned strays = 0;
    for (unsigned probe = 0; probe < PROBES && strays <= MOST_STRAYS; probe++) {
        uint64_t state = pbnni_rng_next(&rng) & pbnni_low_mask(stepper->cells);
        uint32_t left = longest_hop(spacing);
        for (; left > 0 && state >> (stepper->cells - spacing); left--)
            state = pbnni_ring_step(stepper->ring, state);
        strays += left == 0;
    }
    return strays <= MOST_STRAYS;
}

/* Sparser beacons cost updates, and denser ones cost cache misses. */
unsigned pbnni_hop_spacing(const struct stepper *stepper, size_t workers, uint64_t bytes)
{
    if (!stepper->ring)
        return 0;
    unsigned best = (unsigned)MAX(stepper->cells / CELLS_PER_SPACING, LEAST_SPACING);
    for (unsigned spacing = best; spacing <= MOST_SPACING && spacing < stepper->cells; spacing++)
        if (stepper->cells - spacing <= MOST_BEACON_BITS &&
            bytes_for(stepper, workers, spacing) <= bytes)
            return strays_are_rare(stepper, spacing) ? spacing : 0;
    return 0;
}

static void start_pass(struct hop *hop, enum hop_phase phase, uint64_t end)
{
    hop->phase = phase;
    hop->end_state = end;
    atomic_store(&hop->next_state, 0);
    for (size_t i = 0; i < hop->workers; i++)
        hop->hoppers[i].finished = false;
}

pbnn_status pbnni_hop_init(struct hop *hop, const struct stepper *stepper, unsigned spacing,
                           pbnn_job *job, size_t workers, pbnn_error *err)
{
    *hop = (struct hop){
        .stepper = stepper,
        .spacing = spacing,
        .job = job,
        .workers = workers,
        .hoppers = pbnni_aligned(workers, sizeof(struct hopper)),
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    bool made = hop->hoppers &&
                pbnni_beacons_init(&hop->beacons, stepper->ring, spacing, longest_hop(spacing));
    for (size_t i = 0; made && i < workers; i++)
        made = pbnni_block_init(&hop->hoppers[i].block, stepper);
    if (!made)
        return pbnni_no_memory(err);
    start_pass(hop, HOP_LINK, hop->beacons.count);
    return PBNN_OK;
}

void pbnni_hop_free(struct hop *hop)
{
    for (size_t i = 0; hop->hoppers && i < hop->workers; i++) {
        pbnni_block_free(&hop->hoppers[i].block);
        free(hop->hoppers[i].basins);
    }
    free(hop->hoppers);
    pbnni_beacons_free(&hop->beacons);
    *hop = (struct hop){0};
}

static inline size_t first_lane(uint64_t mask, size_t word)
{
    return (size_t)__builtin_ctzll(mask) * PLANE_WORDS + word;
}

static bool take_chunk(struct hop *hop, struct hopper *hopper)
{
    uint64_t first = atomic_fetch_add(&hop->next_state, CHUNK_STATES);
    hopper->cursor = MIN(first, hop->end_state);
    hopper->end = MIN(first + CHUNK_STATES, hop->end_state);
    return hopper->cursor < hopper->end;
}

/* Starts new states in the idle lanes. False if there are none, and every lane is idle. */
static bool refill(struct hop *hop, struct hopper *hopper)
{
    uint64_t any = 0;
    bool linking = hop->phase == HOP_LINK;
    for (size_t word = 0; word < PLANE_WORDS; word++) {
        uint64_t idle = ~hopper->busy[word];
        while (idle && (hopper->cursor < hopper->end || take_chunk(hop, hopper))) {
            uint64_t state = hopper->cursor;
            for (uint64_t end = hopper->end; idle && state < end; idle &= idle - 1) {
                size_t lane = first_lane(idle, word);
                if (linking)
                    hopper->notes[lane] = state;
                hopper->lanes[lane] = state++;
            }
            hopper->cursor = state;
        }
        any |= hopper->busy[word] = ~idle;
    }
    return any != 0;
}

/* Leaves in `flying` the lanes that met no beacon, and in `strays` those of them that give up. */
static void fly(const struct hop *hop, struct hopper *hopper, uint64_t strays[PLANE_WORDS])
{
    const struct stepper *stepper = hop->stepper;
    struct block *block = &hopper->block;
    size_t cells = stepper->cells;
    stepper->kernels->transpose(hopper->lanes);
    memcpy(block->planes, hopper->lanes, cells * sizeof hopper->busy);
    memcpy(hopper->flying, hopper->busy, sizeof hopper->busy);
    for (unsigned stamp = 0; stamp >> hop->spacing == 0; stamp++) {
        pbnni_block_step(stepper, block, 1);
        stepper->kernels->catch_low(hopper->lanes, block->planes, cells, cells - hop->spacing,
                                    stamp, hopper->flying);
    }
    stepper->kernels->select(hopper->lanes, block->planes, cells, hopper->flying);
    memcpy(strays, hopper->flying, sizeof hopper->flying);
    uint64_t *age = hopper->lanes + (cells + hop->spacing) * PLANE_WORDS;
    for (size_t i = 0; i < AGE_BITS * PLANE_WORDS; i++) {
        age[i] ^= strays[i % PLANE_WORDS];
        strays[i % PLANE_WORDS] &= ~age[i];
    }
    stepper->kernels->transpose(hopper->lanes);
}

static inline uint32_t updates_of(const struct hop *hop, uint64_t lane)
{
    return (uint32_t)(lane >> hop->stepper->cells) + 1;
}

static void link_beacons(const struct hop *hop, const struct hopper *hopper)
{
    const struct beacons *beacons = &hop->beacons;
    for (size_t word = 0; word < PLANE_WORDS; word++)
        for (uint64_t due = hopper->busy[word] & ~hopper->flying[word]; due; due &= due - 1) {
            size_t lane = first_lane(due, word);
            uint64_t origin = hopper->notes[lane], end = hopper->lanes[lane];
            beacons->next[origin] = (uint32_t)end & (beacons->count - 1);
            beacons->distances[origin] = updates_of(hop, end);
        }
}

static void count_states(const struct hop *hop, struct hopper *hopper)
{
    const uint32_t *labels = hop->beacons.labels, mask = hop->beacons.count - 1;
    uint64_t *basins = hopper->basins, *ends = hopper->notes;
    size_t count = 0;
    for (size_t word = 0; word < PLANE_WORDS; word++)
        for (uint64_t due = hopper->busy[word] & ~hopper->flying[word]; due; due &= due - 1)
            ends[count++] = hopper->lanes[first_lane(due, word)];
    for (size_t i = 0; i < count; i++) {
        __builtin_prefetch(&labels[ends[i + LOOK_AHEAD] & mask]);
        uint32_t label = labels[ends[i] & mask];
        basins[label >> LABEL_SHIFT]++;
        if (label & LABEL_DEEP)
            hopper->transient = MAX(hopper->transient, (uint64_t)updates_of(hop, ends[i]) +
                                                           hop->beacons.distances[ends[i] & mask]);
    }
}

static pbnn_status take_stray(struct hop *hop, const struct hopper *hopper, size_t lane)
{
    if (hop->phase == HOP_LINK) {
        hop->beacons.next[hopper->notes[lane]] = (uint32_t)hopper->notes[lane];
        return PBNN_OK;
    }
    pthread_mutex_lock(&hop->lock);
    pbnn_status status = pbnni_beacons_add_stray(&hop->beacons, hopper->lanes[lane]);
    pthread_mutex_unlock(&hop->lock);
    return status;
}

static pbnn_status run_round(struct hop *hop, struct hopper *hopper)
{
    uint64_t strays[PLANE_WORDS];
    hopper->finished = !refill(hop, hopper);
    if (hopper->finished)
        return PBNN_OK;
    fly(hop, hopper, strays);
    if (hop->phase == HOP_LINK)
        link_beacons(hop, hopper);
    else
        count_states(hop, hopper);
    for (size_t word = 0; word < PLANE_WORDS; word++) {
        hopper->busy[word] = hopper->flying[word] & ~strays[word];
        for (uint64_t due = strays[word]; due; due &= due - 1)
            TRY(take_stray(hop, hopper, first_lane(due, word)));
    }
    return PBNN_OK;
}

static void work(void *context, size_t index, uint32_t worker)
{
    (void)worker;
    struct hop *hop = context;
    struct hopper *hopper = &hop->hoppers[index];
    do
        hopper->status = run_round(hop, hopper);
    while (hopper->status == PBNN_OK && !hopper->finished && !pbnn_job_should_yield(hop->job));
}

static pbnn_status resolve(struct hop *hop)
{
    TRY(pbnni_beacons_advance(&hop->beacons));
    if (hop->beacons.phase != BEACONS_RESOLVED)
        return PBNN_OK;
    for (size_t i = 0; i < hop->workers; i++) {
        hop->hoppers[i].basins = pbnni_aligned(hop->beacons.tally.count, sizeof(uint64_t));
        if (!hop->hoppers[i].basins)
            return PBNN_ENOMEM;
    }
    hop->labelled_orbits = hop->beacons.tally.count;
    start_pass(hop, HOP_COUNT, UINT64_C(1) << hop->stepper->cells);
    return PBNN_OK;
}

void pbnni_hop_collect(struct hop *hop)
{
    for (const struct hopper *one = hop->hoppers; one < hop->hoppers + hop->workers; one++) {
        for (size_t i = 0; i < hop->labelled_orbits; i++)
            hop->beacons.tally.orbits[i].basin += one->basins[i];
        hop->beacons.transient = MAX(hop->beacons.transient, one->transient);
    }
    hop->labelled_orbits = 0;
}

pbnn_status pbnni_hop_advance(struct hop *hop)
{
    if (hop->phase == HOP_RESOLVE)
        return resolve(hop);
    pbnn_job_parallel(hop->job, hop->workers, work, hop);
    bool finished = true;
    for (size_t i = 0; i < hop->workers; i++) {
        TRY(hop->hoppers[i].status);
        finished &= hop->hoppers[i].finished;
    }
    if (!finished)
        return PBNN_OK;
    hop->phase = hop->phase == HOP_LINK ? HOP_RESOLVE : HOP_DONE;
    if (hop->phase != HOP_DONE)
        return PBNN_OK;
    pbnni_hop_collect(hop);
    return pbnni_beacons_confirm(&hop->beacons);
}

double pbnni_hop_progress(const struct hop *hop)
{
    uint64_t started = MIN(atomic_load(&hop->next_state), hop->end_state);
    uint64_t linked = hop->beacons.count, all = UINT64_C(1) << hop->stepper->cells;
    return (double)(started + (hop->phase >= HOP_COUNT ? linked : 0)) / (double)(all + linked);
}

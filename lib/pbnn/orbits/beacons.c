#include "pbnn/orbits/beacons.h"

#include "base/fail.h"
#include "base/memory.h"
#include "pbnn/dynamics/affine.h"
#include "pbnn/dynamics/tracer.h"

enum {
    EFFORT = 1 << 15,
    UNLABELLED = 1, /* what the peel leaves on a cycle: one predecessor */
    SPARE_ORBITS = 64,
    SPARE_UPDATES = 1 << 16,
    STATES_PER_UPDATE = 8,
    UPDATES_PER_TRACE = 16, /* what setting one up costs */
};

bool pbnni_beacons_init(struct beacons *beacons, const pbnn_net *net, unsigned spacing,
                        uint32_t longest_hop)
{
    uint32_t count = UINT32_C(1) << (net->cells - spacing);
    *beacons = (struct beacons){
        .net = net,
        .count = count,
        .longest_hop = longest_hop,
        .next = pbnni_array(count, sizeof(uint32_t)),
        .distances = pbnni_array(count, sizeof(uint32_t)),
        .labels = pbnni_array(count, sizeof(uint32_t)),
        .tally = EMPTY_TALLY,
        .most_orbits = count / BEACONS_PER_ORBIT + SPARE_ORBITS,
        .updates_left = (UINT64_C(1) << net->cells) / STATES_PER_UPDATE + SPARE_UPDATES,
    };
    beacons->affine = pbnni_affine_transient(net, &beacons->transient);
    beacons->forest = (struct forest){.count = count,
                                      .next = beacons->next,
                                      .pending = beacons->labels,
                                      .queue = pbnni_array((uint64_t)count + 1, sizeof(uint32_t))};
    return beacons->next && beacons->distances && beacons->labels && beacons->forest.queue;
}

void pbnni_beacons_free(struct beacons *beacons)
{
    free(beacons->next);
    free(beacons->distances);
    free(beacons->labels);
    free(beacons->forest.queue);
    pbnni_tally_free(&beacons->tally);
    *beacons = (struct beacons){0};
}

static pbnn_status spend(struct beacons *beacons, uint64_t updates)
{
    if (updates > beacons->updates_left)
        return PBNN_ELIMIT;
    beacons->updates_left -= updates;
    return PBNN_OK;
}

static pbnn_status add_orbit(struct beacons *beacons, const struct orbit *orbit)
{
    if (beacons->tally.count == beacons->most_orbits)
        return PBNN_ELIMIT;
    beacons->transient = MAX(beacons->transient, orbit->transient);
    return pbnni_tally_add(&beacons->tally, orbit, NULL);
}

static pbnn_status trace(struct beacons *beacons, uint64_t stray, struct orbit *orbit)
{
    struct tracer tracer;
    TRY(pbnni_tracer_init(&tracer, beacons->net, &stray, beacons->longest_hop, NULL));
    pbnn_status status = PBNN_OK;
    while (status == PBNN_OK && tracer.phase != TRACED)
        status = pbnni_tracer_advance(&tracer, NULL);
    *orbit = (struct orbit){*tracer.least, tracer.period, 0, tracer.transient};
    pbnni_tracer_free(&tracer);
    return status == PBNN_OK ? spend(beacons, tracer.updates + UPDATES_PER_TRACE) : status;
}

pbnn_status pbnni_beacons_add_stray(struct beacons *beacons, uint64_t state)
{
    struct orbit orbit;
    TRY(trace(beacons, state, &orbit));
    orbit.basin = 1;
    orbit.transient += orbit.transient ? beacons->longest_hop : 0;
    return add_orbit(beacons, &orbit);
}

/* Its trace closes within the longest hop, so its orbit has no beacon. */
static pbnn_status label_stray(struct beacons *beacons, uint32_t node)
{
    struct orbit orbit;
    TRY(trace(beacons, node, &orbit));
    TRY(add_orbit(beacons, &orbit));
    uint64_t position = pbnni_table_find(&beacons->tally.index, orbit.state)->value - 1;
    beacons->labels[node] = (uint32_t)position << LABEL_SHIFT;
    beacons->distances[node] = (uint32_t)orbit.transient;
    return PBNN_OK;
}

/* Goes on round the current cycle, and turns its links backwards. */
static pbnn_status go_round(struct beacons *beacons, unsigned *effort)
{
    uint32_t label = (uint32_t)beacons->tally.count << LABEL_SHIFT | LABEL_PERIODIC;
    uint32_t node = beacons->node, previous = beacons->previous, first = beacons->position;
    uint64_t period = beacons->period;
    do {
        uint32_t next = beacons->next[node];
        beacons->next[node] = previous;
        beacons->labels[node] = label;
        period += beacons->distances[node];
        previous = node;
        node = next;
    } while (node != first && --*effort > 0);
    beacons->node = node;
    beacons->previous = previous;
    beacons->period = node == first ? 0 : period;
    if (node != first)
        return PBNN_OK;
    beacons->next[first] = previous;
    return add_orbit(beacons, &(struct orbit){.state = first, .period = period});
}

static pbnn_status label_cycles(struct beacons *beacons)
{
    for (unsigned effort = EFFORT; beacons->position < beacons->count; beacons->position++) {
        uint32_t node = beacons->position;
        if (--effort == 0)
            return PBNN_OK;
        bool under_way = beacons->period > 0;
        if (!under_way && beacons->labels[node] != UNLABELLED)
            continue;
        if (!under_way)
            beacons->node = node;
        TRY(beacons->distances[node] ? go_round(beacons, &effort) : label_stray(beacons, node));
        if (effort == 0)
            return PBNN_OK;
    }
    beacons->position = beacons->forest.tail;
    beacons->phase = BEACONS_TREES;
    return PBNN_OK;
}

/* The path of `node` joins a cycle somewhere between two of the cycle's beacons. */
static pbnn_status find_entry(struct beacons *beacons, uint32_t node, uint64_t *transient)
{
    uint32_t before = beacons->next[beacons->next[node]];
    uint64_t outside = node, inside = before;
    uint32_t left = beacons->distances[node], inside_left = beacons->distances[before];
    TRY(spend(beacons, (uint64_t)left + inside_left));
    for (; inside_left > left; inside_left--)
        inside = pbnni_ring_step(beacons->net, inside);
    for (*transient = 0; left > inside_left || outside != inside; left--, ++*transient) {
        outside = pbnni_ring_step(beacons->net, outside);
        if (left <= inside_left)
            inside = pbnni_ring_step(beacons->net, inside);
    }
    return PBNN_OK;
}

/* Backwards through the peel's queue, each beacon comes after its successor. */
static pbnn_status label_trees(struct beacons *beacons)
{
    for (unsigned effort = EFFORT; effort > 0 && beacons->position > 0; effort--) {
        uint32_t node = beacons->forest.queue[--beacons->position], next = beacons->next[node];
        beacons->labels[node] = beacons->labels[next] & ~(uint32_t)LABEL_PERIODIC;
        if (beacons->affine)
            continue;
        uint64_t transient = (uint64_t)beacons->distances[node] + beacons->distances[next];
        if (beacons->labels[next] & LABEL_PERIODIC)
            TRY(find_entry(beacons, node, &transient));
        if (transient > UINT32_MAX)
            return PBNN_ELIMIT;
        beacons->distances[node] = (uint32_t)transient;
        beacons->transient = MAX(beacons->transient, transient);
    }
    if (beacons->position > 0)
        return PBNN_OK;
    bool has_trees = !beacons->affine && beacons->transient > 0;
    beacons->phase = has_trees ? BEACONS_FLAG : BEACONS_RESOLVED;
    return has_trees ? pbnni_beacons_confirm(beacons) : PBNN_OK;
}

static void flag_deep(struct beacons *beacons)
{
    uint32_t end = beacons->position + MIN(beacons->count - beacons->position, EFFORT);
    uint32_t shallow = (uint32_t)(beacons->transient - beacons->longest_hop);
    for (uint32_t node = beacons->position; node < end; node++)
        if (beacons->distances[node] > shallow && !(beacons->labels[node] & LABEL_PERIODIC))
            beacons->labels[node] |= LABEL_DEEP;
    beacons->position = end;
    if (end == beacons->count)
        beacons->phase = BEACONS_RESOLVED;
}

pbnn_status pbnni_beacons_advance(struct beacons *beacons)
{
    switch (beacons->phase) {
    case BEACONS_PEEL:
        if (pbnni_peel(&beacons->forest, EFFORT))
            beacons->phase = BEACONS_CYCLES;
        return PBNN_OK;
    case BEACONS_CYCLES:
        return label_cycles(beacons);
    case BEACONS_TREES:
        return label_trees(beacons);
    default:
        flag_deep(beacons);
        return PBNN_OK;
    }
}

/* A state whose next beacon is periodic has an unknown transient, of at most the longest hop. */
pbnn_status pbnni_beacons_confirm(const struct beacons *beacons)
{
    uint64_t periodic = 0;
    for (size_t i = 0; i < beacons->tally.count; i++)
        periodic += beacons->tally.orbits[i].period;
    bool proved = beacons->affine || beacons->transient >= beacons->longest_hop ||
                  periodic == UINT64_C(1) << beacons->net->cells;
    return proved ? PBNN_OK : PBNN_ELIMIT;
}

/*
 * Resolves a table of weighted states into orbits: adds the states that they lead to, links each
 * to its successor, and peels. With a fold, a node is the pair x, -x.
 */
#ifndef ORBITS_CORE_H
#define ORBITS_CORE_H

#include "pbnn/orbits/peel.h"
#include "pbnn/orbits/source.h"
#include "pbnn/orbits/tally.h"

enum { CORE_BYTES_PER_STATE = TABLE_BYTES_PER_STATE + 40 };

enum core_phase { CORE_COLLECT, CORE_LINK, CORE_PEEL, CORE_PEELED };

/* Starts with the first four set. The table's values become node numbers, plus one. */
struct core {
    const struct source *source;
    struct block *block;
    struct state_table *table;
    size_t most; /* nodes */
    enum core_phase phase;
    size_t slot, linked, count, capacity;
    uint64_t *states; /* the top bit says that the successor is the negation of its node */
    uint32_t *next;
    struct forest forest;
};

/* Frees the table too. */
void pbnni_core_free(struct core *core);

/* Works for a bounded time towards CORE_PEELED. PBNN_ELIMIT if there are more than `most` nodes. */
pbnn_status pbnni_core_advance(struct core *core);

/*
 * The orbits of a cycle: one, or two that are each other's negation. Returns their number.
 * `depth` is that of the table's states; the transient is 0 if they all lay on the cycle.
 */
size_t pbnni_core_orbits(const struct core *core, const struct cycle *cycle, uint64_t depth,
                         struct orbit orbits[2]);

uint64_t pbnni_core_state(const struct core *core, uint32_t node);

#endif

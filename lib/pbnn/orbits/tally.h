/* Orbits, summed over the parts of a sweep. */
#ifndef ORBITS_TALLY_H
#define ORBITS_TALLY_H

#include "pbnn/orbits/state_table.h"

struct orbit {
    uint64_t state; /* its least, which identifies it */
    uint64_t period, basin, transient;
};

enum { TALLY_SALT = 1, TALLY_BYTES_PER_ORBIT = TABLE_BYTES_PER_STATE + 2 * sizeof(struct orbit) };

struct tally {
    struct state_table index; /* positions in `orbits`, plus one */
    struct orbit *orbits;
    size_t count, capacity;
};

#define EMPTY_TALLY ((struct tally){.index.salt = TALLY_SALT})

void pbnni_tally_free(struct tally *tally);

/* Adds the basin to the orbit's, and keeps the longer transient. */
pbnn_status pbnni_tally_add(struct tally *tally, const struct orbit *orbit, pbnn_error *err);

/* Adds all of `from` to `to`, and empties it. */
pbnn_status pbnni_tally_absorb(struct tally *to, struct tally *from, pbnn_error *err);

#endif

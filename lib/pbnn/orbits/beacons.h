/*
 * The beacons of a PBNN are its least states, one in 2^spacing. Each is linked to the next beacon
 * on its path, and that small graph is resolved into the orbit and the transient of each.
 * An orbit's least state is a beacon if any of its states is.
 */
#ifndef ORBITS_BEACONS_H
#define ORBITS_BEACONS_H

#include "pbnn/dynamics/net.h"
#include "pbnn/orbits/peel.h"
#include "pbnn/orbits/tally.h"

/* A label is the position of an orbit in the tally, above these flags. */
enum { LABEL_DEEP = 1, LABEL_PERIODIC = 2, LABEL_SHIFT = 2 };

enum { BEACON_BYTES = 4 * sizeof(uint32_t), BEACONS_PER_ORBIT = 16 };

enum beacon_phase { BEACONS_PEEL, BEACONS_CYCLES, BEACONS_TREES, BEACONS_FLAG, BEACONS_RESOLVED };

struct beacons {
    const pbnn_net *net;
    uint32_t count;
    uint32_t longest_hop; /* a state that meets no beacon in this many updates is a stray */
    /* The caller fills these two. A stray is its own successor, at a distance of 0. */
    uint32_t *next, *distances;
    /* Once resolved. A beacon that the longest transient may pass is deep, and has its own
     * transient in `distances`. An affine network has no such beacons. */
    uint32_t *labels;
    struct tally tally;
    size_t most_orbits;
    uint64_t transient; /* the longest so far */
    bool affine;
    uint64_t updates_left; /* of single states */

    enum beacon_phase phase;
    struct forest forest;
    uint32_t position, node, previous;
    uint64_t period; /* so far, of the cycle that starts at `position` */
};

/* False if memory is short. Zeroed beacons may be freed too. */
bool pbnni_beacons_init(struct beacons *beacons, const pbnn_net *net, unsigned spacing,
                        uint32_t longest_hop);
void pbnni_beacons_free(struct beacons *beacons);

/*
 * These fail with no message. PBNN_ELIMIT means that beacons do not suit the network: too many
 * states stray, or its transients are too short for the longest to be known.
 */

/* Works for a bounded time towards BEACONS_RESOLVED. */
pbnn_status pbnni_beacons_advance(struct beacons *beacons);

/* Adds a stray to its basin, given the state that it has reached after the longest hop. */
pbnn_status pbnni_beacons_add_stray(struct beacons *beacons, uint64_t state);

/* Once every state is in a basin: succeeds if `transient` is proved to be the longest. */
pbnn_status pbnni_beacons_confirm(const struct beacons *beacons);

#endif

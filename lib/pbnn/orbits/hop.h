/*
 * Classifies a PBNN whose states do not merge, with a label for its beacons alone.
 *
 * To hop is to step a state, bit-sliced, until it is a beacon. First the beacons hop, which links
 * them. Once they are resolved, every state hops, and joins the basin of the beacon that it meets.
 */
#ifndef ORBITS_HOP_H
#define ORBITS_HOP_H

#include "pbnn/dynamics/stepper.h"
#include "pbnn/orbits/beacons.h"

#include <pbnn/extend.h>
#include <pthread.h>

enum hop_phase { HOP_LINK, HOP_RESOLVE, HOP_COUNT, HOP_DONE };

struct hop {
    const struct stepper *stepper;
    unsigned spacing;
    enum hop_phase phase;
    pbnn_job *job;
    size_t workers, labelled_orbits;
    struct hopper *hoppers;
    atomic_uint_fast64_t next_state;
    uint64_t end_state;
    pthread_mutex_t lock; /* guards the tally and the strays' budget while states are counted */
    struct beacons beacons;
};

/* The quickest spacing of beacons that fits in `bytes`, or 0 if there is none that suits. */
unsigned pbnni_hop_spacing(const struct stepper *stepper, size_t workers, uint64_t bytes);

/* A zeroed hop may be freed too. */
pbnn_status pbnni_hop_init(struct hop *hop, const struct stepper *stepper, unsigned spacing,
                           pbnn_job *job, size_t workers, pbnn_error *err);
void pbnni_hop_free(struct hop *hop);

/* Works towards HOP_DONE until the job's slice ends. It fails as pbnni_beacons_advance() does. */
pbnn_status pbnni_hop_advance(struct hop *hop);

/* Moves what the workers have counted into the beacons' tally. HOP_DONE implies it. */
void pbnni_hop_collect(struct hop *hop);

double pbnni_hop_progress(const struct hop *hop);

#endif

/* All that the classifier sees of a network: a step over a batch of states, and some hints. */
#ifndef DYNAMICS_STEPPER_H
#define DYNAMICS_STEPPER_H

#include "pbnn/dynamics/block_kernel.h"
#include "pbnn/dynamics/net.h"
#include "pbnn/dynamics/ring_kernel.h"

/* Read-only once made, so threads share it. The network must outlive it. */
struct stepper {
    size_t cells;
    struct program program;
    bool owns_program;
    enum simd simd;
    program_kernel *run;
    const struct block_kernels *kernels;
    ring_update *update; /* quicker than `run`, where there is one */
    uint8_t places[64];
    /* Hint: a PBNN with windows, and so a quick step for one state and an enumerable image. */
    const pbnn_net *ring;
    /* Hint: F(-x) = -F(x). */
    bool odd;
};

/* One thread's working space. */
struct block {
    uint64_t *planes; /* a whole number of 64 planes; each step trades it for `spare` */
    uint64_t *spare, *scratch;
};

/* With `free_only`, states are numbers, as in pbnni_net_number_of(). */
pbnn_status pbnni_stepper_init(struct stepper *stepper, const pbnn_net *net, bool free_only,
                               enum simd simd, pbnn_error *err);
void pbnni_stepper_free(struct stepper *stepper);

/* The cost of an update, in operations of a program. It is not 0. */
size_t pbnni_stepper_operations(const struct stepper *stepper);

/* Room for the states of a block, or NULL. */
uint64_t *pbnni_planes_new(const struct stepper *stepper);

/* False if memory is short. A zeroed block may be freed too. */
bool pbnni_block_init(struct block *block, const struct stepper *stepper);
void pbnni_block_free(struct block *block);

/* Updates the block's states `steps` times. */
void pbnni_block_step(const struct stepper *stepper, struct block *block, uint64_t steps);

/* Slices up to a block of states into planes. */
void pbnni_planes_load(const struct stepper *stepper, uint64_t *planes, size_t count,
                       const uint64_t *states);

/* Reads the first `count` states back, which spoils the planes. */
void pbnni_planes_store(const struct stepper *stepper, uint64_t *planes, size_t count,
                        uint64_t *states);

/* Turns the planes of up to 64 cells into a whole block of states, in place. */
void pbnni_planes_unslice(const struct stepper *stepper, uint64_t *planes);

/* Updates any number of states `steps` times. `next` may be `states`. */
void pbnni_stepper_map(const struct stepper *stepper, struct block *block, size_t count,
                       const uint64_t *states, uint64_t steps, uint64_t *next);

#endif

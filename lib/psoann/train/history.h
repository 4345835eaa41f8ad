/* The error after each iteration, in bounded memory: only its changes are kept. */
#ifndef PSOANNI_HISTORY_H
#define PSOANNI_HISTORY_H

#include <stddef.h>
#include <stdint.h>

enum { HISTORY_CHANGES = 1024 };

/* It starts zeroed. */
struct history {
    uint64_t iterations;
    size_t count;
    struct change {
        uint64_t iteration, wrong_bits;
    } changes[HISTORY_CHANGES];
};

/* Sets the error of `iteration`, which counts from 0 and never goes back. */
void psoanni_history_note(struct history *history, uint64_t iteration, uint64_t wrong_bits);

/* The wrong bits after an iteration below `history->iterations`. */
uint64_t psoanni_history_at(const struct history *history, uint64_t iteration);

#endif

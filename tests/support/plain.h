/*
 * The plain reference: fill a successor table, then label paths. It shares no code with the
 * library. Tests take expected values from it, and benchmarks time it as the obvious C program.
 */
#ifndef SUPPORT_PLAIN_H
#define SUPPORT_PLAIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct plain_orbit {
    uint64_t period, basin, state, transient;
};

struct plain_result {
    struct plain_orbit *orbits; /* by basin and period, descending, then by state; free() it */
    size_t orbit_count;
    uint64_t max_transient;
    bool gbpo;
};

/* One update of up to 64 cells. `rules` has one rule for each cell, and `perm` counts from 1. */
uint64_t plain_step(unsigned cells, const uint8_t *rules, const uint32_t *perm, uint64_t state);

/* The successor of every state, for up to 31 cells. free() it. */
uint32_t *plain_successors(unsigned cells, const uint8_t *rules, const uint32_t *perm);

/* Classifies the 2^cells states of a successor table. */
struct plain_result plain_classify(unsigned cells, const uint32_t *next);

/* Both of the above. */
struct plain_result plain_analyze(unsigned cells, const uint8_t *rules, const uint32_t *perm);

/* The largest basin alone, with no transients: the least that a plain search has to do. */
uint64_t plain_largest_basin(unsigned cells, const uint8_t *rules, const uint32_t *perm);

#endif

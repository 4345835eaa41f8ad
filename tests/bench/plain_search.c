/*
 * Random sampling with the plain program: bench-plain-search CELLS RULE COUNT prints the seconds
 * that COUNT permutations took, and how many have the basin of a GBPO.
 */
#include "base/random.h"
#include "support/plain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_CELLS = 31 };

int main(int argc, char **argv)
{
    if (argc != 4)
        return EXIT_FAILURE;
    unsigned cells = (unsigned)strtoul(argv[1], NULL, 10);
    unsigned long count = strtoul(argv[3], NULL, 10), found = 0;
    if (cells < 3 || cells > MOST_CELLS)
        return EXIT_FAILURE;
    uint8_t rules[MOST_CELLS];
    uint32_t perm[MOST_CELLS] = {0};
    memset(rules, (int)strtoul(argv[2], NULL, 10), sizeof rules);
    struct rng rng = {1};
    clock_t start = clock();
    for (unsigned long trial = 0; trial < count; trial++) {
        for (uint32_t i = 0; i < cells; i++) {
            uint32_t other = pbnni_rng_below(&rng, i + 1);
            perm[i] = perm[other];
            perm[other] = i + 1;
        }
        found += plain_largest_basin(cells, rules, perm) == (UINT64_C(1) << cells) - 2;
    }
    printf("%.6f %lu\n", (double)(clock() - start) / CLOCKS_PER_SEC, found);
    return EXIT_SUCCESS;
}

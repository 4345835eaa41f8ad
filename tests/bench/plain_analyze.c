/* The plain program as a whole process: bench-plain RULE ENTRY... prints the largest basin. */
#include "support/plain.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_CELLS = 31 };

int main(int argc, char **argv)
{
    uint8_t rules[MOST_CELLS];
    uint32_t perm[MOST_CELLS];
    if (argc < 5 || argc > MOST_CELLS + 2)
        return EXIT_FAILURE;
    unsigned cells = (unsigned)argc - 2;
    for (unsigned i = 0; i < cells; i++) {
        rules[i] = (uint8_t)strtoul(argv[1], NULL, 10);
        perm[i] = (uint32_t)strtoul(argv[i + 2], NULL, 10);
    }
    printf("%" PRIu64 "\n", plain_largest_basin(cells, rules, perm));
    return EXIT_SUCCESS;
}

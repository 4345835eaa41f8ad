/* Grows one row of a table into a cube that holds no forbidden row. */
#ifndef DESIGN_CUBE_H
#define DESIGN_CUBE_H

#include "psoann/train/design/subject.h"

struct cube_word {
    size_t word;
    uint64_t rows;
};

struct cube {
    const psoann_table *table;
    size_t words;
    const uint64_t *forbidden;
    uint64_t work; /* word operations so far */

    /* The last cube grown. A literal is twice its input, plus the value that it asks for. */
    uint32_t literals[TABLE_MAX_INPUTS];
    size_t literal_count;
    struct cube_word *members; /* its rows */
    size_t member_count;

    /* All literals, the most telling first; each is in the low 32 bits of its sort key. */
    uint64_t ranking[2 * TABLE_MAX_INPUTS];
    uint64_t *suffixes; /* scratch for listed tables */
    size_t suffix_capacity;
};

/* NULL if memory is short. */
struct cube *psoanni_cube_new(const psoann_table *table);
void psoanni_cube_free(struct cube *cube);

/* Sets the rows that cubes should hold and those that they must not. `forbidden` is kept. */
void psoanni_cube_aim(struct cube *cube, const uint64_t *wanted, const uint64_t *forbidden);

/* Makes a cube around `row` from which no literal can be taken. False if memory is short. */
bool psoanni_cube_grow(struct cube *cube, size_t row);

#endif

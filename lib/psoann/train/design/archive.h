/* The exact networks worth keeping: those that no other beats in both neurons and range. */
#ifndef DESIGN_ARCHIVE_H
#define DESIGN_ARCHIVE_H

#include "psoann/train/design/draft.h"

struct entry {
    struct draft draft;
    struct size size;
};

/* Starts as {limits}. An entry outside the user's limits displaces none within them. */
struct archive {
    struct limits limits;
    struct entry *entries; /* the smallest first */
    size_t count, capacity;
};

/* Takes over the memory of a tidy draft, which is left empty, unless memory is short. */
bool psoanni_archive_add(struct archive *archive, struct draft *draft);

/* The smallest entry within `limits`, or NULL. It is valid until the next is added. */
const struct entry *psoanni_archive_best(const struct archive *archive, struct limits limits);

void psoanni_archive_free(struct archive *archive);

#endif

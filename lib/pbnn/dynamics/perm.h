/* Checks shared by all that takes a permutation. */
#ifndef DYNAMICS_PERM_H
#define DYNAMICS_PERM_H

#include <pbnn/perm.h>

enum { LEAST_CELLS = 3, MOST_CELLS = 65536 };

/* `perm` may be NULL, for the identity. */
pbnn_status pbnni_perm_check(size_t cells, const uint32_t *perm, pbnn_error *err);

#endif

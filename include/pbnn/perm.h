/**
 * @file
 * Permutations and their identifiers.
 *
 * A permutation of N cells lists sigma(1) to sigma(N), counting from 1: cell i takes hidden cell
 * sigma(i). Each function checks it, and names a repeated, missing or 0-based entry.
 */
#ifndef PBNN_PERM_H
#define PBNN_PERM_H

#include <pbnn/base.h>

PBNN_BEGIN_DECLS

/** The most cells that a network can have: 65,536. */
PBNN_API size_t pbnn_max_cells(void);

/**
 * Read a permutation: `1 5 2 6 3 7 4`, `1,5,2,...`, `[1, 5, ...]`, `P(1 5 2 ...)` or, up to 9
 * cells, `P(1526374)` or `P1526374`.
 *
 * @param[out] perm  Room for @p capacity entries. The length of @p text is always enough.
 * @param[out] cells The number of entries.
 */
PBNN_API pbnn_status pbnn_perm_parse(const char *text, uint32_t *perm, size_t capacity,
                                     size_t *cells, pbnn_error *err);

/**
 * Apply the shift operator @p times times. One shift gives sigma'(i + 1) = sigma(i) + 1 on the
 * ring.
 *
 * @param[out] shifted @p cells entries. It may be @p perm.
 */
PBNN_API pbnn_status pbnn_perm_shift(size_t cells, const uint32_t *perm, size_t times,
                                     uint32_t *shifted, pbnn_error *err);

/**
 * Find the canonical identifier (CPID): the least of the shifts, read as a base-N number.
 *
 * Shifts give the same dynamics, up to a rotation of the ring, only if all cells share one rule.
 *
 * @param[out] canonical  @p cells entries. It may be @p perm.
 * @param[out] class_size The number of distinct shifts, which divides @p cells. The class is the
 *                        shifts by 0 to `class_size - 1`. May be NULL.
 */
PBNN_API pbnn_status pbnn_perm_canonical(size_t cells, const uint32_t *perm, uint32_t *canonical,
                                         size_t *class_size, pbnn_error *err);

PBNN_END_DECLS

#endif

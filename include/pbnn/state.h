/**
 * @file
 * States, as bits, text and arrays.
 *
 * A state of N cells is pbnn_state_words(N) 64-bit words. Cell i is bit i - 1, counting on from
 * word 0; a set bit is +1 and a clear bit -1. Bits past cell N are 0. States in an array follow
 * each other without gaps.
 */
#ifndef PBNN_STATE_H
#define PBNN_STATE_H

#include <pbnn/base.h>

PBNN_BEGIN_DECLS

/** The number of words in a state of @p cells cells. */
PBNN_API size_t pbnn_state_words(size_t cells);

/** Read a state: one `0` or `1` for each cell, cell 1 first. Blanks, `,` and `_` are passed over.
 */
PBNN_API pbnn_status pbnn_state_parse(size_t cells, const char *text, uint64_t *state,
                                      pbnn_error *err);

/** Write @p count states as text. Each takes `cells + 1` bytes, the last of which is 0. */
PBNN_API void pbnn_state_format(size_t cells, size_t count, const uint64_t *states, char *text);

/**
 * Make @p count states from rows of @p cells values, either all 0 or 1, or all -1 or +1.
 *
 * @retval PBNN_ERANGE A value is something else, or both 0 and -1 occur.
 */
PBNN_API pbnn_status pbnn_state_pack(size_t cells, size_t count, const int8_t *values,
                                     uint64_t *states, pbnn_error *err);

/** Write @p count states as rows of @p cells values: 1 for a set bit, and @p low for a clear one.
 */
PBNN_API void pbnn_state_unpack(size_t cells, size_t count, const uint64_t *states, int8_t low,
                                int8_t *values);

PBNN_END_DECLS

#endif

/* Quick proofs that no network of a topology can equal a table. */
#ifndef PSOANNI_OBSTACLE_H
#define PSOANNI_OBSTACLE_H

#include "psoann/train/problem.h"

/* Sets `*reason` to a new text, or leaves it if nothing is found. The work is bounded, so on a huge
 * table it looks at a part only. */
pbnn_status psoanni_find_obstacle(const struct problem *problem, char **reason, pbnn_error *err);

#endif

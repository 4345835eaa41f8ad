/* PBNNs whose rules are all exclusive ors of neighbours, or their inverses. */
#ifndef DYNAMICS_AFFINE_H
#define DYNAMICS_AFFINE_H

#include "pbnn/dynamics/net.h"

/* Gives the longest transient of such a network, which must have windows. False for any other. */
bool pbnni_affine_transient(const pbnn_net *net, uint64_t *transient);

#endif

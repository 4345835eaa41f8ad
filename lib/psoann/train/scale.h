/* Scales a neuron's weights, keeping its function as nearly as rounding allows. */
#ifndef PSOANNI_SCALE_H
#define PSOANNI_SCALE_H

#include "psoann/train/neuron.h"

/* Up to twice the size, as far as its ranges leave room to move in. Its sums become stale. */
void psoanni_magnify_neuron(const struct neuron *neuron);

#endif

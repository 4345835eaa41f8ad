/**
 * @file
 * libpsoann: integer threshold networks that equal a truth table, and their logic.
 */
#ifndef PSOANN_H
#define PSOANN_H

#include <psoann/base.h>
#include <psoann/circuit.h>
#include <psoann/design.h>
#include <psoann/generator.h>
#include <psoann/logic.h>
#include <psoann/network.h>
#include <psoann/swarm.h>
#include <psoann/table.h>
#include <psoann/train.h>

#endif

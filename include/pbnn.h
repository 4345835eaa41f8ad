/**
 * @file
 * libpbnn: exact dynamics, search and hardware for permutation binary neural networks.
 */
#ifndef PBNN_H
#define PBNN_H

#include <pbnn/analysis.h>
#include <pbnn/base.h>
#include <pbnn/census.h>
#include <pbnn/core.h>
#include <pbnn/job.h>
#include <pbnn/net.h>
#include <pbnn/netlist.h>
#include <pbnn/options.h>
#include <pbnn/perm.h>
#include <pbnn/sample.h>
#include <pbnn/search.h>
#include <pbnn/shards.h>
#include <pbnn/state.h>
#include <pbnn/trace.h>

#endif

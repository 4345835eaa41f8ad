/* The memory and the threads that an exact analysis may use, and the methods that fit them. */
#ifndef ORBITS_BUDGET_H
#define ORBITS_BUDGET_H

#include "pbnn/orbits/analysis.h"

uint64_t pbnni_budget_bytes(pbnn_analysis *analysis);

uint64_t pbnni_budget_image_bytes(const pbnn_analysis *analysis);

/* An eighth is kept for the ranking. The rest, less the image, is for the method. */
uint64_t pbnni_budget_working_bytes(pbnn_analysis *analysis);

/* In states. Three quarters are for a sweep's tables, and one for its orbits. */
uint64_t pbnni_budget_table_room(pbnn_analysis *analysis);

bool pbnni_budget_allows_walk(pbnn_analysis *analysis);

size_t pbnni_budget_workers(const pbnn_analysis *analysis, double cycles);

size_t pbnni_budget_hop_workers(const pbnn_analysis *analysis);

/* 0 if there is to be no hop, which cannot give each orbit's transient. */
unsigned pbnni_budget_hop_spacing(pbnn_analysis *analysis);

/* Fails, saying what would fit. */
pbnn_status pbnni_budget_refuse(pbnn_analysis *analysis, pbnn_error *err);

#endif

/* Running an analysis, and holding it against the plain reference. */
#ifndef TESTS_ORBITS_SUPPORT_H
#define TESTS_ORBITS_SUPPORT_H

#include "base/fail.h"
#include "support/nets.h"

/* Makes an analysis with the options in a text for test_options(), without running it. */
PRINTF_LIKE(3)
pbnn_status orbits_start(const pbnn_net *net, pbnn_analysis **analysis, const char *format, ...);

/* Runs it, compares every kept orbit and every count, and frees it. */
void orbits_expect(pbnn_analysis *analysis, const struct plain_result *expected, const char *label);

/* Cuts it short, and checks that it gives no verdict and that its first orbit is real. */
void orbits_expect_cut_short(pbnn_analysis *analysis);

#endif

#include "support.h"

#include <stdarg.h>
#include <stdio.h>

pbnn_status orbits_start(const pbnn_net *net, pbnn_analysis **analysis, const char *format, ...)
{
    char settings[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(settings, sizeof settings, format, arguments);
    va_end(arguments);
    pbnn_options *options;
    TRY(test_options(pbnn_analysis_options_new, settings, &options));
    pbnn_status status = pbnn_analysis_new(net, options, analysis, test_err);
    pbnn_options_free(options);
    return status;
}

void orbits_expect(pbnn_analysis *analysis, const struct plain_result *expected, const char *label)
{
    uint64_t unused;
    OK(pbnn_job_run(pbnn_analysis_job(analysis), test_err));
    bool is_pbnn = pbnn_net_is_pbnn(pbnn_analysis_net(analysis));
    bool has_transients =
        pbnn_analysis_orbits(analysis, 0, 0, NULL, NULL, NULL, &unused, NULL) == PBNN_OK;
    REQUIRE(pbnn_analysis_is_complete(analysis), "%s: not complete", label);
    REQUIRE(pbnn_analysis_orbit_count(analysis) == expected->orbit_count, "%s: count", label);
    REQUIRE(pbnn_analysis_max_transient(analysis) == expected->max_transient, "%s: transient",
            label);
    REQUIRE(pbnn_analysis_gbpo(analysis) == (is_pbnn ? expected->gbpo : -1), "%s: GBPO", label);
    REQUIRE(pbnn_analysis_kept_count(analysis) > 0, "%s: no orbit is kept", label);
    for (size_t i = 0; i < pbnn_analysis_kept_count(analysis); i++) {
        struct plain_orbit got = {.transient = expected->orbits[i].transient};
        OK(pbnn_analysis_orbits(analysis, i, 1, &got.period, &got.basin, &got.state,
                                has_transients ? &got.transient : NULL, test_err));
        REQUIRE(!memcmp(&got, &expected->orbits[i], sizeof got), "%s: orbit %zu", label, i);
    }
    pbnn_analysis_free(analysis);
}

void orbits_expect_cut_short(pbnn_analysis *analysis)
{
    const pbnn_net *net = pbnn_analysis_net(analysis);
    uint64_t period = 0, state = 0, traced[3] = {0};
    OK(pbnn_analysis_cut_short(analysis, test_err));
    ck_assert(!pbnn_analysis_is_complete(analysis) && pbnn_analysis_gbpo(analysis) == -1);
    ck_assert_int_eq(pbnn_job_stop_reason(pbnn_analysis_job(analysis)), PBNN_STOP_CANCELLED);
    OK(pbnn_analysis_orbits(analysis, 0, 1, &period, NULL, &state, NULL, test_err));
    OK(pbnn_net_period(net, &state, period, &traced[0], &traced[1], &traced[2], test_err));
    ck_assert(traced[0] == 0 && traced[1] == period && traced[2] == state);
}

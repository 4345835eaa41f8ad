/* The main orbit of the PBNN paper's Fig. 1(b). */
#include <inttypes.h>
#include <pbnn.h>
#include <stdio.h>

int main(void)
{
    const uint32_t perm[] = {1, 5, 2, 6, 3, 7, 4};
    pbnn_error *err = pbnn_error_new();
    pbnn_net *net = NULL;
    pbnn_analysis *analysis = NULL;
    uint64_t period, basin;
    int failed = pbnn_net_new_cn(7, 1, perm, &net, err) ||
                 pbnn_net_analyze(net, NULL, &analysis, err) ||
                 pbnn_analysis_orbits(analysis, 0, 1, &period, &basin, NULL, NULL, err);
    if (failed)
        fprintf(stderr, "%s\n", pbnn_error_message(err));
    else
        printf("period %" PRIu64 ", basin %" PRIu64 "\n", period, basin);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net);
    pbnn_error_free(err);
    return failed;
}

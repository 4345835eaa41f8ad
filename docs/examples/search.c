/* A network with as few cells as can be, whose GBPO has a period that is a multiple of 21. */
#include <inttypes.h>
#include <pbnn.h>
#include <stdio.h>

int main(void)
{
    enum { MOST_CELLS = 20 };
    pbnn_error *err = pbnn_error_new();
    pbnn_options *options = NULL;
    pbnn_search *search = NULL;
    pbnn_net *net = NULL;
    int failed = pbnn_search_options_new(&options, err) ||
                 pbnn_options_set(options, "goal", "smallest", err) ||
                 pbnn_options_set_int(options, "period_multiple", 21, err) ||
                 pbnn_search_new(MOST_CELLS, NULL, 0, options, &search, err) ||
                 pbnn_job_run(pbnn_search_job(search), err) ||
                 pbnn_search_net(search, 0, &net, err);
    if (failed)
        fprintf(stderr, "%s\n", pbnn_error_message(err));
    else
        printf("%zu cells, rule %" PRIu32 ", period %" PRIu64 "\n", pbnn_net_cells(net),
               pbnn_net_rules(net)[0], pbnn_search_longest(search));
    pbnn_net_free(net);
    pbnn_search_free(search);
    pbnn_options_free(options);
    pbnn_error_free(err);
    return failed;
}

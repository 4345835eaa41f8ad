/* Use the swarm for an objective of one's own: integers with x^2 + y^2 + z^2 = 2026. */
#include <inttypes.h>
#include <psoann.h>
#include <stdio.h>
#include <stdlib.h>

enum { PARTICLES = 40, DIMENSIONS = 3, CELLS = PARTICLES * DIMENSIONS };

static double objective(const int32_t *x)
{
    return abs(x[0] * x[0] + x[1] * x[1] + x[2] * x[2] - 2026);
}

int main(void)
{
    const int32_t low[] = {0, 0, 0}, high[] = {50, 50, 50};
    int32_t positions[CELLS], best[DIMENSIONS];
    double costs[PARTICLES], cost = 1;
    pbnn_error *err = pbnn_error_new();
    pbnn_options *options = NULL;
    psoann_swarm *swarm = NULL;
    int failed = psoann_swarm_options_new(&options, err) ||
                 pbnn_options_set_int(options, "particles", PARTICLES, err) ||
                 pbnn_options_set_real(options, "goal", 0, err) ||
                 psoann_swarm_new(DIMENSIONS, low, high, options, &swarm, err);
    while (!failed && psoann_swarm_stop_reason(swarm) == PBNN_RUNNING) {
        failed = psoann_swarm_ask(swarm, positions, CELLS, err);
        for (size_t p = 0; !failed && p < PARTICLES; p++)
            costs[p] = objective(positions + p * DIMENSIONS);
        failed = failed || psoann_swarm_tell(swarm, costs, PARTICLES, err);
    }
    if (failed || psoann_swarm_best(swarm, best, &cost, err))
        fprintf(stderr, "%s\n", pbnn_error_message(err));
    else
        printf("%" PRId32 " %" PRId32 " %" PRId32 ": cost %g\n", best[0], best[1], best[2], cost);
    psoann_swarm_free(swarm);
    pbnn_options_free(options);
    pbnn_error_free(err);
    return cost != 0;
}

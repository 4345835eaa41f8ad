#include "psoann/train/runs.h"

#include <math.h>

enum { MOST_DIMENSIONS = 40, MOST_PARTICLES = 2000 };

struct flight {
    psoann_swarm *swarm;
    size_t particles, dimensions;
    int32_t low, high;
    int32_t positions[MOST_PARTICLES * MOST_DIMENSIONS];
    double costs[MOST_PARTICLES];
};

static struct flight one, other;

static pbnn_status launch(struct flight *flight, size_t dimensions, int32_t low, int32_t high,
                          const char *settings, const char *simd)
{
    int32_t lows[MOST_DIMENSIONS], highs[MOST_DIMENSIONS];
    pbnn_options *options;
    for (size_t d = 0; d < dimensions; d++) {
        lows[d] = flight->low = low;
        highs[d] = flight->high = high;
    }
    pbnn_status status = test_options(psoann_swarm_options_new, settings, &options);
    if (status != PBNN_OK)
        return status;
    status = pbnn_options_set(options, "simd", simd, test_err);
    if (status == PBNN_OK)
        status = psoann_swarm_new(dimensions, lows, highs, options, &flight->swarm, test_err);
    pbnn_options_free(options);
    if (status == PBNN_OK) {
        flight->particles = psoann_swarm_particle_count(flight->swarm);
        flight->dimensions = psoann_swarm_dimension_count(flight->swarm);
    }
    return status;
}

static void ask(struct flight *flight)
{
    size_t count = flight->particles * flight->dimensions;
    OK(psoann_swarm_ask(flight->swarm, flight->positions, count, test_err));
    for (size_t i = 0; i < count; i++)
        REQUIRE(flight->positions[i] >= flight->low && flight->positions[i] <= flight->high,
                "%d is out of bounds", flight->positions[i]);
}

static void tell(struct flight *flight)
{
    OK(psoann_swarm_tell(flight->swarm, flight->costs, flight->particles, test_err));
}

/* Dimension d does best at low + d, so a mixed-up index shows. */
static void iterate_on_bowl(struct flight *flight)
{
    ask(flight);
    for (size_t p = 0; p < flight->particles; p++) {
        flight->costs[p] = -5;
        for (size_t d = 0; d < flight->dimensions; d++) {
            double off =
                (double)flight->positions[p * flight->dimensions + d] - flight->low - (double)d;
            flight->costs[p] += off * off;
        }
    }
    tell(flight);
}

LOOP_TEST(the_optimum_is_found_with_fewer_or_more_particles_than_dimensions, 4)
{
    static const char *const settings[] = {"goal=-5 particles=100", "goal=-5 particles=14",
                                           "goal=-5 particles=33 neighbourhood=ring",
                                           "goal=-5 particles=14 neighbourhood=ring"};
    int32_t best[MOST_DIMENSIONS];
    double cost;
    OK(launch(&one, _i % 2 ? 30 : 3, -20, 20, settings[_i], "auto"));
    while (psoann_swarm_stop_reason(one.swarm) == PBNN_RUNNING)
        iterate_on_bowl(&one);
    ck_assert_int_eq(psoann_swarm_stop_reason(one.swarm), PBNN_STOP_TARGET);
    OK(psoann_swarm_best(one.swarm, best, &cost, test_err));
    ck_assert(cost == -5);
    for (size_t d = 0; d < one.dimensions; d++)
        ck_assert_int_eq(best[d], (int32_t)d - 20);
    psoann_swarm_free(one.swarm);
}

LOOP_TEST(every_instruction_set_flies_alike_and_within_any_bounds, 12)
{
    static const int32_t bounds[][2] = {
        {7, 7}, {0, 1}, {INT32_MIN, INT32_MIN + 2000000}, {INT32_MAX - 2000000, INT32_MAX}};
    static const char *const settings[] = {
        "particles=1", "particles=31 neighbourhood=ring",
        "particles=65 inertia=1 c1=4 c2=4 max_velocity=1 neighbourhood=ring"};
    for (size_t simd = 1; simd < 3; simd++) {
        OK(launch(&one, 5, bounds[_i % 4][0], bounds[_i % 4][1], settings[_i / 4], test_simd(0)));
        OK(launch(&other, 5, one.low, one.high, settings[_i / 4], test_simd(simd)));
        for (int i = 0; i < 100; i++) {
            iterate_on_bowl(&one);
            iterate_on_bowl(&other);
            REQUIRE(!memcmp(one.positions, other.positions, one.particles * 5 * sizeof(int32_t)),
                    "iteration %d differs", i);
        }
        psoann_swarm_free(one.swarm);
        psoann_swarm_free(other.swarm);
    }
}

/* With no pull, particles coast and bounce. Clipping would leave them all on the two ends. */
LOOP_TEST(the_ends_of_the_range_are_not_favoured, 2)
{
    enum { VALUES = 7, ITERATIONS = 20 };
    double visits[VALUES] = {0};
    struct rng rng = pbnni_rng_stream(5, 0, 0);
    OK(launch(&one, 40, -3, 3,
              _i ? "particles=2000 neighbourhood=ring" : "particles=2000 inertia=1 c1=0 c2=0",
              "auto"));
    for (int i = 0; i < ITERATIONS; i++) {
        ask(&one);
        for (size_t cell = 0; cell < one.particles * one.dimensions; cell++)
            visits[one.positions[cell] + 3]++;
        for (size_t p = 0; p < one.particles; p++)
            one.costs[p] = pbnni_rng_below(&rng, 1000);
        tell(&one);
    }
    double even = (double)(one.particles * one.dimensions) * ITERATIONS / VALUES;
    for (int value = 0; value < VALUES; value++) {
        ck_assert(_i || fabs(visits[value] / even - 1) < 0.02);
        ck_assert(fabs(visits[value] - visits[VALUES - 1 - value]) < 0.05 * even);
    }
    ck_assert(visits[0] < 1.02 * even);
    psoann_swarm_free(one.swarm);
}

/* With W = C1 = 0 and C2 = 1, Eqs. (1) and (2) take a particle a uniform share of the way to its
 * leader. Particle 0 has the least cost, and on the ring each other one follows the one before,
 * but for the last. */
LOOP_TEST(particles_move_towards_the_leader_of_their_neighbourhood, 2)
{
    OK(launch(&one, 40, -1000, 1000,
              _i ? "particles=64 inertia=0 c1=0 c2=1 max_velocity=1 turbulence=0 neighbourhood=ring"
                 : "particles=64 inertia=0 c1=0 c2=1 max_velocity=1 turbulence=0",
              "auto"));
    ask(&one);
    for (size_t p = 0; p < one.particles; p++)
        one.costs[p] = (double)p;
    tell(&one);
    other = one;
    ask(&one);
    double moved = 0, apart = 0;
    for (size_t cell = 0; cell < one.particles * 40; cell++) {
        size_t p = cell / 40, leader = _i && p > 0 && p < one.particles - 1 ? p - 1 : 0;
        int32_t from = other.positions[cell], to = other.positions[leader * 40 + cell % 40];
        REQUIRE(one.positions[cell] >= MIN(from, to) && one.positions[cell] <= MAX(from, to),
                "particle %zu goes astray", p);
        moved += abs(one.positions[cell] - from);
        apart += abs(to - from);
    }
    ck_assert(fabs(moved / apart - 0.5) < 0.03);
    psoann_swarm_free(one.swarm);
}

TEST(patience_and_the_iteration_count_stop_it)
{
    OK(launch(&one, 1, 0, 0, "patience=3", "auto"));
    OK(launch(&other, 1, 0, 0, "iterations=6", "auto"));
    while (psoann_swarm_stop_reason(one.swarm) == PBNN_RUNNING)
        iterate_on_bowl(&one);
    while (psoann_swarm_stop_reason(other.swarm) == PBNN_RUNNING)
        iterate_on_bowl(&other);
    ck_assert_int_eq(psoann_swarm_stop_reason(one.swarm), PBNN_STOP_STALLED);
    ck_assert_uint_eq(psoann_swarm_iterations(one.swarm), 4);
    ck_assert_int_eq(psoann_swarm_stop_reason(other.swarm), PBNN_STOP_ITERATIONS);
    ck_assert_uint_eq(psoann_swarm_iterations(other.swarm), 6);
    psoann_swarm_free(one.swarm);
    psoann_swarm_free(other.swarm);
}

TEST(misuse_is_refused_and_changes_nothing)
{
    FAILS(launch(&one, 0, 0, 1, "", "auto"), PBNN_ERANGE, "at least one");
    FAILS(launch(&one, 2, 1, 0, "", "auto"), PBNN_ERANGE, "dimension 1 runs from 1 to 0");
    FAILS(launch(&one, 2, INT32_MIN, INT32_MAX, "", "auto"), PBNN_ERANGE, "2000000");
    FAILS(launch(&one, 40, 0, 1, "particles=1000000", "auto"), PBNN_ELIMIT, "too many");
    OK(launch(&one, 2, -99, 99, "particles=3", "auto"));
    FAILS(psoann_swarm_best(one.swarm, NULL, NULL, test_err), PBNN_ESTATE, "yet");
    FAILS(psoann_swarm_tell(one.swarm, one.costs, 3, test_err), PBNN_ESTATE, "ask");
    FAILS(psoann_swarm_ask(one.swarm, one.positions, 5, test_err), PBNN_EINVAL, "room for 5");
    iterate_on_bowl(&one);
    ask(&one);
    other = one;
    FAILS(psoann_swarm_tell(one.swarm, one.costs, 2, test_err), PBNN_EINVAL, "2 costs");
    one.costs[1] = NAN;
    FAILS(psoann_swarm_tell(one.swarm, one.costs, 3, test_err), PBNN_EINVAL, "cost 2 is NaN");
    ask(&one);
    ck_assert_mem_eq(one.positions, other.positions, 6 * sizeof(int32_t));
    one.costs[1] = INFINITY;
    tell(&one);
    psoann_swarm_free(one.swarm);
}

static pbnn_status launch_and_free(void *context)
{
    (void)context;
    pbnn_status status = launch(&one, 3, 0, 9, "", "auto");
    if (status == PBNN_OK)
        psoann_swarm_free(one.swarm);
    return status;
}

TEST(every_allocation_may_fail)
{
    test_every_failure(launch_and_free, NULL);
}

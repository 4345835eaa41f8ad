#include "base/random.h"
#include "support/test.h"

TEST(generator_is_splitmix64)
{
    struct rng rng = {0};
    ck_assert_uint_eq(pbnni_rng_next(&rng), UINT64_C(0xE220A8397B1DCDAF));
    ck_assert_uint_eq(pbnni_rng_next(&rng), UINT64_C(0x6E789E6AA1B965F4));
}

TEST(streams_differ_by_each_coordinate)
{
    uint64_t state = pbnni_rng_stream(1, 2, 3).state;
    ck_assert_uint_ne(state, pbnni_rng_stream(2, 1, 3).state);
    ck_assert_uint_ne(state, pbnni_rng_stream(1, 3, 2).state);
    ck_assert_uint_ne(state, pbnni_rng_stream(1, 2, 4).state);
}

TEST(bounded_values_are_even)
{
    enum { BOUND = 7, EACH = 10000, TOLERANCE = 500 };
    struct rng rng = pbnni_rng_stream(1, 0, 0);
    unsigned counts[BOUND] = {0};
    for (int i = 0; i < BOUND * EACH; i++)
        counts[pbnni_rng_below(&rng, BOUND)]++;
    for (int i = 0; i < BOUND; i++)
        ck_assert(counts[i] > EACH - TOLERANCE && counts[i] < EACH + TOLERANCE);
}

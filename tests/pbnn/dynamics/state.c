#include "base/memory.h"
#include "support/nets.h"

TEST(text_has_cell_one_leftmost)
{
    uint64_t state = 0;
    char text[10];
    OK(pbnn_state_parse(9, "1101 0000_0", &state, test_err));
    ck_assert_uint_eq(state, 0xB);
    pbnn_state_format(9, 1, &state, text);
    ck_assert_str_eq(text, "110100000");
    FAILS(pbnn_state_parse(3, "1101", &state, test_err), PBNN_EFORMAT, "4 cells");
    FAILS(pbnn_state_parse(3, "1 -1 1", &state, test_err), PBNN_EFORMAT, "0 for -1");
}

TEST(rows_round_trip_at_every_length)
{
    enum { COUNT = 3, MOST = 130 };
    struct rng rng = {1};
    for (size_t cells = 1; cells <= MOST; cells++) {
        uint64_t states[COUNT * 3], packed[COUNT * 3];
        int8_t values[COUNT * MOST + 1], low = (int8_t)(cells % 2 ? -1 : 0);
        size_t words = pbnn_state_words(cells);
        test_random_states(&rng, cells, COUNT, states);
        memset(values, 9, sizeof values);
        pbnn_state_unpack(cells, COUNT, states, low, values);
        REQUIRE(values[COUNT * cells] == 9, "stray write at %zu cells", cells);
        for (size_t i = 0; i < COUNT * cells; i++)
            REQUIRE(values[i] == (pbnni_bit(states + i / cells * words, i % cells) ? 1 : low),
                    "value %zu at %zu cells", i, cells);
        OK(pbnn_state_pack(cells, COUNT, values, packed, test_err));
        REQUIRE(!memcmp(packed, states, COUNT * words * sizeof *states), "%zu cells", cells);
    }
}

TEST(values_that_are_no_state_are_refused)
{
    uint64_t states[2];
    FAILS(pbnn_state_pack(2, 2, (int8_t[]){1, 0, 2, 1}, states, test_err), PBNN_ERANGE,
          "cell 1 of state 2 is 2");
    FAILS(pbnn_state_pack(2, 2, (int8_t[]){1, 0, -1, 1}, states, test_err), PBNN_ERANGE, "both");
}

#include "psoann/logic/diagram.h"

#include "models.h"

enum { INPUTS = 6, OUTPUTS = 3, ROWS = 1 << INPUTS, PAIRS = 6 };

LOOP_TEST(gates_equal_the_table_in_any_order, 8)
{
    struct rng rng = pbnni_rng_stream(_i, 0, 0);
    struct diagram diagram = {0};
    ck_assert(psoanni_diagram_shape(&diagram, INPUTS, OUTPUTS));
    uint64_t table[OUTPUTS], columns[INPUTS] = {0}, results[OUTPUTS];
    for (size_t k = 0; k < OUTPUTS; k++)
        table[k] = k == 0 ? 0 : pbnni_rng_next(&rng);
    for (size_t cell = 0; cell < OUTPUTS * ROWS; cell++)
        diagram.table[cell] = pbnni_bit(table, cell);
    (_i % 2 ? psoanni_diagram_minimise : psoanni_diagram_build)(&diagram);

    pbnn_netlist *netlist;
    pbnn_signal x[INPUTS], y[OUTPUTS];
    OK(pbnn_netlist_new("m", &netlist, test_err));
    pbnn_netlist_input_vector(netlist, "x", INPUTS, x);
    psoanni_diagram_gates(&diagram, netlist, x, y);
    pbnn_netlist_output_vector(netlist, "y", OUTPUTS, y);
    for (size_t i = 0; i < INPUTS; i++)
        for (uint64_t row = 0; row < ROWS; row++)
            columns[i] |= (row >> i & 1) << row;
    pbnn_simulator *simulator;
    OK(pbnn_simulator_new(netlist, &simulator, test_err));
    pbnn_simulator_eval(simulator, 1, columns, NULL, results);
    ck_assert_mem_eq(results, table, sizeof table);
    pbnn_simulator_free(simulator);
    pbnn_netlist_free(netlist);
    psoanni_diagram_clear(&diagram);
}

/* Bryant's a1 b1 + ... + an bn has 2^(n+1) nodes with the a's first, and 2n + 2 in pairs. */
TEST(search_finds_the_order_that_pairs_the_inputs)
{
    struct diagram diagram = {0};
    ck_assert(psoanni_diagram_shape(&diagram, 2 * PAIRS, 1));
    for (size_t row = 0; row < 1 << (2 * PAIRS); row++)
        diagram.table[row] = (row & row >> PAIRS) != 0;
    uint64_t cost = psoanni_diagram_build(&diagram);
    ck_assert_uint_eq(diagram.node_count, 2 << PAIRS);
    ck_assert_uint_lt(psoanni_diagram_minimise(&diagram), cost);
    ck_assert_uint_eq(diagram.node_count, 2 * PAIRS + 2);
    psoanni_diagram_clear(&diagram);
}

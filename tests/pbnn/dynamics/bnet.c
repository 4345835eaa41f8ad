#include "pbnn/dynamics/bnet.h"
#include "base/memory.h"
#include "base/text.h"
#include "netlist/designs.h"
#include "support/nets.h"

#define A design_columns[0]
#define B design_columns[1]
#define C design_columns[2]
#define D design_columns[3]

static pbnn_status read_text(const char *text, pbnn_netlist **netlist)
{
    return pbnni_bnet_read(text, strlen(text), "model.bnet", netlist, test_err);
}

/* Evaluates a netlist on 64 rows, and frees it. */
static void evaluate(pbnn_netlist *netlist, const uint64_t *inputs, uint64_t *outputs)
{
    pbnn_simulator *simulator;
    OK(pbnn_simulator_new(netlist, &simulator, test_err));
    pbnn_simulator_eval(simulator, 1, inputs, NULL, outputs);
    pbnn_simulator_free(simulator);
    pbnn_netlist_free(netlist);
}

/* The value of an expression over the nodes a to f, on all 64 rows. */
static uint64_t rows_of(const char *expression)
{
    struct text text = {0};
    pbnn_netlist *netlist;
    uint64_t outputs[DESIGN_INPUTS];
    pbnni_text_printf(&text, "a, %s\nb, b\nc, c\nd, d\ne, e\nf, f\n", expression);
    OK(read_text(text.data, &netlist));
    REQUIRE(pbnn_netlist_input_count(netlist) == DESIGN_INPUTS, "%s adds a node", expression);
    evaluate(netlist, design_columns, outputs);
    free(text.data);
    return outputs[0];
}

TEST(not_binds_before_and_before_or)
{
    ck_assert(rows_of("a | !b & c | d") == (A | (~B & C) | D));
    ck_assert(rows_of("!(a | b) & (c | !d)") == (~(A | B) & (C | ~D)));
    ck_assert(rows_of("!!a & !!!(b)") == (A & ~B));
    ck_assert(rows_of("a & TRUE & 1 | False | 0 | !true") == A);
    ck_assert(rows_of("ALL(a, b | c, !any(d, 0))") == (A & (B | C) & ~D));
    ck_assert(rows_of("sumgt(a, 1, maj(b), 2) | d") == ((A & B) | D));
}

TEST(counting_functions_agree_with_counting)
{
    const char *const arguments = "a,b,c,d,e,f";
    for (int count = 1; count <= DESIGN_INPUTS; count++)
        for (int bound = 0; bound <= 9; bound++) {
            uint64_t expected[4] = {0};
            for (unsigned row = 0; row < 64; row++) {
                int ones = __builtin_popcount(row % (1U << count));
                const bool values[] = {ones > bound, ones<bound, ones == bound, 2 * ones> count};
                for (size_t k = 0; k < COUNT_OF(values); k++)
                    expected[k] |= (uint64_t)values[k] << row;
            }
            const char *const names[] = {"sumgt", "sumlt", "sumis", "maj"};
            for (size_t k = 0; k < COUNT_OF(names); k++) {
                struct text call = {0};
                pbnni_text_printf(&call, "%s(%.*s", names[k], 2 * count - 1, arguments);
                pbnni_text_printf(&call, k == 3 ? ")" : ", %d)", bound);
                REQUIRE(rows_of(call.data) == expected[k], "%s is wrong", call.data);
                free(call.data);
            }
        }
    ck_assert(rows_of("sumlt(a, b, 99999999999999999999999)") == UINT64_MAX);
}

static const char *const spellings[] = {
    "targets, factors\ny, x & !u\nx, y | v\n",
    "y, x & !u\nx, y | v",
    "\xEF\xBB\xBFTargets,FUNCTIONS\r\ny,x&!u\r\nx,y|v\r\n",
    "\r\r# (a, b] & \"c\" #\rtargets\t,\tfactors # h\r\ty\t,\tx & !u# ,0.5\r\rx, y | v\r#",
    "targets,factors,,\n,,,\ny,x & !u,,\nx,y | v,,\n",
    "y\u00A0, x &\u2009!u\u200B\ntargets, factors\n\uFEFFx, y | v\n",
};

LOOP_TEST(every_spelling_gives_rules_in_order_then_inputs_that_keep_their_value,
          COUNT_OF(spellings))
{
    pbnn_netlist *netlist;
    uint64_t next[4];
    OK(read_text(spellings[_i], &netlist));
    ck_assert_uint_eq(pbnn_netlist_input_count(netlist), 4);
    for (size_t i = 0; i < 4; i++) {
        ck_assert_str_eq(pbnn_netlist_input_name(netlist, i), ((char[]){"yxuv"[i], 0}));
        ck_assert_str_eq(pbnn_netlist_output_name(netlist, i), ((char[]){"yxuv"[i], 0}));
    }
    evaluate(netlist, design_columns, next);
    ck_assert(next[0] == (B & ~C) && next[1] == (A | D) && next[2] == C && next[3] == D);
}

static const char *const faults[][2] = {
    {"", "model.bnet: there are no rules"},
    {"targets, factors\n# none\n", "model.bnet: there are no rules"},
    {"a, caf\xE9", "save it as UTF-8"},
    {"a, b\n\nb, a\na, !b", "model.bnet: line 4: \"a\" already has a rule, on line 1"},
    {"targets, factors, probabilities\na, a, 1", "line 1: probabilities are not supported"},
    {"a, b\nb, a, 0.5", "line 2: probabilities are not supported"},
    {"a, b[-2]", "line 1: temporal operators"},
    {"a, all[t=-3..-1](b[t])", "line 1: temporal operators"},
    {"a, timeGT(5)", "line 1: temporal operators such as timeGT()"},
    {"a, not(b)", "\"not\" is not a function"},
    {"a, b AND c", "expected & or |, but found \"AND\""},
    {"a, b+c", "\"b+c\" has no rule, and is not a plain name"},
    {"a, \u00ACb", "has no rule, and is not a plain name"},
    {"a, b && c", "but found \"&\""},
    {"a, (b | c", "expected &, | or ), but the line ends"},
    {"a, (b, c)", "expected &, | or ), but found \",\""},
    {"a, b)", "a ) has no ( before it"},
    {"a,", "but the line ends"},
    {"a, maj()", "but found \")\""},
    {"a, sumgt(b, c)", "and then a whole number"},
    {"a, sumgt(1)", "and then a whole number"},
    {"a, 2", "2 is not a Boolean value"},
    {"a, b, c", "nothing after the rule"},
    {"a = b", "a comma after the target"},
    {"a; b", "a comma after the target"},
    {"\"a\",\"b\"", "no quotation marks"},
    {"True, a", "cannot be a target"},
    {", a", "the name of a target"},
};

TEST(a_fault_is_named_with_its_file_and_line)
{
    pbnn_netlist *netlist = NULL;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        FAILS(read_text(faults[i][0], &netlist), PBNN_EFORMAT, faults[i][1]);
    ck_assert_ptr_null(netlist);
}

static char *nested(size_t depth)
{
    struct text text = {0};
    for (size_t i = 0; i < depth; i++)
        pbnni_text_put(&text, "!(");
    pbnni_text_put(&text, "b");
    for (size_t i = 0; i < depth; i++)
        pbnni_text_put(&text, ")");
    return text.data;
}

TEST(nesting_is_read_up_to_the_limit_and_refused_past_it)
{
    char *deepest = nested(BNET_MOST_NESTING), *deeper = nested(BNET_MOST_NESTING + 1);
    ck_assert(rows_of(deepest) == B);
    struct text text = {0};
    pbnn_netlist *netlist;
    pbnni_text_printf(&text, "a, %s", deeper);
    FAILS(read_text(text.data, &netlist), PBNN_ELIMIT,
          "line 1: parentheses may nest at most 10000");
    free(text.data);
    free(deepest);
    free(deeper);
}

/* One rule that reads `inputs` nodes, joined by `separator`. */
static char *wide_rule(const char *function, const char *separator, int inputs)
{
    struct text text = {0};
    pbnni_text_printf(&text, "y, %s(x0", function);
    for (int i = 1; i < inputs; i++)
        pbnni_text_printf(&text, "%sx%d", separator, i);
    pbnni_text_put(&text, ")");
    return text.data;
}

TEST(a_rule_with_many_inputs_stays_a_graph_of_linear_size)
{
    enum { INPUTS = BNET_MOST_NODES - 1 };
    char *chain = wide_rule("", " | ", INPUTS), *vote = wide_rule("maj", ", ", INPUTS), *written;
    pbnn_netlist *netlist;
    uint64_t gates;
    OK(read_text(chain, &netlist));
    OK(pbnni_bnet_write(netlist, &written, test_err));
    ck_assert(strstr(written, "x65534, x65534\n"));
    pbnn_netlist_free(netlist);
    OK(read_text(vote, &netlist));
    OK(pbnn_netlist_cost(netlist, &gates, NULL, NULL, test_err));
    ck_assert_uint_le(gates, 3 * INPUTS);
    FAILS(pbnni_bnet_write(netlist, &written, test_err), PBNN_ELIMIT, "passes 16 MiB");
    pbnn_netlist_free(netlist);
    free(written);
    free(chain);
    free(vote);
}

TEST(too_many_nodes_are_refused)
{
    char *text = wide_rule("any", ",", BNET_MOST_NODES);
    pbnn_netlist *netlist;
    FAILS(read_text(text, &netlist), PBNN_ELIMIT, "at most 65536 nodes");
    free(text);
}

static pbnn_status rewrite(const char *text, char **written)
{
    pbnn_netlist *netlist;
    TRY(read_text(text, &netlist));
    pbnn_status status = pbnni_bnet_write(netlist, written, test_err);
    pbnn_netlist_free(netlist);
    return status;
}

TEST(a_constant_rule_is_a_node_like_any_other)
{
    pbnn_net *net = test_net_from_text("x, 1\ny, x\nz, y");
    pbnn_analysis *analysis;
    uint64_t period, basin, state;
    OK(pbnn_net_analyze(net, NULL, &analysis, test_err));
    OK(pbnn_analysis_orbits(analysis, 0, 1, &period, &basin, &state, NULL, test_err));
    ck_assert(period == 1 && basin == 8 && state == 7);
    pbnn_analysis_free(analysis);
    pbnn_net_free(net);
}

TEST(a_majority_of_21_survives_export)
{
    char *vote = wide_rule("maj", ", ", 21), *written;
    OK(rewrite(vote, &written));
    pbnn_net *net = test_net_from_text(written);
    uint64_t states[] = {0x7FE, 0xFFE}; /* ten and eleven inputs, after y */
    OK(pbnn_net_step(net, 2, states, 1, states, test_err));
    ck_assert(states[0] == 0x7FE && states[1] == 0xFFF);
    pbnn_net_free(net);
    free(written);
    free(vote);
}

TEST(constants_inputs_and_case_survive_export)
{
    char *written;
    OK(rewrite("x, true\nX, x & !(u | X) | 0\nz, u & !u", &written));
    ck_assert_str_eq(written, "targets, factors\nx, 1\nX, x & !X & !u\nz, 0\nu, u\n");
    free(written);
}

static const char odd_names[] = "NF-kB, !all\nall, NF_kB | 4EBP\nNF_kB, sumis(NF-kB, all, 1)";

TEST(names_that_boolnet_refuses_are_changed_and_listed)
{
    char *written;
    OK(rewrite(odd_names, &written));
    ck_assert_msg(strstr(written, "# NF_kB_2 stands for:\n#   NF-kB\n"), "%s", written);
    ck_assert_msg(strstr(written, "\nNF_kB_2, !_all\n_all, NF_kB | _4EBP\n"), "%s", written);
    free(written);
}

TEST(random_gates_survive_export_and_import)
{
    for (unsigned seed = 0; seed < 200; seed++) {
        uint64_t expected[DESIGN_OUTPUTS], inputs[DESIGN_OUTPUTS] = {0}, outputs[DESIGN_OUTPUTS];
        pbnn_netlist *netlist = design_random(seed, seed % 30, expected);
        while (pbnn_netlist_input_count(netlist) < DESIGN_OUTPUTS)
            pbnn_netlist_input(netlist, "spare");
        char *written;
        OK(pbnni_bnet_write(netlist, &written, test_err));
        pbnn_netlist_free(netlist);
        OK(read_text(written, &netlist));
        memcpy(inputs, design_columns, sizeof design_columns);
        evaluate(netlist, inputs, outputs);
        REQUIRE(memcmp(outputs, expected, sizeof outputs) == 0, "seed %u", seed);
        free(written);
    }
}

static pbnn_status rewrite_odd_names(void *context)
{
    (void)context;
    char *written;
    TRY(rewrite(odd_names, &written));
    free(written);
    return PBNN_OK;
}

TEST(every_allocation_may_fail)
{
    test_every_failure(rewrite_odd_names, NULL);
}

/* What the tools make of the output is tested in tests/hdl. */
#include "base/fail.h"
#include "base/file.h"
#include "base/memory.h"
#include "netlist/designs.h"
#include "support/test.h"

static const char *const formats[] = {"verilog", "blif", "dot", "testbench"};

/* Two counters, one an instance and one inlined. */
static pbnn_status make_pair(pbnn_netlist **pair)
{
    pbnn_netlist *counter;
    TRY(design_counter(&counter));
    pbnn_status status = pbnn_netlist_new("pair", pair, test_err);
    if (status == PBNN_OK) {
        pbnn_netlist *top = *pair;
        pbnn_signal controls[2], first[3] = {0}, second[3] = {0};
        pbnn_netlist_comment(top, "Two counters.");
        pbnn_netlist_clock(top, "clk");
        pbnn_netlist_input_vector(top, "controls", 2, controls);
        pbnn_netlist_instance(top, "first", counter, controls, first);
        pbnn_netlist_inline(top, counter, controls, second);
        pbnn_signal differ = pbnn_netlist_xor(top, first[0], second[0]);
        pbnn_netlist_output(top, "a b", pbnn_netlist_wire(top, "differ", differ));
        pbnn_netlist_expect(top, 2, (uint8_t[]){0, 1, 0, 1}, (uint8_t[]){0, 0});
        pbnn_netlist_set_vcd(top, "pair.vcd");
    }
    pbnn_netlist_free(counter);
    return status;
}

static pbnn_status use_everything(void *format)
{
    pbnn_netlist *pair;
    char *text = NULL;
    TRY(make_pair(&pair));
    pbnn_status status = pbnn_netlist_to_text(pair, format, &text, test_err);
    if (status == PBNN_OK)
        status = pbnn_netlist_verify(pair, test_err);
    if (status == PBNN_OK)
        status = pbnn_netlist_cost(pair, NULL, NULL, NULL, test_err);
    pbnn_free(text);
    pbnn_netlist_free(pair);
    return status;
}

LOOP_TEST(every_allocation_may_fail, COUNT_OF(formats))
{
    test_every_failure(use_everything, (void *)formats[_i]);
}

LOOP_TEST(a_file_holds_the_same_bytes_as_memory_every_time, COUNT_OF(formats))
{
    static const char *const names[] = {"pair.V", "pair.blif", "pair.gv", "pair.txt"};
    pbnn_netlist *pair, *again;
    char *text, *saved;
    size_t size;
    OK(make_pair(&pair));
    OK(make_pair(&again));
    OK(pbnn_netlist_to_text(pair, formats[_i], &text, test_err));
    OK(pbnn_netlist_save(again, _i == 3 ? formats[_i] : NULL, test_path(names[_i]), test_err));
    OK(pbnni_file_read(test_path(names[_i]), 1 << 20, &saved, &size, test_err));
    REQUIRE(strcmp(text, saved) == 0, "%s differs", formats[_i]);
    free(saved);
    pbnn_free(text);
    pbnn_netlist_free(pair);
    pbnn_netlist_free(again);
}

TEST(unknown_formats_and_a_testbench_of_nothing_are_refused)
{
    pbnn_netlist *counter;
    char *text;
    OK(design_counter(&counter));
    FAILS(pbnn_netlist_to_text(counter, "vhdl", &text, test_err), PBNN_EINVAL, "use verilog, blif");
    FAILS(pbnn_netlist_save(counter, NULL, test_path("a.vhd"), test_err), PBNN_EINVAL, "end the");
    FAILS(pbnn_netlist_to_text(counter, "testbench", &text, test_err), PBNN_ESTATE,
          "no test vectors");
    pbnn_netlist_free(counter);
}

TEST(words_are_written_as_literals_and_parts_of_vectors)
{
    pbnn_netlist *top, *part;
    pbnn_signal x[6], y;
    char *text;
    OK(pbnn_netlist_new("part", &part, test_err));
    pbnn_netlist_input_vector(part, "x", 6, x);
    pbnn_netlist_output(part, "y", pbnn_netlist_all(part, 6, x));
    OK(pbnn_netlist_new("top", &top, test_err));
    pbnn_netlist_input_vector(top, "a", 3, x);
    pbnn_netlist_input_vector(top, "b", 3, x + 3);
    x[0] = PBNN_LOW;
    x[1] = PBNN_HIGH;
    x[5] = pbnn_netlist_not(top, x[5]);
    pbnn_netlist_instance(top, "part", part, x, &y);
    pbnn_netlist_output(top, "y", pbnn_netlist_wire(top, "carry", y));
    OK(pbnn_netlist_to_text(top, "verilog", &text, test_err));
    ck_assert_msg(strstr(text, "(.x({~b[2], b[1:0], a[2], 2'b10}), .y(carry));"), "%s", text);
    pbnn_free(text);
    pbnn_netlist_free(top);
    pbnn_netlist_free(part);
}

TEST(a_legal_name_is_kept_even_if_an_earlier_one_maps_to_it)
{
    pbnn_netlist *netlist;
    char *text;
    OK(pbnn_netlist_new("table", &netlist, test_err));
    pbnn_signal blank = pbnn_netlist_input(netlist, "a b"),
                plain = pbnn_netlist_input(netlist, "a_b");
    pbnn_netlist_output(netlist, "p53-active",
                        pbnn_netlist_and(netlist, blank, pbnn_netlist_not(netlist, plain)));
    OK(pbnn_netlist_to_text(netlist, "verilog", &text, test_err));
    ck_assert_msg(strstr(text, "module \\table  (\n    // a b\n    input  wire a_b_2,\n"), "%s",
                  text);
    ck_assert_msg(strstr(text, "assign \\p53-active  = a_b_2 & ~a_b;"), "%s", text);
    pbnn_free(text);
    pbnn_netlist_free(netlist);
}

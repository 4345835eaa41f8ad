/* A design of your own: a PBNN whose state is decoded to one registered strobe. */
#include <pbnn.h>
#include <stdio.h>

enum { CELLS = 7 };

static void build(pbnn_netlist *design, const pbnn_net *net)
{
    static const uint8_t start[CELLS] = {1};
    pbnn_signal state[CELLS], next[CELLS], strobe;

    pbnn_netlist_clock(design, "clk");
    pbnn_signal rst = pbnn_netlist_input(design, "rst");
    pbnn_netlist_register(design, "state", CELLS, start, state);
    pbnn_net_gates(net, design, state, next);
    pbnn_netlist_drive(design, state, next, PBNN_HIGH, rst);

    pbnn_signal first_three = pbnn_netlist_all(design, 3, state);
    pbnn_netlist_register(design, "held", 1, NULL, &strobe);
    pbnn_netlist_drive(design, &strobe, &first_three, PBNN_HIGH, rst);
    pbnn_netlist_output(design, "strobe", strobe);
}

int main(void)
{
    static const uint32_t perm[CELLS] = {1, 5, 2, 6, 3, 7, 4};
    pbnn_error *err = pbnn_error_new();
    pbnn_net *net = NULL;
    pbnn_netlist *design = NULL;
    char *verilog = NULL;

    pbnn_status status = pbnn_net_new_cn(CELLS, 1, perm, &net, err);
    if (status == PBNN_OK)
        status = pbnn_netlist_new("strobe_source", &design, err);
    if (status == PBNN_OK) {
        build(design, net); /* any failure in it is reported by the next call */
        status = pbnn_netlist_to_text(design, "verilog", &verilog, err);
    }
    if (status == PBNN_OK)
        fputs(verilog, stdout);
    else
        fprintf(stderr, "%s\n", pbnn_error_message(err));

    pbnn_free(verilog);
    pbnn_netlist_free(design);
    pbnn_net_free(net);
    pbnn_error_free(err);
    return status != PBNN_OK;
}

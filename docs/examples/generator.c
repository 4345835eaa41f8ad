/* Designs the gate drive of one leg, with a dead tick at each change-over, and prints its Verilog.
 */
#include <psoann.h>
#include <stdio.h>
#include <string.h>

static const char rows[] = "high,low\n0,0\n1,0\n1,0\n0,0\n0,1\n0,1\n";

int main(void)
{
    pbnn_error *err = pbnn_error_new();
    pbnn_options *options = NULL;
    psoann_waveform *waveform = NULL;
    psoann_generator *generator = NULL;
    pbnn_netlist *netlist = NULL;
    char *verilog = NULL;

    int failed = psoann_waveform_parse(rows, strlen(rows), NULL, &waveform, err) ||
                 psoann_generator_options_new(&options, err) ||
                 pbnn_options_set_int(options, "dead_time", 2, err) ||
                 psoann_generator_new(waveform, options, &generator, err) ||
                 psoann_generator_netlist(generator, &netlist, err) ||
                 pbnn_netlist_to_text(netlist, "verilog", &verilog, err);
    if (failed)
        fprintf(stderr, "%s\n", pbnn_error_message(err));
    else
        fputs(verilog, stdout);

    pbnn_free(verilog);
    pbnn_netlist_free(netlist);
    psoann_generator_free(generator);
    psoann_waveform_free(waveform);
    pbnn_options_free(options);
    pbnn_error_free(err);
    return failed;
}

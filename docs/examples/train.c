/* Train a full adder with three hidden neurons, and find a small range for its weights. */
#include <inttypes.h>
#include <psoann.h>
#include <stdio.h>

int main(void)
{
    /* The sum and the carry, for each row of three inputs. */
    const uint8_t outputs[] = {0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 1, 1};
    pbnn_error *err = pbnn_error_new();
    pbnn_options *options = NULL;
    psoann_table *table = NULL;
    psoann_network *network = NULL;
    uint64_t wrong_bits;
    int failed = psoann_table_new_complete(3, 2, outputs, NULL, NULL, &table, err) ||
                 psoann_train_options_new(&options, err) ||
                 pbnn_options_set(options, "hidden", "3", err) ||
                 psoann_train(table, options, &network, &wrong_bits, err);
    if (failed)
        fprintf(stderr, "%s\n", pbnn_error_message(err));
    else
        printf("%" PRIu64 " wrong bits, range %" PRId32 "\n", wrong_bits,
               psoann_network_range(network));
    psoann_network_free(network);
    psoann_table_free(table);
    pbnn_options_free(options);
    pbnn_error_free(err);
    return failed || wrong_bits > 0;
}

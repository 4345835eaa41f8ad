/* Finds a network for a full adder with no topology given, and lists the trade-off. */
#include <psoann.h>
#include <stdio.h>

enum { INPUTS = 3, OUTPUTS = 2, ROWS = 1 << INPUTS, MOST_POINTS = 8 };

static pbnn_status make_adder(psoann_table **table, pbnn_error *err)
{
    uint8_t values[ROWS][OUTPUTS];
    for (int row = 0; row < ROWS; row++) {
        int ones = (row & 1) + (row >> 1 & 1) + (row >> 2);
        values[row][0] = ones % 2;
        values[row][1] = ones / 2;
    }
    return psoann_table_new_complete(INPUTS, OUTPUTS, *values, NULL, NULL, table, err);
}

static void report(const psoann_trainer *trainer)
{
    uint32_t hidden[MOST_POINTS];
    int32_t ranges[MOST_POINTS];
    size_t count = psoann_trainer_trade_off(trainer, hidden, ranges, MOST_POINTS);
    for (size_t i = 0; i < count && i < MOST_POINTS; i++)
        printf("%u hidden neurons at range %d\n", (unsigned)hidden[i], (int)ranges[i]);
    puts(psoann_trainer_is_minimal(trainer) ? "minimal" : "the smallest found");
}

int main(void)
{
    pbnn_error *err = pbnn_error_new();
    psoann_table *table = NULL;
    psoann_trainer *trainer = NULL;
    pbnn_status status = make_adder(&table, err);
    if (status == PBNN_OK)
        status = psoann_trainer_new(table, NULL, NULL, &trainer, err);
    if (status == PBNN_OK)
        status = pbnn_job_run(psoann_trainer_job(trainer), err);
    if (status == PBNN_OK)
        report(trainer);
    else
        fprintf(stderr, "%s\n", pbnn_error_message(err));
    psoann_trainer_free(trainer);
    psoann_table_free(table);
    pbnn_error_free(err);
    return status != PBNN_OK;
}

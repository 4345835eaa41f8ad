#include "psoann/train/runs.h"

#include <stdarg.h>
#include <stdio.h>

psoann_table *run_part(const char *name)
{
    char path[64];
    psoann_table *table;
    snprintf(path, sizeof path, "hdl/alu74181/%s.pla", name);
    OK(psoann_table_load(test_source(path), NULL, &table, test_err));
    return table;
}

psoann_table *run_table(size_t inputs, size_t outputs, uint32_t (*function)(uint32_t row))
{
    psoann_table *table;
    uint8_t *values = pbnni_array(outputs << inputs, 1);
    for (size_t i = 0; i < outputs << inputs; i++)
        values[i] = (function((uint32_t)(i / outputs)) >> (i % outputs)) & 1;
    OK(psoann_table_new_complete(inputs, outputs, values, NULL, NULL, &table, test_err));
    free(values);
    return table;
}

uint32_t run_parity(uint32_t row)
{
    return (uint32_t)__builtin_parity(row);
}

psoann_table *run_random_table(struct rng *rng, size_t inputs, size_t outputs, size_t rows)
{
    psoann_table *table;
    pbnn_options *options;
    uint8_t *in = pbnni_array(rows, inputs), *out = pbnni_array(rows, outputs);
    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < inputs; i++)
            in[row * inputs + i] = (i < 32 && rows >> i ? row >> i : pbnni_rng_next(rng)) & 1;
        for (size_t k = 0; k < outputs; k++)
            out[row * outputs + k] =
                pbnni_rng_below(rng, 4) ? pbnni_rng_next(rng) & 1 : PSOANN_DONT_CARE;
    }
    OK(test_options(psoann_table_options_new, "unlisted=dont-care", &options));
    OK(psoann_table_new(inputs, outputs, rows, in, out, NULL, NULL, options, &table, test_err));
    pbnn_options_free(options);
    free(in);
    free(out);
    return table;
}

__attribute__((format(printf, 4, 0))) static pbnn_status make(const psoann_table *table,
                                                              const psoann_network *start,
                                                              psoann_trainer **trainer,
                                                              const char *format, va_list arguments)
{
    char settings[512];
    pbnn_options *options;
    vsnprintf(settings, sizeof settings, format, arguments);
    pbnn_status status = test_options(psoann_train_options_new, settings, &options);
    if (status != PBNN_OK)
        return status;
    status = psoann_trainer_new(table, start, options, trainer, test_err);
    pbnn_options_free(options);
    return status;
}

pbnn_status run_new(const psoann_table *table, const psoann_network *start,
                    psoann_trainer **trainer, const char *settings, ...)
{
    va_list arguments;
    va_start(arguments, settings);
    pbnn_status status = make(table, start, trainer, settings, arguments);
    va_end(arguments);
    return status;
}

struct run run_finish(psoann_trainer *trainer, const psoann_table *table)
{
    struct run run;
    psoann_check *check;
    double mse;
    pbnn_job *job = psoann_trainer_job(trainer);
    OK(pbnn_job_run(job, test_err));
    OK(psoann_trainer_result(trainer, &run.network, &run.wrong_bits, &mse, test_err));
    run.evaluations = pbnn_job_evaluations(job);
    run.iterations = psoann_trainer_iterations(trainer);
    run.stop = pbnn_job_stop_reason(job);
    psoann_trainer_free(trainer);
    OK(psoann_network_check(run.network, table, NULL, &check, test_err));
    REQUIRE(psoann_check_wrong_bits(check) == run.wrong_bits && psoann_check_mse(check) == mse,
            "the result differs from a check");
    REQUIRE(psoann_network_mark(run.network) == (run.wrong_bits ? PSOANN_INEXACT : PSOANN_EXACT),
            "the mark is wrong");
    psoann_check_free(check);
    return run;
}

struct run run_train(const psoann_table *table, const psoann_network *start, const char *settings,
                     ...)
{
    psoann_trainer *trainer;
    va_list arguments;
    va_start(arguments, settings);
    pbnn_status status = make(table, start, &trainer, settings, arguments);
    va_end(arguments);
    OK(status);
    return run_finish(trainer, table);
}

void run_require_same(struct run first, struct run second)
{
    char *one, *other;
    OK(psoann_network_to_json(first.network, &one, test_err));
    OK(psoann_network_to_json(second.network, &other, test_err));
    ck_assert_uint_eq(first.evaluations, second.evaluations);
    ck_assert_uint_eq(first.iterations, second.iterations);
    ck_assert_str_eq(one, other);
    pbnn_free(one);
    pbnn_free(other);
    psoann_network_free(second.network);
}

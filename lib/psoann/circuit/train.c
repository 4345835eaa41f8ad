/* One job that trains the parts of a circuit that have no network. */
#include "psoann/circuit/circuit.h"

#include "base/fail.h"
#include "base/option_table.h"

#include <pbnn/extend.h>

static const struct option_row rows[] = {BUDGET_OPTIONS, MACHINE_OPTIONS};
static const struct option_table table = OPTION_TABLE("circuit", rows);

pbnn_status psoann_circuit_options_new(pbnn_options **options, pbnn_error *err)
{
    return pbnni_options_make(&table, options, err);
}

void psoanni_training_clear(struct training *training)
{
    pbnn_job_free(training->job);
    pbnn_options_free(training->options);
    psoann_trainer_free(training->trainer);
    *training = (struct training){0};
}

static pbnn_status start_part(struct training *training, const struct part *part, pbnn_error *err)
{
    pbnn_options *options;
    TRY(psoann_train_options_new(&options, err));
    pbnn_status status = pbnni_options_pass(training->options, options, err);
    if (status == PBNN_OK)
        status = pbnni_options_pass(part->training, options, err);
    if (status == PBNN_OK)
        status = psoann_trainer_new(part->table, NULL, options, &training->trainer, err);
    pbnn_options_free(options);
    return status;
}

/* An inexact network is not saved, because its file would keep the next run from trying again. */
static pbnn_status finish_part(psoann_circuit *circuit, int32_t reason, pbnn_error *err)
{
    struct training *training = &circuit->training;
    struct part *part = &circuit->parts[training->part];
    psoann_network **network = &circuit->networks[training->part];
    uint64_t wrong_bits;
    TRY(psoann_trainer_result(training->trainer, network, &wrong_bits, NULL, err));
    psoann_trainer_free(training->trainer);
    training->trainer = NULL;
    psoann_table_free(part->table);
    part->table = NULL;
    part->state = PSOANN_PART_TRAINED;
    if (wrong_bits > 0)
        training->verdict = reason == PBNN_STOP_TARGET ? PBNN_STOP_DONE : reason;
    else if (part->network_path)
        return psoann_network_save(*network, part->network_path, err);
    return PBNN_OK;
}

static pbnn_status advance_part(psoann_circuit *circuit, pbnn_job *job, pbnn_error *err)
{
    struct training *training = &circuit->training;
    if (!training->trainer)
        return start_part(training, &circuit->parts[training->part], err);
    pbnn_job *inner = psoann_trainer_job(training->trainer);
    uint64_t spent = pbnn_job_evaluations(inner);
    TRY(pbnn_job_advance_inner(job, inner, err));
    pbnn_job_spend(job, pbnn_job_evaluations(inner) - spent);
    pbnn_job_set_progress(job, ((double)training->part + pbnn_job_progress(inner)) /
                                   (double)circuit->part_count);
    int32_t reason = pbnn_job_stop_reason(inner);
    return reason == PBNN_RUNNING ? PBNN_OK : finish_part(circuit, reason, err);
}

static pbnn_status step(void *state, pbnn_job *job, pbnn_error *err)
{
    psoann_circuit *circuit = state;
    struct training *training = &circuit->training;
    while (training->part < circuit->part_count && circuit->networks[training->part])
        training->part++;
    if (training->part == circuit->part_count) {
        pbnn_job_finish(job, training->verdict);
        return PBNN_OK;
    }
    return psoanni_blame_part(err, advance_part(circuit, job, err),
                              psoann_circuit_part_name(circuit, training->part));
}

/* The budgets and threads are for each part, so this job has no options of its own. */
static pbnn_status new_job(psoann_circuit *circuit, pbnn_job **job, pbnn_error *err)
{
    pbnn_options *none;
    TRY(pbnn_options_new(table.task, &none, err));
    pbnn_status status = pbnn_job_new(none, UINT64_MAX, step, circuit, job, err);
    pbnn_options_free(none);
    return status;
}

pbnn_status psoann_circuit_train(psoann_circuit *circuit, const pbnn_options *options,
                                 pbnn_job **job, pbnn_error *err)
{
    struct training training = {.verdict = PBNN_STOP_TARGET};
    TRY(pbnni_options_adopt(&table, options, &training.options, err));
    pbnn_status status = new_job(circuit, &training.job, err);
    if (status != PBNN_OK) {
        psoanni_training_clear(&training);
        return status;
    }
    psoanni_training_clear(&circuit->training);
    circuit->training = training;
    *job = training.job;
    return PBNN_OK;
}

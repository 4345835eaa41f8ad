/* The inside of a circuit. */
#ifndef CIRCUIT_CIRCUIT_H
#define CIRCUIT_CIRCUIT_H

#include "psoann/circuit/model.h"

#include <psoann/circuit.h>
#include <psoann/train.h>

struct part {
    char *table_path, *network_path; /* either may be NULL */
    psoann_table *table;             /* kept while the part is untrained */
    pbnn_options *training;          /* those of the file */
    size_t uses;
    int32_t state;
};

struct training {
    pbnn_job *job;
    pbnn_options *options;
    psoann_trainer *trainer; /* of `part`, or NULL between parts */
    size_t part;
    int32_t verdict; /* the job's stop reason, so far */
};

struct psoann_circuit {
    char *name, *comment;
    size_t part_count;
    struct part *parts;
    psoann_network **networks; /* NULL for an untrained part */
    struct wiring wiring;
    struct training training;
};

/* Fails with PBNN_ESTATE if a part is untrained. */
pbnn_status psoanni_circuit_assembly(const psoann_circuit *circuit, struct assembly *assembly,
                                     pbnn_error *err);

/* Puts the part's name before the message of a failure. Returns `status`, which may be PBNN_OK. */
pbnn_status psoanni_blame_part(pbnn_error *err, pbnn_status status, const char *name);

void psoanni_training_clear(struct training *training);

#endif

/* bench-train TABLE SEEDS [NAME=VALUE...]: trains once for each seed, and prints a JSON array with
 * the CPU time of each whole run, set-up and final check included. */
#include <inttypes.h>
#include <psoann.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static pbnn_error *err;

static void require(pbnn_status status)
{
    if (status == PBNN_OK)
        return;
    fprintf(stderr, "bench-train: %s\n", pbnn_error_message(err));
    exit(2);
}

static double cpu_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void train_once(const psoann_table *table, const pbnn_options *options)
{
    psoann_trainer *trainer;
    psoann_network *network;
    uint64_t wrong_bits;
    double start = cpu_seconds();
    require(psoann_trainer_new(table, NULL, options, &trainer, err));
    pbnn_job *job = psoann_trainer_job(trainer);
    require(pbnn_job_run(job, err));
    require(psoann_trainer_result(trainer, &network, &wrong_bits, NULL, err));
    printf("{\"cpu\": %.9f, \"wall\": %.9f, \"wrong_bits\": %" PRIu64 ", \"evaluations\": %" PRIu64
           ", \"iterations\": %" PRIu64 ", \"range\": %" PRId32 "}",
           cpu_seconds() - start, pbnn_job_seconds(job), wrong_bits, pbnn_job_evaluations(job),
           psoann_trainer_iterations(trainer), psoann_network_range(network));
    psoann_network_free(network);
    psoann_trainer_free(trainer);
}

int main(int argc, char **argv)
{
    psoann_table *table;
    pbnn_options *options;
    if (argc < 3) {
        fputs("usage: bench-train TABLE SEEDS [NAME=VALUE...]\n", stderr);
        return 2;
    }
    err = pbnn_error_new();
    require(psoann_table_load(argv[1], NULL, &table, err));
    require(psoann_train_options_new(&options, err));
    for (int i = 3; i < argc; i++) {
        char *value = argv[i] + strcspn(argv[i], "=");
        if (*value)
            *value++ = '\0';
        require(pbnn_options_set(options, argv[i], value, err));
    }
    putchar('[');
    for (uint64_t seed = 1; seed <= strtoull(argv[2], NULL, 10); seed++) {
        require(pbnn_options_set_int(options, "seed", seed, err));
        fputs(seed > 1 ? ",\n" : "", stdout);
        train_once(table, options);
    }
    puts("]");
    pbnn_options_free(options);
    psoann_table_free(table);
    pbnn_error_free(err);
    return 0;
}

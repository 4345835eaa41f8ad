/*
 * The C side of bench_interfaces.py: bench-interfaces SECONDS CASE OPERAND... [option=value...]
 * Prints the best CPU seconds for one call, and then the words of its answer.
 */
#include <inttypes.h>
#include <psoann.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { BATCHES = 5, MOST_OPERANDS = 2, MOST_WORDS = 80, TEXT_SIZE = 1 << 17 };

/* What the set-up prepares, and the answer of the last call. */
struct bench {
    const char *operands[MOST_OPERANDS];
    pbnn_options *options;
    pbnn_net *net;
    psoann_table *table;
    psoann_network *network;
    psoann_circuit *circuit;
    psoann_waveform *waveform;
    uint64_t *start;
    uint8_t *rows;
    size_t word_count;
    uint64_t words[MOST_WORDS];
    char text[TEXT_SIZE];
};

static pbnn_error *err;

static void must(pbnn_status status)
{
    if (status != PBNN_OK) {
        fprintf(stderr, "%s\n", pbnn_error_message(err));
        exit(EXIT_FAILURE);
    }
}

static void *room(size_t bytes)
{
    void *memory = malloc(bytes ? bytes : 1);
    if (!memory)
        must(pbnn_error_set(err, PBNN_ENOMEM, "out of memory"));
    return memory;
}

static void say(struct bench *b, uint64_t word)
{
    b->words[b->word_count++] = word;
}

static size_t number(const struct bench *b, size_t operand)
{
    return strtoul(b->operands[operand], NULL, 10);
}

static void with_net(struct bench *b)
{
    must(pbnn_net_load(b->operands[0], &b->net, err));
    size_t bytes = pbnn_state_words(pbnn_net_cells(b->net)) * sizeof *b->start;
    b->start = memset(room(bytes), 0, bytes);
    b->start[0] = 1;
}

static void with_table(struct bench *b)
{
    must(psoann_table_load(b->operands[0], NULL, &b->table, err));
}

static void with_network(struct bench *b)
{
    must(psoann_network_load(b->operands[0], &b->network, err));
}

static void with_network_and_table(struct bench *b)
{
    with_network(b);
    must(psoann_table_load(b->operands[1], NULL, &b->table, err));
}

static void with_rows(struct bench *b)
{
    with_network(b);
    size_t inputs = psoann_network_input_count(b->network), rows = number(b, 1);
    b->rows = room(rows * inputs);
    for (uint64_t row = 0; row < rows; row++)
        for (size_t i = 0; i < inputs; i++)
            b->rows[row * inputs + i] = i < 64 && row >> i & 1;
}

static void with_circuit(struct bench *b)
{
    must(psoann_circuit_load(b->operands[0], &b->circuit, err));
}

static void with_waveform(struct bench *b)
{
    must(psoann_waveform_load(b->operands[0], NULL, &b->waveform, err));
}

static void load(struct bench *b)
{
    pbnn_net *net;
    must(pbnn_net_load(b->operands[0], &net, err));
    say(b, pbnn_net_cells(net));
    pbnn_net_free(net);
}

/* Every interface hands out a value for each cell, so this one does too. */
static void simulate(struct bench *b)
{
    size_t cells = pbnn_net_cells(b->net), words = pbnn_state_words(cells), steps = number(b, 1);
    uint64_t *states = room((steps + 1) * words * sizeof *states);
    int8_t *values = room((steps + 1) * cells);
    must(pbnn_net_trajectory(b->net, b->start, steps, states, err));
    pbnn_state_unpack(cells, steps + 1, states, 0, values);
    pbnn_state_format(cells, 1, states + steps * words, b->text);
    free(states);
    free(values);
}

static void trace(struct bench *b)
{
    pbnn_trace *made;
    must(pbnn_trace_new(b->net, b->start, b->options, &made, err));
    must(pbnn_job_run(pbnn_trace_job(made), err));
    must(pbnn_trace_result(made, &b->words[0], &b->words[1], NULL, err));
    b->word_count = 2;
    pbnn_trace_free(made);
}

static void analyze(struct bench *b)
{
    pbnn_analysis *analysis;
    uint64_t period;
    must(pbnn_net_analyze(b->net, b->options, &analysis, err));
    must(pbnn_analysis_orbits(analysis, 0, 1, &period, NULL, NULL, NULL, err));
    say(b, pbnn_analysis_orbit_count(analysis));
    say(b, pbnn_analysis_max_transient(analysis));
    say(b, period);
    pbnn_analysis_free(analysis);
}

static void sample(struct bench *b)
{
    pbnn_sample *made;
    uint64_t hits;
    must(pbnn_sample_new(b->net, b->options, &made, err));
    must(pbnn_job_run(pbnn_sample_job(made), err));
    must(pbnn_sample_orbits(made, 1, NULL, &hits, NULL, NULL, NULL, err));
    say(b, pbnn_sample_orbit_count(made));
    say(b, hits);
    pbnn_sample_free(made);
}

static void robustness(struct bench *b)
{
    pbnn_robustness *made;
    must(pbnn_robustness_new(b->net, b->start, b->options, &made, err));
    must(pbnn_job_run(pbnn_robustness_job(made), err));
    say(b, pbnn_robustness_upsets(made));
    say(b, pbnn_robustness_returned(made));
    pbnn_robustness_free(made);
}

static void search(struct bench *b)
{
    pbnn_search *made;
    uint32_t rule, perm[MOST_WORDS];
    uint64_t period;
    must(pbnn_cn_rule((uint32_t)number(b, 1), &rule, err));
    must(pbnn_search_new(number(b, 0), &rule, 1, b->options, &made, err));
    must(pbnn_job_run(pbnn_search_job(made), err));
    must(pbnn_search_gbpos(made, 1, perm, NULL, &period, NULL, NULL, err));
    say(b, pbnn_search_count(made));
    say(b, period);
    for (size_t cell = 0; cell < pbnn_search_cells(made); cell++)
        say(b, perm[cell]);
    pbnn_search_free(made);
}

static void census(struct bench *b)
{
    pbnn_census *made;
    uint32_t rule;
    must(pbnn_cn_rule((uint32_t)number(b, 1), &rule, err));
    must(pbnn_census_new(number(b, 0), &rule, 1, b->options, &made, err));
    must(pbnn_job_run(pbnn_census_job(made), err));
    say(b, pbnn_census_classes(made));
    say(b, pbnn_census_count(made));
    pbnn_census_free(made);
}

static void write_verilog(struct bench *b, pbnn_netlist *netlist)
{
    char *text;
    pbnn_netlist_set_name(netlist, "top");
    must(pbnn_netlist_to_text(netlist, "verilog", &text, err));
    say(b, strlen(text));
    pbnn_free(text);
    pbnn_netlist_free(netlist);
}

static void core(struct bench *b)
{
    pbnn_netlist *netlist;
    must(pbnn_net_netlist(b->net, b->options, &netlist, err));
    write_verilog(b, netlist);
}

static void logic(struct bench *b)
{
    pbnn_netlist *netlist;
    must(psoann_network_netlist(b->network, b->options, &netlist, err));
    write_verilog(b, netlist);
}

static void circuit(struct bench *b)
{
    pbnn_netlist *netlist;
    must(psoann_circuit_netlist(b->circuit, b->options, &netlist, err));
    write_verilog(b, netlist);
}

static void table(struct bench *b)
{
    psoann_table *made;
    must(psoann_table_load(b->operands[0], b->options, &made, err));
    say(b, psoann_table_on_count(made));
    say(b, psoann_table_off_count(made));
    psoann_table_free(made);
}

static void train(struct bench *b)
{
    psoann_trainer *trainer;
    psoann_network *network;
    uint64_t wrong_bits;
    must(psoann_trainer_new(b->table, NULL, b->options, &trainer, err));
    must(pbnn_job_run(psoann_trainer_job(trainer), err));
    must(psoann_trainer_result(trainer, &network, &wrong_bits, NULL, err));
    say(b, pbnn_job_evaluations(psoann_trainer_job(trainer)));
    say(b, wrong_bits);
    say(b, psoann_network_hidden_count(network));
    say(b, (uint64_t)psoann_network_range(network));
    psoann_network_free(network);
    psoann_trainer_free(trainer);
}

static void check(struct bench *b)
{
    psoann_check *made;
    must(psoann_network_check(b->network, b->table, b->options, &made, err));
    say(b, psoann_check_wrong_bits(made));
    psoann_check_free(made);
}

static void eval(struct bench *b)
{
    size_t width = psoann_network_output_count(b->network), rows = number(b, 1);
    uint8_t *outputs = room(rows * width);
    must(psoann_network_eval(b->network, rows, b->rows, outputs, b->options, err));
    for (size_t i = 0; i < width; i++)
        b->text[i] = (char)('0' + outputs[(rows - 1) * width + i]);
    free(outputs);
}

static void generator(struct bench *b)
{
    psoann_generator *made;
    must(psoann_generator_new(b->waveform, b->options, &made, err));
    say(b, pbnn_net_cells(psoann_generator_net(made)));
    say(b, psoann_generator_period(made));
    say(b, psoann_network_hidden_count(psoann_generator_readout(made)));
    psoann_generator_free(made);
}

static const struct feature {
    const char *name;
    void (*call)(struct bench *);
    void (*set_up)(struct bench *);
    pbnn_status (*options_new)(pbnn_options **, pbnn_error *);
} features[] = {
    {"load", load, NULL, NULL},
    {"simulate", simulate, with_net, NULL},
    {"trace", trace, with_net, pbnn_trace_options_new},
    {"analyze", analyze, with_net, pbnn_analysis_options_new},
    {"sample", sample, with_net, pbnn_sample_options_new},
    {"robustness", robustness, with_net, pbnn_robustness_options_new},
    {"search", search, NULL, pbnn_search_options_new},
    {"census", census, NULL, pbnn_census_options_new},
    {"core", core, with_net, pbnn_core_options_new},
    {"table", table, NULL, psoann_table_options_new},
    {"train", train, with_table, psoann_train_options_new},
    {"check", check, with_network_and_table, psoann_eval_options_new},
    {"eval", eval, with_rows, psoann_eval_options_new},
    {"logic", logic, with_network, psoann_logic_options_new},
    {"circuit", circuit, with_circuit, psoann_logic_options_new},
    {"generator", generator, with_waveform, psoann_generator_options_new},
};

static void read_arguments(struct bench *b, const struct feature *feature, char **arguments)
{
    for (size_t operands = 0; *arguments; arguments++) {
        char *equals = strchr(*arguments, '=');
        if (equals && feature->options_new && (*arguments)[0] != '/') {
            if (!b->options)
                must(feature->options_new(&b->options, err));
            *equals = '\0';
            must(pbnn_options_set(b->options, *arguments, equals + 1, err));
        } else if (operands < MOST_OPERANDS) {
            b->operands[operands++] = *arguments;
        }
    }
}

static double batch(struct bench *b, const struct feature *feature, uint64_t calls)
{
    clock_t start = clock();
    for (uint64_t call = 0; call < calls; call++) {
        b->word_count = 0;
        feature->call(b);
    }
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static double best_time(struct bench *b, const struct feature *feature, double seconds)
{
    uint64_t calls = 1;
    double best = batch(b, feature, calls);
    while (best < seconds / BATCHES)
        best = batch(b, feature, calls *= 2);
    for (int round = 1; seconds > 0 && round < BATCHES; round++) {
        double spent = batch(b, feature, calls);
        best = spent < best ? spent : best;
    }
    return best / (double)calls;
}

int main(int argc, char **argv)
{
    static struct bench b;
    const struct feature *feature = features, *end = features + sizeof features / sizeof *features;
    while (argc > 3 && feature < end && strcmp(feature->name, argv[2]) != 0)
        feature++;
    if (argc <= 3 || feature == end) {
        fputs("usage: bench-interfaces SECONDS CASE OPERAND... [option=value...]\n", stderr);
        return EXIT_FAILURE;
    }
    err = pbnn_error_new();
    read_arguments(&b, feature, argv + 3);
    if (feature->set_up)
        feature->set_up(&b);
    printf("%.9g", best_time(&b, feature, strtod(argv[1], NULL)));
    for (size_t i = 0; i < b.word_count; i++)
        printf(" %" PRIu64, b.words[i]);
    printf(" %s\n", b.text);
    return EXIT_SUCCESS;
}

#include "support/nets.h"

#include "base/memory.h"

#include <stdio.h>

static void finish(struct test_net *made)
{
    uint32_t rules[TEST_MOST_CELLS];
    for (unsigned i = 0; i < made->cells; i++)
        rules[i] = made->rules[i];
    OK(pbnn_net_new(made->cells, rules, made->cells, made->perm, &made->net, test_err));
}

struct test_net test_net_new(struct rng *rng, unsigned cells, unsigned rule)
{
    struct test_net made = {.cells = cells};
    for (unsigned i = 0; i < cells; i++) {
        unsigned other = rng ? pbnni_rng_below(rng, i + 1) : i;
        made.perm[i] = made.perm[other];
        made.perm[other] = i + 1;
        made.rules[i] = (uint8_t)(rng && rule == RULE_FOR_EACH_CELL ? pbnni_rng_next(rng) : rule);
    }
    finish(&made);
    return made;
}

struct test_net test_net_parse(unsigned rule, const char *perm)
{
    struct test_net made = {0};
    size_t cells = 0;
    OK(pbnn_perm_parse(perm, made.perm, TEST_MOST_CELLS, &cells, test_err));
    made.cells = (unsigned)cells;
    memset(made.rules, (int)rule, cells);
    finish(&made);
    return made;
}

pbnn_net *test_net_from_text(const char *text)
{
    pbnn_net *net = NULL;
    OK(pbnn_net_parse(text, strlen(text), &net, test_err));
    return net;
}

pbnn_net *test_net_as_graph(const struct test_net *net)
{
    char *text = NULL;
    OK(pbnn_net_to_text(net->net, "bnet", &text, test_err));
    pbnn_net *graph = test_net_from_text(text);
    pbnn_free(text);
    return graph;
}

void test_net_step(const struct test_net *net, const uint64_t *state, uint64_t *next)
{
    unsigned cells = net->cells;
    memset(next, 0, pbnni_words(cells) * sizeof *next);
    for (unsigned i = 0; i < cells; i++) {
        unsigned j = net->perm[i] - 1;
        unsigned input = 4U * pbnni_bit(state, (j + cells - 1) % cells) + 2U * pbnni_bit(state, j) +
                         pbnni_bit(state, (j + 1) % cells);
        if (net->rules[j] >> input & 1)
            pbnni_set_bit(next, i);
    }
}

void test_random_states(struct rng *rng, size_t cells, size_t count, uint64_t *states)
{
    for (size_t i = 0; i < count; i++)
        for (size_t cell = 0; cell < cells; cell += 64)
            *states++ = pbnni_rng_next(rng) & pbnni_low_mask(cells - cell);
}

pbnn_status test_options(pbnn_status (*make)(pbnn_options **, pbnn_error *), const char *settings,
                         pbnn_options **options)
{
    char name[64], value[512];
    int length;
    pbnn_status status = make(options, test_err);
    while (status == PBNN_OK && sscanf(settings, " %63[^=]=%511s%n", name, value, &length) == 2) {
        settings += length;
        status = pbnn_options_set(*options, name, value, test_err);
        if (status != PBNN_OK)
            pbnn_options_free(*options);
    }
    return status;
}

const char *test_simd(size_t number)
{
    size_t count = 1;
    while (pbnn_simd_name(count))
        count++;
    return pbnn_simd_name(number % count);
}

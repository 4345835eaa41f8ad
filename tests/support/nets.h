/* Networks for tests, with what the plain reference needs to know of them. */
#ifndef SUPPORT_NETS_H
#define SUPPORT_NETS_H

#include "base/random.h"
#include "support/plain.h"
#include "support/test.h"

enum { TEST_MOST_CELLS = 200, RULE_FOR_EACH_CELL = 256 };

struct test_net {
    pbnn_net *net;
    unsigned cells;
    uint8_t rules[TEST_MOST_CELLS];
    uint32_t perm[TEST_MOST_CELLS];
};

/* A random permutation, or the identity if `rng` is NULL. Free its `net`. */
struct test_net test_net_new(struct rng *rng, unsigned cells, unsigned rule);

/* `perm` is a text for pbnn_perm_parse(). */
struct test_net test_net_parse(unsigned rule, const char *perm);

/* The same network, written as .bnet and read back. */
pbnn_net *test_net_as_graph(const struct test_net *net);

pbnn_net *test_net_from_text(const char *text);

/* The plain update of a state of any size. */
void test_net_step(const struct test_net *net, const uint64_t *state, uint64_t *next);

void test_random_states(struct rng *rng, size_t cells, size_t count, uint64_t *states);

/* Options from a text of `name=value` words. */
pbnn_status test_options(pbnn_status (*make)(pbnn_options **, pbnn_error *), const char *settings,
                         pbnn_options **options);

/* An instruction set of this CPU, chosen by any number. */
const char *test_simd(size_t number);

#endif

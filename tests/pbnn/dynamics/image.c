#include "pbnn/dynamics/image.h"
#include "support/nets.h"

#include <stdlib.h>

TEST(weights_count_the_preimages_for_every_rule)
{
    enum { BATCH = 37 };
    for (unsigned rule = 0; rule <= RULE_FOR_EACH_CELL; rule++) {
        struct rng rng = {rule};
        struct test_net net = test_net_new(&rng, 3 + rule % 9, rule);
        uint32_t *next = plain_successors(net.cells, net.rules, net.perm);
        uint64_t preimages[1 << 11] = {0}, states[BATCH], weights[BATCH];
        for (uint32_t x = 0; x < 1U << net.cells; x++)
            preimages[next[x]]++;
        struct image image;
        OK(pbnni_image_init(&image, net.cells, pbnn_net_rules(net.net), net.perm, false, test_err));
        struct image_cursor cursor = {.end = image.high_count};
        uint64_t total = 0;
        for (size_t count; (count = pbnni_image_fill(&image, &cursor, states, weights, BATCH));)
            for (size_t i = 0; i < count; i++) {
                REQUIRE(weights[i] && preimages[states[i]] == weights[i], "rule %u", rule);
                preimages[states[i]] = 0;
                total += weights[i];
            }
        REQUIRE(total == 1U << net.cells, "rule %u misses states", rule);
        pbnni_image_free(&image);
        pbnn_net_free(net.net);
        free(next);
    }
}

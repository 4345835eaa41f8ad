#include "psoann/train/runs.h"

/* The obstacle holds `words`, or there is none if that is NULL. Frees the table. */
static void require_obstacle(psoann_table *table, const char *settings, const char *words)
{
    psoann_trainer *trainer;
    OK(run_new(table, NULL, &trainer, "%s", settings));
    const char *obstacle = psoann_trainer_obstacle(trainer);
    REQUIRE(words ? obstacle && strstr(obstacle, words) : !obstacle, "%s: %s", settings,
            obstacle ? obstacle : "none");
    psoann_trainer_free(trainer);
    psoann_table_free(table);
}

static psoann_table *listed(const char *text)
{
    psoann_table *table;
    pbnn_options *options;
    OK(test_options(psoann_table_options_new, "unlisted=dont-care outputs=y format=csv", &options));
    OK(psoann_table_parse(text, strlen(text), options, &table, test_err));
    pbnn_options_free(options);
    return table;
}

TEST(the_true_part_1_needs_a_hidden_layer)
{
    require_obstacle(run_part("part1"), "hidden=0", "output E both rises and falls with input B");
    require_obstacle(run_part("part1"), "hidden=1,5", "rises and falls");
    require_obstacle(run_part("part1"), "hidden=2", NULL);
    require_obstacle(run_part("part1"), "hidden=0 error_goal=0.1", NULL);
    require_obstacle(run_part("part1_paper"), "hidden=0", NULL);
}

static uint32_t high_inputs_differ(uint32_t row)
{
    return run_parity(row >> 8);
}

TEST(inputs_that_vary_between_words_are_tested)
{
    require_obstacle(run_table(10, 1, high_inputs_differ), "hidden=0", "input x9");
}

TEST(listed_rows_are_tested_and_free_ones_prove_nothing)
{
    require_obstacle(listed("a,b,c,y\n0,0,1,0\n1,0,1,1\n0,1,1,1\n1,1,1,0\n"), "hidden=0",
                     "input a");
    require_obstacle(listed("a,b,c,y\n0,0,1,0\n1,0,1,1\n0,1,1,1\n1,1,0,0\n"), "hidden=0", NULL);
    require_obstacle(listed("a,b,y\n0,0,0\n1,0,1\n0,1,1\n1,1,x\n"), "hidden=0", NULL);
}

static uint32_t decode(uint32_t row)
{
    return UINT32_C(1) << row;
}

TEST(a_narrow_layer_cannot_carry_many_patterns)
{
    require_obstacle(run_table(3, 8, decode), "hidden=5,2", "at least 8 patterns");
    require_obstacle(run_table(3, 8, decode), "hidden=3", NULL);
}

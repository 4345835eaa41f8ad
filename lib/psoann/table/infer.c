/*
 * Finding the inputs of a table that does not mark them. If k leading columns take every
 * combination, so do fewer; if they determine the rest, so do more. So only the most columns that
 * take every combination need to be tried first.
 */
#include "psoann/table/build.h"

#include <stdio.h>

static bool is_full(const uint64_t *seen, size_t inputs)
{
    size_t rows = (size_t)1 << inputs;
    for (size_t word = 0; word < pbnni_words(rows); word++)
        if (seen[word] != pbnni_low_mask(rows))
            return false;
    return true;
}

/* Forgets the last of `inputs` columns. */
static void fold(uint64_t *seen, size_t inputs)
{
    size_t half = (size_t)1 << (inputs - 1);
    if (half < 64)
        seen[0] = (seen[0] | seen[0] >> half) & pbnni_low_mask(half);
    for (size_t word = 0; word < half / 64; word++)
        seen[word] |= seen[word + half / 64];
}

static pbnn_status count_covering_columns(const struct row_list *list, size_t *count,
                                          pbnn_error *err)
{
    size_t inputs = MIN(list->columns - 1, TABLE_MAX_EXPANDED_INPUTS);
    while (inputs && list->count < (size_t)1 << inputs &&
           !psoanni_rows_have_dont_care(list, 0, inputs))
        inputs--;
    TRY(psoanni_rows_check_work(list, inputs, 1, err));
    uint64_t *seen = pbnni_array(pbnni_words((size_t)1 << inputs), sizeof *seen);
    if (!seen)
        return pbnni_no_memory(err);
    for (size_t row = 0; row < list->count; row++)
        psoanni_cube_paint(rows_cube(list, row, inputs), seen);
    while (inputs && !is_full(seen, inputs))
        fold(seen, inputs--);
    free(seen);
    *count = inputs;
    return PBNN_OK;
}

#define ASK_FOR_OUTPUTS                                                                            \
    "cannot tell the inputs from the outputs, so name the outputs with --outputs"

/* A column that is a don't-care somewhere may complete every combination and yet be an output. */
static pbnn_status drop_needless_inputs(const struct row_list *list, const struct names *names,
                                        struct build_rules rules, psoann_table **table,
                                        pbnn_error *err)
{
    while (rules.inputs > 1 && psoanni_rows_have_dont_care(list, rules.inputs - 1, rules.inputs)) {
        psoann_table *smaller;
        rules.inputs--;
        pbnn_status status = psoanni_table_build(list, names, rules, &smaller, NULL);
        if (status == PBNN_ENOMEM)
            return pbnni_no_memory(err);
        if (status != PBNN_OK)
            break;
        psoann_table_free(*table);
        *table = smaller;
    }
    return PBNN_OK;
}

pbnn_status psoanni_table_infer(const struct row_list *list, const struct names *names,
                                psoann_table **table, pbnn_error *err)
{
    struct build_rules rules = {.unlisted = UNLISTED_REFUSED, .from_file = true};
    if (list->columns < 2)
        return psoanni_table_check_shape(list->columns, 0, err);
    TRY(count_covering_columns(list, &rules.inputs, err));
    if (rules.inputs == 0)
        return pbnni_fail(err, PBNN_EFORMAT, ASK_FOR_OUTPUTS);
    psoann_table *made;
    pbnn_status status = psoanni_table_build(list, names, rules, &made, err);
    if (status == PBNN_EFORMAT) {
        char context[MESSAGE_SIZE];
        snprintf(context, sizeof context, ASK_FOR_OUTPUTS ". If the inputs end at \"%.80s\"",
                 names->items[rules.inputs - 1]);
        return pbnni_blame(err, status, context);
    }
    TRY(status);
    status = drop_needless_inputs(list, names, rules, &made, err);
    if (status == PBNN_OK)
        *table = made;
    else
        psoann_table_free(made);
    return status;
}

/* Making a PBNN, and its two layers on one state. */
#include "base/memory.h"
#include "pbnn/dynamics/net.h"
#include "pbnn/dynamics/perm.h"
#include "pbnn/dynamics/ring_kernel.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LIST_RULE(rule) rule,
static const uint8_t cn_rules[] = {EACH_CN_RULE(LIST_RULE)};

pbnn_status pbnn_cn_rule(uint32_t cn, uint32_t *rule, pbnn_error *err)
{
    if (cn >= COUNT_OF(cn_rules))
        return pbnni_fail(err, PBNN_ERANGE,
                          "cn is %" PRIu32 ", but connection numbers run from 0 to 7", cn);
    *rule = cn_rules[cn];
    return PBNN_OK;
}

int32_t pbnn_rule_cn(uint32_t rule)
{
    for (size_t cn = 0; cn < COUNT_OF(cn_rules); cn++)
        if (cn_rules[cn] == rule)
            return (int32_t)cn;
    return -1;
}

static pbnn_status check_rules(size_t cells, const uint32_t *rules, size_t count, pbnn_error *err)
{
    if (count != 1 && count != cells)
        return pbnni_fail(err, PBNN_EINVAL,
                          "there are %zu rules; give one, or one for each of the %zu cells", count,
                          cells);
    for (size_t i = 0; i < count; i++)
        if (rules[i] > UINT8_MAX)
            return pbnni_fail(err, PBNN_ERANGE,
                              "a rule is %" PRIu32 ", but Wolfram rules run from 0 to 255",
                              rules[i]);
    return PBNN_OK;
}

static void set_rules(pbnn_net *net, const uint32_t *rules, size_t count)
{
    struct ring *ring = &net->ring;
    ring->rule_count = 1;
    for (size_t cell = 0; cell < net->cells; cell++) {
        uint32_t rule = ring->rules[cell] = rules[count == 1 ? 0 : cell];
        if (rule != rules[0])
            ring->rule_count = net->cells;
        for (unsigned i = 0; i < NEIGHBOURHOODS; i++)
            ring->masks[cell / 64][i] |= (uint64_t)(rule >> i & 1) << cell % 64;
    }
}

/* Each hidden cell doubles the part of its window's table that is filled. */
static bool make_windows(pbnn_net *net)
{
    struct ring *ring = &net->ring;
    uint64_t place[MOST_WINDOWED_CELLS];
    ring->windows =
        pbnni_array((net->cells + WINDOW_CELLS - 1) / WINDOW_CELLS, sizeof *ring->windows);
    if (!ring->windows)
        return false;
    for (size_t cell = 0; cell < net->cells; cell++)
        place[ring->perm[cell] - 1] = UINT64_C(1) << cell;
    for (size_t hidden = 0; hidden % WINDOW_CELLS || hidden < net->cells; hidden++) {
        uint64_t *table = ring->windows[hidden / WINDOW_CELLS];
        size_t run = (size_t)1 << hidden % WINDOW_CELLS;
        memcpy(table + 4 * run, table, 4 * run * sizeof *table);
        for (unsigned bits = 0; hidden < net->cells && bits < NEIGHBOURHOODS; bits++) {
            /* The left neighbour is a window's lowest bit, and a rule's highest. */
            unsigned neighbourhood = (bits & 1) << 2 | (bits & 2) | bits >> 2;
            for (size_t i = 0; ring->rules[hidden] >> neighbourhood & 1 && i < run; i++)
                table[bits * run + i] |= place[hidden];
        }
    }
    return true;
}

static bool set_ring(pbnn_net *net, const uint32_t *rules, size_t rule_count, const uint32_t *perm)
{
    struct ring *ring = &net->ring;
    net->is_pbnn = true;
    net->names = pbnni_array(net->cells, sizeof *net->names);
    ring->rules = pbnni_array(net->cells, sizeof *ring->rules);
    ring->perm = pbnni_array(net->cells, sizeof *ring->perm);
    ring->masks = pbnni_array(net->words, sizeof *ring->masks);
    if (!net->names || !ring->rules || !ring->perm || !ring->masks)
        return false;
    for (uint32_t cell = 0; cell < net->cells; cell++) {
        ring->perm[cell] = perm ? perm[cell] : cell + 1;
        snprintf(net->names[cell], sizeof *net->names, "x%u", (unsigned)(uint16_t)cell + 1);
    }
    set_rules(net, rules, rule_count);
    return net->cells > MOST_WINDOWED_CELLS || make_windows(net);
}

pbnn_status pbnn_net_new(size_t cells, const uint32_t *rules, size_t rule_count,
                         const uint32_t *perm, pbnn_net **net, pbnn_error *err)
{
    TRY(pbnni_perm_check(cells, perm, err));
    TRY(check_rules(cells, rules, rule_count, err));
    pbnn_net *made = pbnni_net_blank(cells);
    if (!made || !set_ring(made, rules, rule_count, perm)) {
        pbnn_net_free(made);
        return pbnni_no_memory(err);
    }
    *net = made;
    return PBNN_OK;
}

pbnn_status pbnn_net_new_cn(size_t cells, uint32_t cn, const uint32_t *perm, pbnn_net **net,
                            pbnn_error *err)
{
    uint32_t rule;
    TRY(pbnn_cn_rule(cn, &rule, err));
    return pbnn_net_new(cells, &rule, 1, perm, net, err);
}

/* Applies every cell's rule at once. */
static uint64_t apply_rules(const uint64_t masks[NEIGHBOURHOODS], uint64_t left, uint64_t centre,
                            uint64_t right)
{
    uint64_t pick[4];
    for (unsigned i = 0; i < 4; i++)
        pick[i] = masks[2 * i] ^ (right & (masks[2 * i] ^ masks[2 * i + 1]));
    uint64_t low = pick[0] ^ (centre & (pick[0] ^ pick[1]));
    uint64_t high = pick[2] ^ (centre & (pick[2] ^ pick[3]));
    return low ^ (left & (low ^ high));
}

/* `hidden` may be `state`. */
void pbnni_ring_hidden(const pbnn_net *net, const uint64_t *state, uint64_t *hidden)
{
    size_t last = net->cells - 1;
    uint64_t below = pbnni_bit(state, last), wrapped = (state[0] & 1) << last % 64;
    for (size_t word = 0; word < net->words; word++) {
        uint64_t centre = state[word];
        uint64_t above = word + 1 < net->words ? state[word + 1] << 63 : wrapped;
        hidden[word] =
            apply_rules(net->ring.masks[word], centre << 1 | below, centre, centre >> 1 | above);
        below = centre >> 63;
    }
}

void pbnni_ring_permute(const pbnn_net *net, const uint64_t *hidden, uint64_t *next)
{
    for (size_t first = 0; first < net->cells; first += 64) {
        uint64_t word = 0;
        for (size_t cell = MIN(first + 64, net->cells); cell-- > first;)
            word = word << 1 | pbnni_bit(hidden, net->ring.perm[cell] - 1);
        next[first / 64] = word;
    }
}

/* Making a PBNN, and its two layers on one state. */
#include "base/memory.h"
#include "pbnn/dynamics/net.h"
#include "pbnn/dynamics/perm.h"

#include <inttypes.h>
#include <stdio.h>

static const uint8_t cn_rules[] = {23, 43, 77, 142, 113, 178, 212, 232};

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

static void set_wiring(pbnn_net *net)
{
    uint64_t place[64];
    for (size_t cell = 0; cell < net->cells; cell++)
        place[net->ring.perm[cell] - 1] = UINT64_C(1) << cell;
    for (size_t hidden = 0; hidden < net->cells; hidden++) {
        uint64_t *table = net->ring.wiring[hidden / 8];
        size_t half = (size_t)1 << hidden % 8;
        for (size_t i = 0; i < half; i++)
            table[half + i] = table[i] | place[hidden];
    }
}

pbnn_status pbnn_net_new(size_t cells, const uint32_t *rules, size_t rule_count,
                         const uint32_t *perm, pbnn_net **net, pbnn_error *err)
{
    TRY(pbnni_perm_check(cells, perm, err));
    TRY(check_rules(cells, rules, rule_count, err));
    pbnn_net *made = pbnni_net_blank(cells);
    if (!made)
        return pbnni_no_memory(err);
    struct ring *ring = &made->ring;
    made->is_pbnn = true;
    made->names = pbnni_array(cells, sizeof *made->names);
    ring->rules = pbnni_array(cells, sizeof *ring->rules);
    ring->perm = pbnni_array(cells, sizeof *ring->perm);
    ring->masks = pbnni_array(made->words, sizeof *ring->masks);
    ring->wiring = pbnni_array(made->words == 1 ? (cells + 7) / 8 : 0, sizeof *ring->wiring);
    if (!made->names || !ring->rules || !ring->perm || !ring->masks || !ring->wiring) {
        pbnn_net_free(made);
        return pbnni_no_memory(err);
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        ring->perm[cell] = perm ? perm[cell] : cell + 1;
        snprintf(made->names[cell], sizeof *made->names, "x%u", (unsigned)(uint16_t)cell + 1);
    }
    set_rules(made, rules, rule_count);
    if (made->words == 1)
        set_wiring(made);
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

/* `hidden` may be `state`. */
void pbnni_ring_hidden(const pbnn_net *net, const uint64_t *state, uint64_t *hidden)
{
    size_t last = net->cells - 1;
    uint64_t below = pbnni_bit(state, last), wrapped = (state[0] & 1) << last % 64;
    for (size_t word = 0; word < net->words; word++) {
        uint64_t centre = state[word];
        uint64_t above = word + 1 < net->words ? state[word + 1] << 63 : wrapped;
        hidden[word] = pbnni_apply_rules(net->ring.masks[word], centre << 1 | below, centre,
                                         centre >> 1 | above);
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

/* What all networks share. */
#include "pbnn/dynamics/net.h"

#include "base/memory.h"

pbnn_net *pbnni_net_blank(size_t cells)
{
    pbnn_net *net = pbnni_array(1, sizeof *net);
    if (net) {
        atomic_init(&net->references, 1);
        net->cells = net->free_cells = cells;
        net->words = pbnni_words(cells);
    }
    return net;
}

pbnn_net *pbnni_net_retain(const pbnn_net *net)
{
    pbnn_net *shared = (pbnn_net *)net;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void pbnn_net_free(pbnn_net *net)
{
    if (!net || atomic_fetch_sub(&net->references, 1) != 1)
        return;
    free(net->ring.rules);
    free(net->ring.perm);
    free(net->ring.masks);
    free(net->ring.windows);
    pbnn_netlist_free(net->graph.netlist);
    pbnni_program_free(&net->graph.program);
    free(net->graph.ties);
    free(net->graph.fixed_mask);
    free(net->graph.fixed_bits);
    free(net->names);
    free(net);
}

size_t pbnn_net_cells(const pbnn_net *net)
{
    return net->cells;
}

size_t pbnn_net_free_cells(const pbnn_net *net)
{
    return net->free_cells;
}

int32_t pbnn_net_is_pbnn(const pbnn_net *net)
{
    return net->is_pbnn;
}

size_t pbnn_net_rule_count(const pbnn_net *net)
{
    return net->ring.rule_count;
}

const uint32_t *pbnn_net_rules(const pbnn_net *net)
{
    return net->ring.rules;
}

const uint32_t *pbnn_net_perm(const pbnn_net *net)
{
    return net->ring.perm;
}

const char *pbnn_net_cell_name(const pbnn_net *net, size_t cell)
{
    if (cell < 1 || cell > net->cells)
        return NULL;
    return net->is_pbnn ? net->names[cell - 1]
                        : pbnn_netlist_input_name(net->graph.netlist, cell - 1);
}

int32_t pbnn_net_cell_fixed(const pbnn_net *net, size_t cell)
{
    if (net->is_pbnn || cell < 1 || cell > net->cells || net->graph.ties[cell - 1] == TIE_NONE)
        return -1;
    return net->graph.ties[cell - 1] == TIE_HIGH;
}

static pbnn_status check_fixed(const pbnn_net *net, const uint64_t *state, pbnn_error *err)
{
    for (size_t word = 0; word < net->words; word++) {
        uint64_t wrong = (state[word] ^ net->graph.fixed_bits[word]) & net->graph.fixed_mask[word];
        if (wrong) {
            size_t cell = 64 * word + (size_t)__builtin_ctzll(wrong) + 1;
            int value = (int)pbnn_net_cell_fixed(net, cell);
            return pbnni_fail(err, PBNN_ERANGE, "a state has %.80s at %d, but it is fixed at %d",
                              pbnn_net_cell_name(net, cell), !value, value);
        }
    }
    return PBNN_OK;
}

pbnn_status pbnni_net_check_states(const pbnn_net *net, size_t count, const uint64_t *states,
                                   pbnn_error *err)
{
    size_t words = net->words;
    uint64_t top = 0;
    for (size_t i = 1; i <= count; i++)
        top |= states[i * words - 1];
    if (top & ~pbnni_low_mask(net->cells - 64 * (words - 1)))
        return pbnni_fail(err, PBNN_ERANGE, "a state has a bit set past cell %zu, the last",
                          net->cells);
    for (size_t i = 0; net->free_cells < net->cells && i < count; i++)
        TRY(check_fixed(net, states + i * words, err));
    return PBNN_OK;
}

int pbnni_state_compare(size_t words, const uint64_t *a, const uint64_t *b)
{
    while (words--)
        if (a[words] != b[words])
            return a[words] < b[words] ? -1 : 1;
    return 0;
}

#include "netlist/count.h"

#include "netlist/graph.h"

enum { MOST_UNARY_BOUND = 4 };

/* Uses AND and OR alone, which stay readable when written out as one expression. */
static struct comparison compare_in_unary(pbnn_netlist *netlist, const pbnn_signal *bits,
                                          size_t count, size_t bound)
{
    pbnn_signal at_least[MOST_UNARY_BOUND + 2] = {PBNN_HIGH};
    for (size_t i = 0; i < count; i++)
        for (size_t k = bound + 1; k > 0; k--)
            at_least[k] = pbnn_netlist_or(netlist, at_least[k],
                                          pbnn_netlist_and(netlist, at_least[k - 1], bits[i]));
    return (struct comparison){pbnni_invert(at_least[bound]), at_least[bound + 1]};
}

/* Returns the parity of `bits`, from a balanced tree of adders. Each adder's carry is appended to
 * `*carries`, which may trail `bits` in the same array. An even `count` takes one half adder. */
static pbnn_signal add_column(pbnn_netlist *netlist, const pbnn_signal *bits, size_t count,
                              pbnn_signal **carries)
{
    if (count <= 1)
        return count ? bits[0] : PBNN_LOW;
    size_t third = count / 3 | 1;
    pbnn_signal a = add_column(netlist, bits, third, carries);
    pbnn_signal b = add_column(netlist, bits + third, third, carries);
    pbnn_signal carry = add_column(netlist, bits + 2 * third, count - 2 * third, carries);
    pbnn_signal sum = pbnni_full_adder(netlist, a, b, &carry);
    *(*carries)++ = carry;
    return sum;
}

struct comparison pbnni_compare_count(pbnn_netlist *netlist, pbnn_signal *bits, size_t count,
                                      uint64_t bound)
{
    if (bound > count)
        return (struct comparison){PBNN_HIGH, PBNN_LOW};
    if (bound <= MOST_UNARY_BOUND)
        return compare_in_unary(netlist, bits, count, (size_t)bound);
    struct comparison sum = {PBNN_LOW, PBNN_LOW};
    for (; count > 0; count /= 2, bound /= 2) {
        pbnn_signal *carries = bits;
        pbnn_signal digit = add_column(netlist, bits, count, &carries);
        pbnn_signal wanted = bound % 2 ? PBNN_HIGH : PBNN_LOW;
        sum.above = pbnn_netlist_majority(netlist, sum.above, digit, pbnni_invert(wanted));
        sum.below = pbnn_netlist_majority(netlist, sum.below, pbnni_invert(digit), wanted);
    }
    return sum;
}

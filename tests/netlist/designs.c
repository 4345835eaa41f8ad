#include "netlist/designs.h"

#include "base/fail.h"
#include "base/random.h"
#include "support/test.h"

enum { MOST_VALUES = 2048, RECENT = 12 };

const uint64_t design_columns[DESIGN_INPUTS] = {
    0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
    0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000,
};

struct known {
    pbnn_signal signal;
    uint64_t rows;
};

struct pool {
    pbnn_netlist *netlist;
    struct rng rng;
    struct known values[MOST_VALUES];
    uint32_t count;
};

/* Recent values are favoured, which gives long chains and reconvergence. */
static struct known pick(struct pool *pool)
{
    uint32_t reach = pool->count > RECENT && pbnni_rng_below(&pool->rng, 2) ? RECENT : pool->count;
    struct known value = pool->values[pool->count - 1 - pbnni_rng_below(&pool->rng, reach)];
    if (pbnni_rng_below(&pool->rng, 2))
        return value;
    return (struct known){pbnn_netlist_not(pool->netlist, value.signal), ~value.rows};
}

static void keep(struct pool *pool, pbnn_signal signal, uint64_t rows)
{
    pool->values[pool->count++] = (struct known){signal, rows};
}

static void add_random_gate(struct pool *pool)
{
    pbnn_netlist *netlist = pool->netlist;
    struct known a = pick(pool), b = pick(pool), c = pick(pool);
    uint64_t majority = (a.rows & b.rows) | (a.rows & c.rows) | (b.rows & c.rows);
    pbnn_signal sum[2];
    switch (pbnni_rng_below(&pool->rng, 6)) {
    case 0:
        keep(pool, pbnn_netlist_and(netlist, a.signal, b.signal), a.rows & b.rows);
        break;
    case 1:
        keep(pool, pbnn_netlist_or(netlist, a.signal, b.signal), a.rows | b.rows);
        break;
    case 2:
        keep(pool, pbnn_netlist_xor(netlist, a.signal, b.signal), a.rows ^ b.rows);
        break;
    case 3:
        keep(pool, pbnn_netlist_mux(netlist, a.signal, b.signal, c.signal),
             (a.rows & b.rows) | (~a.rows & c.rows));
        break;
    case 4:
        keep(pool, pbnn_netlist_majority(netlist, a.signal, b.signal, c.signal), majority);
        break;
    default:
        pbnn_netlist_add(netlist, 1, &a.signal, &b.signal, c.signal, sum);
        keep(pool, sum[0], a.rows ^ b.rows ^ c.rows);
        keep(pool, sum[1], majority);
    }
}

pbnn_netlist *design_random(uint64_t seed, size_t size, uint64_t expected[DESIGN_OUTPUTS])
{
    static struct pool pool;
    REQUIRE(2 * size + DESIGN_INPUTS < MOST_VALUES, "the design is too large");
    pool = (struct pool){.rng = pbnni_rng_stream(seed, size, 0)};
    OK(pbnn_netlist_new("random", &pool.netlist, test_err));
    keep(&pool, PBNN_LOW, 0);
    for (int i = 0; i < DESIGN_INPUTS; i++)
        keep(&pool, pbnn_netlist_input(pool.netlist, (char[]){(char)('a' + i), 0}),
             design_columns[i]);
    for (size_t i = 0; i < size; i++)
        add_random_gate(&pool);
    for (int i = 0; i < DESIGN_OUTPUTS; i++) {
        struct known value = pick(&pool);
        pbnn_netlist_output(pool.netlist, "y", value.signal);
        expected[i] = value.rows;
    }
    return pool.netlist;
}

pbnn_status design_counter(pbnn_netlist **counter)
{
    TRY(pbnn_netlist_new("counter", counter, test_err));
    pbnn_netlist *netlist = *counter;
    pbnn_netlist_clock(netlist, "clk");
    pbnn_signal rst = pbnn_netlist_input(netlist, "rst"), en = pbnn_netlist_input(netlist, "en");
    pbnn_signal count[3], next[4], zero[3] = {PBNN_LOW, PBNN_LOW, PBNN_LOW};
    pbnn_netlist_register(netlist, "value", 3, (uint8_t[]){1, 0, 1}, count);
    pbnn_netlist_add(netlist, 3, count, zero, PBNN_HIGH, next);
    pbnn_netlist_drive(netlist, count, next, en, rst);
    pbnn_netlist_output_vector(netlist, "count", 3, count);
    return PBNN_OK;
}

/* pbnn.Census: the counts over all identifiers of one size, and the stream of its GBPOs. */
#include "modules.h"

BIND_DEFINE_FREE(pbnn_census)

static const struct bind_kind kind;

static void describe(lua_State *L, void *census)
{
    const pbnn_job *job = pbnn_census_job(census);
    bind_set_count(L, "n", pbnn_census_cells(census));
    bind_set_flag(L, "complete",
                  pbnn_job_stop_reason(job) == PBNN_STOP_DONE && pbnn_job_shard_count(job) == 1);
    bind_set_count(L, "classes", pbnn_census_classes(census));
    bind_set_count(L, "gbpo_count", pbnn_census_count(census));
}

static int push_gbpo(lua_State *L, const pbnn_census *census, const uint32_t *perm, uint64_t period)
{
    lua_createtable(L, 0, 2);
    bind_set_count(L, "period", period);
    bind_push_uint32s(L, perm, pbnn_census_cells(census));
    lua_setfield(L, -2, "perm");
    return 1;
}

static int get_longest(lua_State *L)
{
    const pbnn_census *census = bind_object(L, BIND_SELF, &kind);
    uint32_t *perm = bind_buffer(L, pbnn_census_cells(census), sizeof *perm);
    uint64_t period = pbnn_census_longest(census, perm);
    return period ? push_gbpo(L, census, perm, period) : 0;
}

static int get_periods(lua_State *L)
{
    const pbnn_census *census = bind_object(L, BIND_SELF, &kind);
    size_t count = pbnn_census_period_count(census);
    uint64_t *periods = bind_buffer(L, count, 2 * sizeof *periods);
    pbnn_census_periods(census, periods, periods + count);
    return bind_push_periods(L, count, periods, periods + count);
}

/* Advances the job only when no GBPO is waiting, so that few are ever held. */
static int next_gbpo(lua_State *L)
{
    pbnn_census *census = bind_self(L, &kind, 1);
    uint32_t *perm = bind_buffer(L, pbnn_census_cells(census), sizeof *perm);
    lua_Hook before = bind_main_hook(L);
    uint64_t period;
    while (!pbnn_census_take(census, 1, perm, &period)) {
        if (pbnn_job_stop_reason(pbnn_census_job(census)) != PBNN_RUNNING)
            return 0;
        bind_advance(L, BIND_SELF);
        bind_report(L, BIND_SELF, 0, before);
        census = bind_object(L, BIND_SELF, &kind);
    }
    return push_gbpo(L, census, perm, period);
}

static int stream(lua_State *L)
{
    bind_self(L, &kind, 1);
    bind_push_notes(L, BIND_SELF);
    lua_getfield(L, -1, "list");
    if (!lua_toboolean(L, -1))
        bind_fail(L, PBNN_ESTATE, "only a census made with list = true has a stream");
    bind_push_function(L, next_gbpo);
    lua_pushvalue(L, BIND_SELF);
    return 2;
}

static const struct bind_kind kind = {
    .name = "pbnn.Census",
    .free = free_pbnn_census,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"longest", get_longest}, {"periods", get_periods}, {0}},
    .methods = (const luaL_Reg[]){{"stream", stream}, {0}},
    .shown = BIND_NAMES("n", "complete", "classes", "gbpo_count"),
    .more_methods = bind_job_methods,
};

int bind_census(lua_State *L)
{
    lua_settop(L, 1);
    pbnn_options *options =
        bind_options(L, 1, pbnn_census_options_new, BIND_NAMES("n", "cn", "rule", BIND_JOB_KEYS));
    size_t rule_count, cells = bind_uint32(L, bind_needed_field(L, 1, "n"), "n");
    const uint32_t *rules = bind_rules(L, 1, &rule_count);
    if (!rules)
        bind_fail(L, PBNN_EINVAL, "cn or rule is needed");
    pbnn_census *census =
        BIND_NEW(L, &kind, pbnn_census, pbnn_census_new, cells, rules, rule_count, options);
    lua_pushboolean(L, pbnn_options_int(options, "list") != 0);
    bind_note(L, -2, "list");
    return bind_start(L, pbnn_census_job(census), 1);
}

pbnn_job *bind_merge_census(lua_State *L, const pbnn_shards *shards)
{
    return pbnn_census_job(BIND_NEW(L, &kind, pbnn_census, pbnn_census_merge, shards));
}

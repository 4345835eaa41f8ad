/* pbnn.Search: a search for GBPOs, and its archive. */
#include "modules.h"

#include <string.h>

BIND_DEFINE_FREE(pbnn_search)

static const struct bind_kind kind;

static bool has_goal(const pbnn_search *search, const char *goal)
{
    return strcmp(pbnn_options_text(pbnn_search_options(search), "goal"), goal) == 0;
}

static void describe(lua_State *L, void *search)
{
    bind_set_text(L, "algorithm", pbnn_options_text(pbnn_search_options(search), "algorithm"));
    bind_set_count(L, "n", pbnn_search_cells(search));
    bind_set_count(L, "gbpo_count", pbnn_search_count(search));
    bind_set_count(L, "longest_period", pbnn_search_longest(search));
    bind_set_flag(L, "goal_met", pbnn_search_goal_met(search));
    if (has_goal(search, "smallest"))
        bind_set_flag(L, "minimal", pbnn_search_is_minimal(search));
}

static int push_gbpos(lua_State *L, const pbnn_search *search, size_t count)
{
    size_t cells = pbnn_search_cells(search), rule_count = pbnn_search_rules(search, NULL);
    uint32_t *cell_rules = bind_buffer(L, rule_count, sizeof *cell_rules);
    uint32_t *rules = bind_buffer(L, count, (1 + cells) * sizeof *rules), *perms = rules + count;
    uint64_t *periods = bind_buffer(L, count, 3 * sizeof *periods);
    uint64_t *generations = periods + count, *transients = generations + count;
    bool has_transients = has_goal(search, "transient");
    pbnn_search_rules(search, cell_rules);
    BIND_CALL(L, pbnn_search_gbpos, search, count, perms, rules, periods, generations, transients);
    bind_push_list(L, count);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 6);
        if (rule_count > 1)
            bind_set_rules(L, cell_rules, rule_count);
        else
            bind_set_rules(L, rules + i, 1);
        bind_push_uint32s(L, perms + i * cells, cells);
        lua_setfield(L, -2, "perm");
        bind_set_count(L, "period", periods[i]);
        bind_set_count(L, "generation", generations[i]);
        if (has_transients)
            bind_set_count(L, "transient", transients[i]);
        bind_store(L, i);
    }
    return 1;
}

int bind_push_periods(lua_State *L, size_t count, const uint64_t *periods, const uint64_t *counts)
{
    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        if (counts[i] == 0)
            continue;
        bind_push_count(L, periods[i]);
        bind_push_count(L, counts[i]);
        lua_rawset(L, -3);
    }
    return 1;
}

static int push_periods_at(lua_State *L, const pbnn_search *search, uint64_t generation)
{
    size_t count = pbnn_search_period_count(search);
    uint64_t *periods = bind_buffer(L, count, 2 * sizeof *periods);
    pbnn_search_periods(search, generation, periods, periods + count);
    return bind_push_periods(L, count, periods, periods + count);
}

static int get_gbpos(lua_State *L)
{
    const pbnn_search *search = bind_object(L, BIND_SELF, &kind);
    return push_gbpos(L, search, pbnn_search_count(search));
}

static int get_periods(lua_State *L)
{
    return push_periods_at(L, bind_object(L, BIND_SELF, &kind), UINT64_MAX);
}

static int get_options(lua_State *L)
{
    bind_push_option_values(L, pbnn_search_options(bind_object(L, BIND_SELF, &kind)));
    return 1;
}

static int top(lua_State *L)
{
    const pbnn_search *search = bind_self(L, &kind, 2);
    return push_gbpos(L, search, bind_at_most(L, 2, pbnn_search_count(search)));
}

static int periods_at(lua_State *L)
{
    const pbnn_search *search = bind_self(L, &kind, 2);
    return push_periods_at(L, search, bind_count(L, 2, "the generation"));
}

static int network(lua_State *L)
{
    const pbnn_search *search = bind_self(L, &kind, 2);
    size_t rank = lua_isnil(L, 2) ? 0 : bind_position(L, 2, "the rank", pbnn_search_count(search));
    BIND_NEW(L, &bind_net_kind, pbnn_net, pbnn_search_net, search, rank);
    return 1;
}

static const struct bind_kind kind = {
    .name = "pbnn.Search",
    .free = free_pbnn_search,
    .describe = describe,
    .lazy =
        (const luaL_Reg[]){
            {"gbpos", get_gbpos}, {"periods", get_periods}, {"options", get_options}, {0}},
    .methods =
        (const luaL_Reg[]){{"top", top}, {"periods_at", periods_at}, {"network", network}, {0}},
    .shown = BIND_NAMES("n", "gbpo_count", "evaluations", "stop"),
    .more_methods = bind_job_methods,
};

int bind_search(lua_State *L)
{
    lua_settop(L, 1);
    pbnn_options *options =
        bind_options(L, 1, pbnn_search_options_new, BIND_NAMES("n", "cn", "rule", BIND_JOB_KEYS));
    size_t rule_count, cells = bind_uint32(L, bind_needed_field(L, 1, "n"), "n");
    const uint32_t *rules = bind_rules(L, 1, &rule_count);
    pbnn_search *search =
        BIND_NEW(L, &kind, pbnn_search, pbnn_search_new, cells, rules, rule_count, options);
    return bind_start(L, pbnn_search_job(search), 1);
}

pbnn_job *bind_merge_search(lua_State *L, const pbnn_shards *shards)
{
    return pbnn_search_job(BIND_NEW(L, &kind, pbnn_search, pbnn_search_merge, shards));
}

/* pbnn.Analysis: the exact classification of all states. */
#include "modules.h"

BIND_DEFINE_FREE(pbnn_analysis)

static const struct bind_kind kind;

/*
 * An analysis that stopped early is cut short only when a result is read. Until then it can be
 * saved, and Ctrl-C does not wait for it.
 */
static pbnn_analysis *results(lua_State *L)
{
    pbnn_analysis *analysis = bind_object(L, BIND_SELF, &kind);
    int32_t reason = pbnn_job_stop_reason(pbnn_analysis_job(analysis));
    if (reason != PBNN_RUNNING && reason != PBNN_STOP_FAILED)
        BIND_CALL(L, pbnn_analysis_cut_short, analysis);
    return analysis;
}

static size_t cells_of(const pbnn_analysis *analysis)
{
    return pbnn_net_cells(pbnn_analysis_net(analysis));
}

static void describe(lua_State *L, void *object)
{
    const pbnn_analysis *analysis = results(L);
    uint64_t leaves, orbits = pbnn_analysis_orbit_count(analysis);
    bind_set_count(L, "n", cells_of(object));
    bind_set_flag(L, "exact", pbnn_analysis_is_complete(analysis));
    bind_set_count(L, "state_count", pbnn_analysis_state_count(analysis));
    if (pbnn_analysis_gbpo(analysis) >= 0)
        bind_set_flag(L, "gbpo", pbnn_analysis_gbpo(analysis));
    bind_set_real(L, "f1", pbnn_analysis_f1(analysis));
    bind_set_count(L, "max_transient", pbnn_analysis_max_transient(analysis));
    bind_set_count(L, "orbit_count", orbits);
    bind_set_flag(L, "truncated", pbnn_analysis_kept_count(analysis) < orbits);
    if (pbnn_analysis_leaf_count(analysis, &leaves, NULL) == PBNN_OK)
        bind_set_count(L, "leaf_count", leaves);
}

static int push_orbits(lua_State *L, const pbnn_analysis *analysis, size_t count)
{
    uint64_t period, basin, state, transient;
    bool has_transients =
        pbnn_analysis_orbits(analysis, 0, 0, NULL, NULL, NULL, &transient, NULL) == PBNN_OK;
    size_t cells = cells_of(analysis);
    uint64_t *least = pbnn_state_words(cells) > 1
                          ? bind_buffer(L, pbnn_state_words(cells), sizeof *least)
                          : &state;
    bind_push_list(L, count);
    for (size_t rank = 0; rank < count; rank++) {
        BIND_CALL(L, pbnn_analysis_orbits, analysis, rank, 1, &period, &basin, least,
                  has_transients ? &transient : NULL);
        lua_createtable(L, 0, 4);
        bind_set_count(L, "period", period);
        bind_set_count(L, "basin", basin);
        bind_push_state(L, cells, least);
        lua_setfield(L, -2, "state");
        if (has_transients)
            bind_set_count(L, "transient", transient);
        bind_store(L, rank);
    }
    return 1;
}

static int get_orbits(lua_State *L)
{
    const pbnn_analysis *analysis = results(L);
    return push_orbits(L, analysis, pbnn_analysis_kept_count(analysis));
}

static int get_network(lua_State *L)
{
    const pbnn_analysis *analysis = bind_object(L, BIND_SELF, &kind);
    bind_push_borrowed(L, &bind_net_kind, pbnn_analysis_net(analysis), BIND_SELF);
    return 1;
}

static int top(lua_State *L)
{
    const pbnn_analysis *analysis = results(L);
    return push_orbits(L, analysis, bind_at_most(L, 2, pbnn_analysis_kept_count(analysis)));
}

static int states(lua_State *L)
{
    const pbnn_analysis *analysis = results(L);
    size_t rank = bind_position(L, 2, "the rank", pbnn_analysis_kept_count(analysis));
    uint64_t period, *least = bind_push_rows(L, 1, cells_of(analysis), BIND_STATES)->words;
    BIND_CALL(L, pbnn_analysis_orbits, analysis, rank, 1, &period, NULL, least, NULL);
    return bind_push_trajectory(L, pbnn_analysis_net(analysis), least, period - 1);
}

static int locate(lua_State *L)
{
    lua_settop(L, 2);
    const pbnn_analysis *analysis = results(L);
    struct bind_rows *state = bind_read_row(L, 2, "the state", cells_of(analysis), BIND_STATES);
    size_t rank;
    uint64_t transient;
    BIND_CALL(L, pbnn_analysis_locate, analysis, state->words, &rank, &transient);
    if (rank < pbnn_analysis_kept_count(analysis))
        bind_push_count(L, rank + 1);
    else
        lua_pushnil(L);
    bind_push_count(L, transient);
    return 2;
}

static int leaves(lua_State *L)
{
    const pbnn_analysis *analysis = results(L);
    uint64_t all, cursor = 0;
    BIND_CALL(L, pbnn_analysis_leaf_count, analysis, &all);
    size_t count = bind_at_most(L, 2, all < SIZE_MAX ? (size_t)all : SIZE_MAX);
    struct bind_rows *rows = bind_push_rows(L, count, cells_of(analysis), BIND_STATES);
    BIND_CALL(L, pbnn_analysis_leaves, analysis, &cursor, count, rows->words, &rows->count);
    return 1;
}

static const struct bind_kind kind = {
    .name = "pbnn.Analysis",
    .free = free_pbnn_analysis,
    .describe = describe,
    .lazy = (const luaL_Reg[]){{"orbits", get_orbits}, {"network", get_network}, {0}},
    .methods =
        (const luaL_Reg[]){
            {"top", top}, {"states", states}, {"locate", locate}, {"leaves", leaves}, {0}},
    .shown = BIND_NAMES("n", "exact", "gbpo", "orbit_count", "max_transient"),
    .more_methods = bind_job_methods,
};

int bind_analyze(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 2);
    pbnn_options *options =
        bind_options(L, 2, pbnn_analysis_options_new, BIND_NAMES(BIND_JOB_KEYS));
    pbnn_analysis *analysis = BIND_NEW(L, &kind, pbnn_analysis, pbnn_analysis_new, net, options);
    return bind_start(L, pbnn_analysis_job(analysis), 2);
}

pbnn_job *bind_merge_analysis(lua_State *L, const pbnn_shards *shards)
{
    return pbnn_analysis_job(BIND_NEW(L, &kind, pbnn_analysis, pbnn_analysis_merge, shards));
}

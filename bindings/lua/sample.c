/* Following states: pbnn.Trace for one, and pbnn.Sample and pbnn.Robustness for many. */
#include "modules.h"

BIND_DEFINE_FREE(pbnn_trace)
BIND_DEFINE_FREE(pbnn_sample)
BIND_DEFINE_FREE(pbnn_robustness)

/* These handles cannot tell their number of cells, so the one on top gets it as a note. */
static void note_cells(lua_State *L, const pbnn_net *net)
{
    bind_push_count(L, pbnn_net_cells(net));
    bind_note(L, -2, "n");
}

static void note_confidence(lua_State *L, const pbnn_options *options)
{
    lua_pushnumber(L, pbnn_options_real(options, "confidence"));
    bind_note(L, -2, "confidence");
}

static void describe_trace(lua_State *L, void *trace)
{
    int fields = lua_gettop(L);
    size_t cells = bind_noted_count(L, "n");
    uint64_t transient, period, *least = bind_buffer(L, pbnn_state_words(cells), sizeof *least);
    if (pbnn_trace_result(trace, &transient, &period, least, NULL) != PBNN_OK)
        return;
    lua_pushvalue(L, fields);
    bind_set_count(L, "transient", transient);
    bind_set_count(L, "period", period);
    bind_push_state(L, cells, least);
    lua_setfield(L, fields, "state");
}

static const struct bind_kind trace_kind = {
    .name = "pbnn.Trace",
    .free = free_pbnn_trace,
    .describe = describe_trace,
    .shown = BIND_NAMES("n", "transient", "period"),
    .more_methods = bind_job_methods,
};

int bind_trace(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 3);
    struct bind_rows *start = bind_read_row(L, 2, "the state", pbnn_net_cells(net), BIND_STATES);
    pbnn_options *options = bind_options(L, 3, pbnn_trace_options_new, BIND_NAMES(BIND_JOB_KEYS));
    pbnn_trace *trace =
        BIND_NEW(L, &trace_kind, pbnn_trace, pbnn_trace_new, net, start->words, options);
    note_cells(L, net);
    return bind_start(L, pbnn_trace_job(trace), 3);
}

static const struct bind_kind sample_kind;

static void describe_sample(lua_State *L, void *sample)
{
    bind_set_flag(L, "exact", false);
    bind_set_flag(L, "estimate", true);
    bind_set_flag(L, "truncated", false);
    bind_set_count(L, "count", pbnn_sample_count(sample));
    bind_set_count(L, "undecided", pbnn_sample_undecided(sample));
    bind_set_count(L, "max_transient_seen", pbnn_sample_max_transient(sample));
    bind_set_count(L, "orbits_found", pbnn_sample_orbit_count(sample));
}

static int push_orbits(lua_State *L, const pbnn_sample *sample, size_t count)
{
    size_t cells = bind_noted_count(L, "n"), words = pbnn_state_words(cells);
    uint64_t *periods = bind_buffer(L, count, (2 + words) * sizeof *periods);
    uint64_t *hits = periods + count, *states = hits + count;
    double *lows = bind_buffer(L, count, 2 * sizeof *lows), *highs = lows + count;
    BIND_CALL(L, pbnn_sample_orbits, sample, count, periods, hits, states, lows, highs);
    bind_push_list(L, count);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 6);
        bind_set_count(L, "period", periods[i]);
        bind_set_count(L, "hits", hits[i]);
        bind_set_real(L, "share", (double)hits[i] / (double)pbnn_sample_count(sample));
        bind_set_real(L, "low", lows[i]);
        bind_set_real(L, "high", highs[i]);
        bind_push_state(L, cells, states + i * words);
        lua_setfield(L, -2, "state");
        bind_store(L, i);
    }
    return 1;
}

static int get_orbits(lua_State *L)
{
    const pbnn_sample *sample = bind_object(L, BIND_SELF, &sample_kind);
    return push_orbits(L, sample, pbnn_sample_orbit_count(sample));
}

static int top(lua_State *L)
{
    const pbnn_sample *sample = bind_self(L, &sample_kind, 2);
    return push_orbits(L, sample, bind_at_most(L, 2, pbnn_sample_orbit_count(sample)));
}

static const struct bind_kind sample_kind = {
    .name = "pbnn.Sample",
    .free = free_pbnn_sample,
    .describe = describe_sample,
    .lazy = (const luaL_Reg[]){{"orbits", get_orbits}, {0}},
    .methods = (const luaL_Reg[]){{"top", top}, {0}},
    .shown = BIND_NAMES("n", "estimate", "evaluations", "orbits_found"),
    .more_methods = bind_job_methods,
};

int bind_sample(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 2);
    pbnn_options *options = bind_options(L, 2, pbnn_sample_options_new, BIND_NAMES(BIND_JOB_KEYS));
    pbnn_sample *sample = BIND_NEW(L, &sample_kind, pbnn_sample, pbnn_sample_new, net, options);
    note_cells(L, net);
    note_confidence(L, options);
    return bind_start(L, pbnn_sample_job(sample), 2);
}

static void describe_robustness(lua_State *L, void *robustness)
{
    double low, high;
    bind_set_flag(L, "exact", pbnn_robustness_is_exact(robustness));
    bind_set_flag(L, "estimate", !pbnn_robustness_is_exact(robustness));
    bind_set_count(L, "period", pbnn_robustness_period(robustness));
    bind_set_count(L, "upsets", pbnn_robustness_upsets(robustness));
    bind_set_count(L, "returned", pbnn_robustness_returned(robustness));
    bind_set_count(L, "undecided", pbnn_robustness_undecided(robustness));
    bind_set_real(L, "share", pbnn_robustness_share(robustness, &low, &high));
    bind_set_real(L, "low", low);
    bind_set_real(L, "high", high);
    bind_set_real(L, "mean_recovery", pbnn_robustness_mean_recovery(robustness));
    bind_set_count(L, "max_recovery", pbnn_robustness_max_recovery(robustness));
}

static const struct bind_kind robustness_kind = {
    .name = "pbnn.Robustness",
    .free = free_pbnn_robustness,
    .describe = describe_robustness,
    .shown = BIND_NAMES("estimate", "period", "bits", "upsets", "returned"),
    .more_methods = bind_job_methods,
};

int bind_robustness(lua_State *L)
{
    const pbnn_net *net = bind_self(L, &bind_net_kind, 3);
    struct bind_rows *state = bind_read_row(L, 2, "the state", pbnn_net_cells(net), BIND_STATES);
    pbnn_options *options =
        bind_options(L, 3, pbnn_robustness_options_new, BIND_NAMES(BIND_JOB_KEYS));
    pbnn_robustness *robustness = BIND_NEW(L, &robustness_kind, pbnn_robustness,
                                           pbnn_robustness_new, net, state->words, options);
    note_cells(L, net);
    note_confidence(L, options);
    bind_push_count(L, pbnn_options_int(options, "bits"));
    bind_note(L, -2, "bits");
    return bind_start(L, pbnn_robustness_job(robustness), 3);
}

/* What the files of the two modules offer each other. */
#ifndef BIND_MODULES_H
#define BIND_MODULES_H

#include "rows.h"

PBNN_API int luaopen_pbnn(lua_State *L);
PBNN_API int luaopen_psoann(lua_State *L);

/* state.c */
int bind_last_error(lua_State *L);

/* perm.c */
extern const luaL_Reg bind_perm_functions[];

/* The `cn` or `rule` of a table, in a buffer that is pushed; NULL if it has neither. */
const uint32_t *bind_rules(lua_State *L, int table, size_t *count);

/* A list, or any text that pbnn_perm_parse() reads, in a buffer that is pushed. */
uint32_t *bind_perm(lua_State *L, int index, size_t *cells);

/* Sets `rule` and `cn` in the table on top. */
void bind_set_rules(lua_State *L, const uint32_t *rules, size_t count);

/* net.c */
extern const struct bind_kind bind_net_kind;
extern const luaL_Reg bind_net_functions[];

/* Pushes a state and the `steps` that follow it. */
int bind_push_trajectory(lua_State *L, const pbnn_net *net, const uint64_t *start, uint64_t steps);

/* The methods of a network that live in analysis.c, sample.c and core.c */
int bind_analyze(lua_State *L);
int bind_trace(lua_State *L);
int bind_sample(lua_State *L);
int bind_robustness(lua_State *L);
int bind_core(lua_State *L);

/* analysis.c, search.c and census.c. The merges push a handle, and give its job. */
pbnn_job *bind_merge_analysis(lua_State *L, const pbnn_shards *shards);
pbnn_job *bind_merge_search(lua_State *L, const pbnn_shards *shards);
pbnn_job *bind_merge_census(lua_State *L, const pbnn_shards *shards);
int bind_search(lua_State *L);
int bind_census(lua_State *L);

/* Pushes a table from each period to its count, leaving out counts of 0. */
int bind_push_periods(lua_State *L, size_t count, const uint64_t *periods, const uint64_t *counts);

/* shards.c */
int bind_merge(lua_State *L);

/* Pushes the shards of a list. */
const pbnn_shards *bind_shards(lua_State *L, int list);

/* netlist.c, gates.c and simulator.c */
extern const struct bind_kind bind_netlist_kind;
extern const luaL_Reg bind_gate_methods[];
int bind_new_netlist(lua_State *L);
int bind_simulator(lua_State *L);

/* Starts a method that builds, and ends it by raising the netlist's failure or giving `results`. */
pbnn_netlist *bind_edit(lua_State *L, int arguments);
int bind_edited(lua_State *L, const pbnn_netlist *netlist, int results);

/* The keys that bind_finish() and bind_name_module() read. */
#define BIND_MODULE_KEYS "progress", "module"

/* Gives the netlist on top the `module` of the table at `settings` as its name. Returns 1. */
int bind_name_module(lua_State *L, int settings);

/* table.c */
extern const struct bind_kind bind_table_kind;
extern const luaL_Reg bind_table_functions[];

/* The columns that a field gives by name or by number. If it is absent, there are `count`. */
struct bind_columns {
    size_t count;
    const char *const *names;
};
struct bind_columns bind_columns(lua_State *L, int table, const char *key, size_t count);

/* network.c and check.c */
extern const struct bind_kind bind_network_kind;
extern const luaL_Reg bind_network_functions[];
int bind_check_network(lua_State *L);

/* Pushes a handle to a copy. */
int bind_push_network(lua_State *L, const psoann_network *network);

/* Sets `hidden`, `range` and `bias_range` in the table on top. */
void bind_set_size(lua_State *L, const psoann_network *network);

/* Sets `exact` in the table on top, if the network is marked. */
void bind_set_mark(lua_State *L, const psoann_network *network);

/* circuit.c, logic.c, train.c, swarm.c and generator.c */
extern const struct bind_kind bind_circuit_kind;
extern const luaL_Reg bind_circuit_functions[], bind_swarm_functions[], bind_generator_functions[];
int bind_logic(lua_State *L);
int bind_train(lua_State *L);

#endif

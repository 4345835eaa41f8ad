/**
 * @file
 * Networks and their dynamics.
 *
 * A PBNN is a ring of N cells. Hidden cell j applies its rule to cells j - 1, j and j + 1, and then
 * cell i takes hidden cell sigma(i). The same handle holds any other synchronous Boolean network,
 * whose nodes are its cells. A network never changes, so threads may share it.
 */
#ifndef PBNN_NET_H
#define PBNN_NET_H

#include <pbnn/base.h>
#include <pbnn/netlist.h>

PBNN_BEGIN_DECLS

/** A PBNN, or any synchronous Boolean network. */
typedef struct pbnn_net pbnn_net;

/** Give the Wolfram rule of the connection number @p cn, which runs from 0 to 7. */
PBNN_API pbnn_status pbnn_cn_rule(uint32_t cn, uint32_t *rule, pbnn_error *err);

/** The connection number of a Wolfram rule, or -1 if it has none. */
PBNN_API int32_t pbnn_rule_cn(uint32_t rule);

/**
 * Make a PBNN of 3 to pbnn_max_cells() cells.
 *
 * @param rules      Wolfram rules, from 0 to 255.
 * @param rule_count 1, or @p cells for one rule for each hidden cell.
 * @param perm       As in pbnn/perm.h, or NULL for the identity.
 */
PBNN_API pbnn_status pbnn_net_new(size_t cells, const uint32_t *rules, size_t rule_count,
                                  const uint32_t *perm, pbnn_net **net, pbnn_error *err);

/** Like pbnn_net_new(), from a connection number. */
PBNN_API pbnn_status pbnn_net_new_cn(size_t cells, uint32_t cn, const uint32_t *perm,
                                     pbnn_net **net, pbnn_error *err);

/**
 * Make a Boolean network from a netlist with no registers and as many output bits as input bits.
 * Output i is the next value of input i, and the node takes that input's name.
 */
PBNN_API pbnn_status pbnn_net_from_netlist(const pbnn_netlist *netlist, pbnn_net **net,
                                           pbnn_error *err);

/**
 * Make a Boolean network in which some nodes of @p net are held at a value.
 *
 * Fixed nodes keep their place in a state, but states with their other value do not exist: they
 * are refused as arguments, and not counted by an analysis. One node at least must stay free.
 *
 * @param names  @p count node names.
 * @param values 0 (knock-out) or 1 (over-expression) for each.
 */
PBNN_API pbnn_status pbnn_net_fix(const pbnn_net *net, size_t count, const char *const *names,
                                  const uint32_t *values, pbnn_net **fixed, pbnn_error *err);

/** Free a network. */
PBNN_API void pbnn_net_free(pbnn_net *net);

/** Read a network from @p size bytes of JSON, if they start with `{`, or else of `.bnet` text. */
PBNN_API pbnn_status pbnn_net_parse(const char *text, size_t size, pbnn_net **net, pbnn_error *err);

/** Like pbnn_net_parse(), from a file of up to 256 MiB. One named `.json` must be JSON. */
PBNN_API pbnn_status pbnn_net_load(const char *path, pbnn_net **net, pbnn_error *err);

/**
 * Write a network as text.
 *
 * @param format `"json"`, for a PBNN; `"bnet"`, where a fixed node becomes a constant; or `"dot"`,
 *               the graph of all states, for up to 16 free cells.
 * @retval PBNN_ELIMIT The text would be too large.
 */
PBNN_API pbnn_status pbnn_net_to_text(const pbnn_net *net, const char *format, char **text,
                                      pbnn_error *err);

/** Like pbnn_net_to_text(), to a file that is replaced atomically. A NULL format is the extension.
 */
PBNN_API pbnn_status pbnn_net_save(const pbnn_net *net, const char *format, const char *path,
                                   pbnn_error *err);

/** The number of cells, N. */
PBNN_API size_t pbnn_net_cells(const pbnn_net *net);

/** The number of cells that are not fixed. The network has 2 to this power states. */
PBNN_API size_t pbnn_net_free_cells(const pbnn_net *net);

/** 1 for a PBNN, and 0 for another Boolean network. */
PBNN_API int32_t pbnn_net_is_pbnn(const pbnn_net *net);

/** 1 if all cells share a rule, N for one rule for each, and 0 if this is not a PBNN. */
PBNN_API size_t pbnn_net_rule_count(const pbnn_net *net);

/** The pbnn_net_rule_count() Wolfram rules, or NULL if this is not a PBNN. */
PBNN_API const uint32_t *pbnn_net_rules(const pbnn_net *net);

/** The N entries of the permutation, or NULL if this is not a PBNN. */
PBNN_API const uint32_t *pbnn_net_perm(const pbnn_net *net);

/** The name of a cell, which counts from 1; NULL if there is no such cell. A PBNN's are `x1`... */
PBNN_API const char *pbnn_net_cell_name(const pbnn_net *net, size_t cell);

/** The value at which a cell, counted from 1, is fixed; or -1. */
PBNN_API int32_t pbnn_net_cell_fixed(const pbnn_net *net, size_t cell);

/**
 * Update @p count states @p steps times. O(count x steps x N / 512) for large batches.
 *
 * @param[out] next Room for @p count states. It may be @p states.
 * @retval PBNN_ERANGE A state has a bit past cell N, or contradicts a fixed node.
 */
PBNN_API pbnn_status pbnn_net_step(const pbnn_net *net, size_t count, const uint64_t *states,
                                   uint64_t steps, uint64_t *next, pbnn_error *err);

/**
 * Give the hidden-layer states of @p count states of a PBNN.
 *
 * @param[out] hidden Room for @p count states. It may be @p states.
 */
PBNN_API pbnn_status pbnn_net_hidden(const pbnn_net *net, size_t count, const uint64_t *states,
                                     uint64_t *hidden, pbnn_error *err);

/**
 * Follow @p start for @p steps updates.
 *
 * @param[out] states Room for `steps + 1` states, of which the first is @p start.
 */
PBNN_API pbnn_status pbnn_net_trajectory(const pbnn_net *net, const uint64_t *start, size_t steps,
                                         uint64_t *states, pbnn_error *err);

PBNN_END_DECLS

#endif

/**
 * @file
 * Gate graphs with registers and submodules: building, simulation, cost and output.
 *
 * **Building.** Gates fold constants, and equal gates are shared, so a caller can describe logic
 * in the simplest way. Gates that reach no output, register or instance are never written.
 *
 * **Errors are sticky.** The building functions return no status. The first failure is kept in
 * the handle and later calls do nothing but give ::PBNN_LOW. pbnn_netlist_status() reports it, as
 * does every function that reads the netlist and returns a status.
 *
 * **Bits.** The *input bits* of a netlist are the bits of its input ports, in order of
 * declaration and lowest bit first; the clock is not one. *Output bits* are numbered likewise.
 *
 * **Names** may be any text and need not differ. Each writer makes them legal and unique.
 *
 * Threads may share a netlist that nobody changes.
 */
#ifndef PBNN_NETLIST_H
#define PBNN_NETLIST_H

#include <pbnn/base.h>

PBNN_BEGIN_DECLS

/** One hardware module, with its own copy of every submodule. */
typedef struct pbnn_netlist pbnn_netlist;

/** A one-bit value in the netlist that made it. Equal signals always carry equal values. */
typedef uint32_t pbnn_signal;

/** The constant 0, in every netlist. */
#define PBNN_LOW 0U
/** The constant 1, in every netlist. */
#define PBNN_HIGH 1U
/** An expected output that a test vector does not check. */
#define PBNN_DONT_CARE 2U

/** @name Lifetime and description
 * @{ */

/** Make an empty module called @p name. Free it with pbnn_netlist_free(). */
PBNN_API pbnn_status pbnn_netlist_new(const char *name, pbnn_netlist **out, pbnn_error *err);

/** Free a netlist. NULL is allowed. */
PBNN_API void pbnn_netlist_free(pbnn_netlist *netlist);

/** Report the first failure of a building function, or ::PBNN_OK if there was none. */
PBNN_API pbnn_status pbnn_netlist_status(const pbnn_netlist *netlist, pbnn_error *err);

/** Rename the module. Submodules are written as `NAME_SUBMODULE`, the testbench as `NAME_tb`. */
PBNN_API void pbnn_netlist_set_name(pbnn_netlist *netlist, const char *name);

/** The module's name. This text, like all from a netlist, lasts until the netlist changes. */
PBNN_API const char *pbnn_netlist_name(const pbnn_netlist *netlist);

/** Add a paragraph of any text to the comment above the module. Writers wrap long lines. */
PBNN_API void pbnn_netlist_comment(pbnn_netlist *netlist, const char *text);

/** The comment so far, with a newline after each paragraph. */
PBNN_API const char *pbnn_netlist_comments(const pbnn_netlist *netlist);

/** @}
 * @name Ports
 * They are written in the order of these calls.
 * @{ */

/** Add the clock port, whose rising edge drives all registers. Add it once, before any of them. */
PBNN_API void pbnn_netlist_clock(pbnn_netlist *netlist, const char *name);

/** Add a scalar input port and return its signal. */
PBNN_API pbnn_signal pbnn_netlist_input(pbnn_netlist *netlist, const char *name);

/** Add the input port `name[width-1:0]` and store its @p width signals in @p bits. */
PBNN_API void pbnn_netlist_input_vector(pbnn_netlist *netlist, const char *name, size_t width,
                                        pbnn_signal *bits);

/** Add a scalar output port that shows @p value. */
PBNN_API void pbnn_netlist_output(pbnn_netlist *netlist, const char *name, pbnn_signal value);

/** Add the output port `name[width-1:0]` that shows @p bits. */
PBNN_API void pbnn_netlist_output_vector(pbnn_netlist *netlist, const char *name, size_t width,
                                         const pbnn_signal *bits);

/** Number of input bits. */
PBNN_API size_t pbnn_netlist_input_count(const pbnn_netlist *netlist);

/** Number of output bits. */
PBNN_API size_t pbnn_netlist_output_count(const pbnn_netlist *netlist);

/** Name of the port that holds input bit @p bit, counted from 0; NULL if there is no such bit. */
PBNN_API const char *pbnn_netlist_input_name(const pbnn_netlist *netlist, size_t bit);

/** Name of the port that holds output bit @p bit, counted from 0; NULL if there is no such bit. */
PBNN_API const char *pbnn_netlist_output_name(const pbnn_netlist *netlist, size_t bit);

/** @}
 * @name Gates
 * Each takes constant time on average.
 * @{ */

/** The inverse of @p a. It costs no gate. */
PBNN_API pbnn_signal pbnn_netlist_not(pbnn_netlist *netlist, pbnn_signal a);

/** `a & b`. */
PBNN_API pbnn_signal pbnn_netlist_and(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b);

/** `a | b`. */
PBNN_API pbnn_signal pbnn_netlist_or(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b);

/** `a ^ b`. */
PBNN_API pbnn_signal pbnn_netlist_xor(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b);

/** `select ? high : low`. */
PBNN_API pbnn_signal pbnn_netlist_mux(pbnn_netlist *netlist, pbnn_signal select, pbnn_signal high,
                                      pbnn_signal low);

/** 1 when at least two of the three are: the carry of a full adder. */
PBNN_API pbnn_signal pbnn_netlist_majority(pbnn_netlist *netlist, pbnn_signal a, pbnn_signal b,
                                           pbnn_signal c);

/** Any function of three signals: bit `4a + 2b + c` of @p table, as in a Wolfram rule. */
PBNN_API pbnn_signal pbnn_netlist_lookup(pbnn_netlist *netlist, uint8_t table, pbnn_signal a,
                                         pbnn_signal b, pbnn_signal c);

/** AND of @p count signals, as a balanced tree; ::PBNN_HIGH for none. */
PBNN_API pbnn_signal pbnn_netlist_all(pbnn_netlist *netlist, size_t count, const pbnn_signal *bits);

/** OR of @p count signals, as a balanced tree; ::PBNN_LOW for none. */
PBNN_API pbnn_signal pbnn_netlist_any(pbnn_netlist *netlist, size_t count, const pbnn_signal *bits);

/**
 * Add two unsigned words, lowest bit first, and a carry.
 *
 * The adder is never folded. Verilog shows it as arithmetic, so that synthesis puts it on a carry
 * chain with @p a on the chain's direct input. Everywhere else it is a row of full adders.
 *
 * @param[out] sum `width + 1` signals. It may overlap @p a or @p b.
 */
PBNN_API void pbnn_netlist_add(pbnn_netlist *netlist, size_t width, const pbnn_signal *a,
                               const pbnn_signal *b, pbnn_signal carry, pbnn_signal *sum);

/**
 * Ask for @p signal to be written as a wire called @p name. Only a gate, or a scalar output of an
 * instance, takes a name, and it keeps its first.
 *
 * @return @p signal.
 */
PBNN_API pbnn_signal pbnn_netlist_wire(pbnn_netlist *netlist, const char *name, pbnn_signal signal);

/** @}
 * @name Registers and submodules
 * @{ */

/**
 * Add a register, which holds its value until pbnn_netlist_drive() says otherwise.
 *
 * @param initial   @p width bytes, each 0 or 1: the value at power-up and reset. NULL means zeros.
 * @param[out] bits The register's @p width signals.
 */
PBNN_API void pbnn_netlist_register(pbnn_netlist *netlist, const char *name, size_t width,
                                    const uint8_t *initial, pbnn_signal *bits);

/**
 * Say, once, what a register does on a rising edge. It takes its initial value if @p reset is 1,
 * or else @p next if @p enable is 1. Both controls map to a flip-flop's own pins.
 *
 * @param bits The array that pbnn_netlist_register() filled.
 * @param next One signal for each of them.
 */
PBNN_API void pbnn_netlist_drive(pbnn_netlist *netlist, const pbnn_signal *bits,
                                 const pbnn_signal *next, pbnn_signal enable, pbnn_signal reset);

/**
 * Place @p module as a submodule called @p name. Nothing is folded across its ports.
 *
 * The module is copied, so it may be changed or freed afterwards; equal modules share one
 * definition. Its clock, if any, is joined to the clock of @p netlist. A failure kept in @p module
 * passes to @p netlist. Submodules nest up to 32 deep. Takes time in proportion to the module.
 *
 * @param inputs       One signal for each input bit of @p module.
 * @param[out] outputs One signal for each of its output bits. It may overlap @p inputs.
 */
PBNN_API void pbnn_netlist_instance(pbnn_netlist *netlist, const char *name,
                                    const pbnn_netlist *module, const pbnn_signal *inputs,
                                    pbnn_signal *outputs);

/**
 * Like pbnn_netlist_instance(), but copy the gates, adders, wire names and registers of @p module
 * and its submodules into @p netlist itself, where they fold and are shared like any others.
 */
PBNN_API void pbnn_netlist_inline(pbnn_netlist *netlist, const pbnn_netlist *module,
                                  const pbnn_signal *inputs, pbnn_signal *outputs);

/** @}
 * @name Test vectors
 * They come from the model that the hardware must equal, and make up the testbench.
 * @{ */

/**
 * Append @p count test vectors. No port may be added afterwards.
 *
 * Each vector applies its inputs, gives one rising edge if there is a clock, and then compares the
 * outputs. The first starts from power-up.
 *
 * @param inputs  A row for each vector, with a byte for each input bit: 0 or 1.
 * @param outputs A row for each vector, with a byte for each output bit: 0, 1 or ::PBNN_DONT_CARE.
 */
PBNN_API void pbnn_netlist_expect(pbnn_netlist *netlist, size_t count, const uint8_t *inputs,
                                  const uint8_t *outputs);

/**
 * Give the row of outputs expected at power-up, with all inputs 0 and before any edge. Call it
 * before pbnn_netlist_expect(), or not at all.
 */
PBNN_API void pbnn_netlist_expect_power_up(pbnn_netlist *netlist, const uint8_t *outputs);

/** Number of test vectors, the one for power-up included. */
PBNN_API size_t pbnn_netlist_vector_count(const pbnn_netlist *netlist);

/**
 * Simulate the netlist on its test vectors.
 *
 * @retval PBNN_EINTERNAL It differs from them. The message names the first wrong vector and output.
 * @retval PBNN_ESTATE    It has none.
 */
PBNN_API pbnn_status pbnn_netlist_verify(const pbnn_netlist *netlist, pbnn_error *err);

/** Make the testbench always dump its waveforms to the VCD file @p path. NULL undoes this. */
PBNN_API void pbnn_netlist_set_vcd(pbnn_netlist *netlist, const char *path);

/** @}
 * @name Cost and output
 * @{ */

/**
 * Measure the design, with submodules and adders flattened and folded. Any result may be NULL.
 *
 * @param[out] gates     AND, OR, XOR, multiplexer and majority gates. Inverters are free.
 * @param[out] registers Flip-flops.
 * @param[out] depth     Most gates on a path between ports and registers.
 */
PBNN_API pbnn_status pbnn_netlist_cost(const pbnn_netlist *netlist, uint64_t *gates,
                                       uint64_t *registers, uint64_t *depth, pbnn_error *err);

/**
 * Write the netlist to memory. The same netlist always gives the same bytes.
 *
 * @param format    `"verilog"` (Verilog-2001), `"blif"`, `"dot"` (Graphviz), or `"testbench"`:
 *                  self-checking Verilog made of the test vectors, of which there must be some.
 * @param[out] text Ends in a zero byte. Free it with pbnn_free().
 */
PBNN_API pbnn_status pbnn_netlist_to_text(const pbnn_netlist *netlist, const char *format,
                                          char **text, pbnn_error *err);

/**
 * Write the netlist to a file, which is replaced atomically.
 *
 * @param format As for pbnn_netlist_to_text(), or NULL to go by the extension of @p path: `.v`,
 * `.sv`,
 *               `.blif`, `.dot` or `.gv`.
 */
PBNN_API pbnn_status pbnn_netlist_save(const pbnn_netlist *netlist, const char *format,
                                       const char *path, pbnn_error *err);

/** The format that the extension of @p path stands for, as static text, or NULL if none. */
PBNN_API const char *pbnn_netlist_format_of(const char *path);

/** @}
 * @name Simulation
 * Data is bit-sliced: with `words` words for each signal, bit `k` of `data[i * words + w]` is
 * signal `i` in run `64 * w + k`. The runs are independent.
 * @{ */

/** A netlist compiled for simulation. One thread at a time may use it. */
typedef struct pbnn_simulator pbnn_simulator;

/** Compile @p netlist, which may be freed afterwards. Linear in the size of the flat design. */
PBNN_API pbnn_status pbnn_simulator_new(const pbnn_netlist *netlist, pbnn_simulator **out,
                                        pbnn_error *err);

/** Free a simulator. NULL is allowed. */
PBNN_API void pbnn_simulator_free(pbnn_simulator *simulator);

/**
 * Number of signals in a state: the bits of the top module's registers in order of declaration,
 * and then those of its submodules.
 */
PBNN_API size_t pbnn_simulator_state_count(const pbnn_simulator *simulator);

/** Set every run of @p state to the registers' initial values. */
PBNN_API void pbnn_simulator_power_up(const pbnn_simulator *simulator, size_t words,
                                      uint64_t *state);

/**
 * Compute the output bits from the input bits and the state. Fastest from 32 words up.
 *
 * @param state NULL stands for the initial values, and suits a design with no registers.
 */
PBNN_API void pbnn_simulator_eval(pbnn_simulator *simulator, size_t words, const uint64_t *inputs,
                                  const uint64_t *state, uint64_t *outputs);

/** Give one rising edge with @p inputs applied, updating @p state in place. */
PBNN_API void pbnn_simulator_tick(pbnn_simulator *simulator, size_t words, const uint64_t *inputs,
                                  uint64_t *state);

/** @} */

PBNN_END_DECLS

#endif

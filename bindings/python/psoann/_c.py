"""The functions of libpsoann, header by header: the name, the result, then the arguments."""

from pbnn._c import JOB, NET, NETLIST, OPTIONS
from pbnn._ffi import (
    ERROR,
    I32,
    I32S,
    NEW_TEXT,
    REAL,
    REALS,
    SIZE,
    SIZES,
    STATUS,
    TEXT,
    TEXTS,
    U8S,
    U32S,
    U64,
    U64S,
    VOID,
    Library,
)

library = Library("psoann")
declare = library.declare

CHECK = library.handle("check")
CIRCUIT = library.handle("circuit")
GENERATOR = library.handle("generator")
GENERATOR_SEARCH = library.handle("generator_search")
LOGIC = library.handle("logic")
NETWORK = library.handle("network")
SWARM = library.handle("swarm")
TABLE = library.handle("table")
TRAINER = library.handle("trainer")
WAVEFORM = library.handle("waveform")

# psoann/base.h
version = declare("version", TEXT)

# psoann/circuit.h
circuit_load = declare("circuit_load", STATUS, TEXT, CIRCUIT.made, ERROR)
circuit_parse = declare("circuit_parse", STATUS, TEXT, SIZE, TEXT, CIRCUIT.made, ERROR)
circuit_free = declare("circuit_free", VOID, CIRCUIT)
circuit_name = declare("circuit_name", TEXT, CIRCUIT)
circuit_input_count = declare("circuit_input_count", SIZE, CIRCUIT)
circuit_output_count = declare("circuit_output_count", SIZE, CIRCUIT)
circuit_input_name = declare("circuit_input_name", TEXT, CIRCUIT, SIZE)
circuit_output_name = declare("circuit_output_name", TEXT, CIRCUIT, SIZE)
circuit_part_count = declare("circuit_part_count", SIZE, CIRCUIT)
circuit_part_name = declare("circuit_part_name", TEXT, CIRCUIT, SIZE)
circuit_part_uses = declare("circuit_part_uses", SIZE, CIRCUIT, SIZE)
circuit_part_state = declare("circuit_part_state", I32, CIRCUIT, SIZE)
circuit_part_table_path = declare("circuit_part_table_path", TEXT, CIRCUIT, SIZE)
circuit_part_network_path = declare("circuit_part_network_path", TEXT, CIRCUIT, SIZE)
circuit_part_network = declare("circuit_part_network", NETWORK, CIRCUIT, SIZE)
circuit_options_new = declare("circuit_options_new", STATUS, OPTIONS.made, ERROR)
circuit_train = declare("circuit_train", STATUS, CIRCUIT, OPTIONS, JOB.made, ERROR)
circuit_eval = declare("circuit_eval", STATUS, CIRCUIT, SIZE, U8S, U8S, ERROR)

# psoann/design.h
trainer_finds_topology = declare("trainer_finds_topology", I32, TRAINER)
trainer_hidden_bound = declare("trainer_hidden_bound", SIZE, TRAINER)
trainer_is_minimal = declare("trainer_is_minimal", I32, TRAINER)
trainer_trade_off = declare("trainer_trade_off", SIZE, TRAINER, U32S, I32S, SIZE)
trainer_trade_off_network = declare(
    "trainer_trade_off_network", STATUS, TRAINER, SIZE, NETWORK.made, ERROR
)

# psoann/generator.h
waveform_options_new = declare("waveform_options_new", STATUS, OPTIONS.made, ERROR)
waveform_new = declare("waveform_new", STATUS, SIZE, SIZE, U8S, TEXTS, WAVEFORM.made, ERROR)
waveform_load = declare("waveform_load", STATUS, TEXT, OPTIONS, WAVEFORM.made, ERROR)
waveform_parse = declare("waveform_parse", STATUS, TEXT, SIZE, OPTIONS, WAVEFORM.made, ERROR)
waveform_free = declare("waveform_free", VOID, WAVEFORM)
waveform_signal_count = declare("waveform_signal_count", SIZE, WAVEFORM)
waveform_row_count = declare("waveform_row_count", SIZE, WAVEFORM)
waveform_signal_name = declare("waveform_signal_name", TEXT, WAVEFORM, SIZE)
waveform_values = declare("waveform_values", U8S, WAVEFORM)
generator_options_new = declare("generator_options_new", STATUS, OPTIONS.made, ERROR)
generator_search_new = declare(
    "generator_search_new", STATUS, WAVEFORM, OPTIONS, GENERATOR_SEARCH.made, ERROR
)
generator_search_free = declare("generator_search_free", VOID, GENERATOR_SEARCH)
generator_search_job = declare("generator_search_job", JOB, GENERATOR_SEARCH)
generator_search_found = declare("generator_search_found", I32, GENERATOR_SEARCH)
generator_search_result = declare(
    "generator_search_result", STATUS, GENERATOR_SEARCH, GENERATOR.made, ERROR
)
generator_new = declare("generator_new", STATUS, WAVEFORM, OPTIONS, GENERATOR.made, ERROR)
generator_free = declare("generator_free", VOID, GENERATOR)
generator_load = declare("generator_load", STATUS, TEXT, GENERATOR.made, ERROR)
generator_parse = declare("generator_parse", STATUS, TEXT, SIZE, GENERATOR.made, ERROR)
generator_save = declare("generator_save", STATUS, GENERATOR, TEXT, ERROR)
generator_to_json = declare("generator_to_json", STATUS, GENERATOR, NEW_TEXT, ERROR)
generator_netlist = declare("generator_netlist", STATUS, GENERATOR, NETLIST.made, ERROR)
generator_waveform = declare("generator_waveform", WAVEFORM, GENERATOR)
generator_net = declare("generator_net", NET, GENERATOR)
generator_readout = declare("generator_readout", NETWORK, GENERATOR)
generator_start = declare("generator_start", U64, GENERATOR)
generator_period = declare("generator_period", U64, GENERATOR)
generator_max_transient = declare("generator_max_transient", U64, GENERATOR)
generator_safe = declare("generator_safe", TEXT, GENERATOR)
generator_dead_time = declare("generator_dead_time", U64, GENERATOR)
generator_restart_ticks = declare("generator_restart_ticks", U64, GENERATOR)
generator_recovery_ticks = declare("generator_recovery_ticks", U64, GENERATOR)

# psoann/logic.h
logic_options_new = declare("logic_options_new", STATUS, OPTIONS.made, ERROR)
logic_new = declare("logic_new", STATUS, NETWORK, OPTIONS, LOGIC.made, ERROR)
logic_from_circuit = declare("logic_from_circuit", STATUS, CIRCUIT, OPTIONS, LOGIC.made, ERROR)
logic_free = declare("logic_free", VOID, LOGIC)
logic_job = declare("logic_job", JOB, LOGIC)
logic_take_netlist = declare("logic_take_netlist", STATUS, LOGIC, NETLIST.made, ERROR)
logic_is_exhaustive = declare("logic_is_exhaustive", I32, LOGIC)
logic_vector_count = declare("logic_vector_count", U64, LOGIC)
logic_report = declare("logic_report", TEXT, LOGIC)
network_netlist = declare("network_netlist", STATUS, NETWORK, OPTIONS, NETLIST.made, ERROR)
circuit_netlist = declare("circuit_netlist", STATUS, CIRCUIT, OPTIONS, NETLIST.made, ERROR)
network_feedback = declare("network_feedback", STATUS, NETWORK, NET.made, ERROR)

# psoann/network.h
network_new = declare(
    "network_new", STATUS, SIZE, SIZE, SIZES, I32S, TEXTS, TEXTS, NETWORK.made, ERROR
)
network_copy = declare("network_copy", STATUS, NETWORK, NETWORK.made, ERROR)
network_free = declare("network_free", VOID, NETWORK)
network_load = declare("network_load", STATUS, TEXT, NETWORK.made, ERROR)
network_parse = declare("network_parse", STATUS, TEXT, SIZE, NETWORK.made, ERROR)
network_save = declare("network_save", STATUS, NETWORK, TEXT, ERROR)
network_to_json = declare("network_to_json", STATUS, NETWORK, NEW_TEXT, ERROR)
network_input_count = declare("network_input_count", SIZE, NETWORK)
network_output_count = declare("network_output_count", SIZE, NETWORK)
network_input_name = declare("network_input_name", TEXT, NETWORK, SIZE)
network_output_name = declare("network_output_name", TEXT, NETWORK, SIZE)
network_layer_count = declare("network_layer_count", SIZE, NETWORK)
network_layer_size = declare("network_layer_size", SIZE, NETWORK, SIZE)
network_hidden_count = declare("network_hidden_count", SIZE, NETWORK)
network_weights = declare("network_weights", I32S, NETWORK, SIZE)
network_biases = declare("network_biases", I32S, NETWORK, SIZE)
network_range = declare("network_range", I32, NETWORK)
network_bias_range = declare("network_bias_range", I32, NETWORK)
network_connection_count = declare("network_connection_count", SIZE, NETWORK)
network_mark = declare("network_mark", I32, NETWORK)
network_certify = declare("network_certify", STATUS, NETWORK, TABLE, ERROR)
eval_options_new = declare("eval_options_new", STATUS, OPTIONS.made, ERROR)
network_eval = declare("network_eval", STATUS, NETWORK, SIZE, U8S, U8S, OPTIONS, ERROR)
network_eval_text = declare("network_eval_text", STATUS, NETWORK, TEXT, NEW_TEXT, ERROR)
network_check = declare("network_check", STATUS, NETWORK, TABLE, OPTIONS, CHECK.made, ERROR)
check_free = declare("check_free", VOID, CHECK)
check_is_exact = declare("check_is_exact", I32, CHECK)
check_wrong_bits = declare("check_wrong_bits", U64, CHECK)
check_wrong_rows = declare("check_wrong_rows", U64, CHECK)
check_mse = declare("check_mse", REAL, CHECK)
check_listed_count = declare("check_listed_count", SIZE, CHECK)
check_inputs = declare("check_inputs", U8S, CHECK)
check_expected = declare("check_expected", U8S, CHECK)
check_actual = declare("check_actual", U8S, CHECK)

# psoann/swarm.h
swarm_options_new = declare("swarm_options_new", STATUS, OPTIONS.made, ERROR)
swarm_new = declare("swarm_new", STATUS, SIZE, I32S, I32S, OPTIONS, SWARM.made, ERROR)
swarm_free = declare("swarm_free", VOID, SWARM)
swarm_particle_count = declare("swarm_particle_count", SIZE, SWARM)
swarm_dimension_count = declare("swarm_dimension_count", SIZE, SWARM)
swarm_ask = declare("swarm_ask", STATUS, SWARM, I32S, SIZE, ERROR)
swarm_tell = declare("swarm_tell", STATUS, SWARM, REALS, SIZE, ERROR)
swarm_best = declare("swarm_best", STATUS, SWARM, I32S, REALS, ERROR)
swarm_iterations = declare("swarm_iterations", U64, SWARM)
swarm_stop_reason = declare("swarm_stop_reason", I32, SWARM)

# psoann/table.h
table_max_complete_inputs = declare("table_max_complete_inputs", SIZE)
table_options_new = declare("table_options_new", STATUS, OPTIONS.made, ERROR)
table_new = declare(
    "table_new", STATUS, SIZE, SIZE, SIZE, U8S, U8S, TEXTS, TEXTS, OPTIONS, TABLE.made, ERROR
)
table_new_complete = declare(
    "table_new_complete", STATUS, SIZE, SIZE, U8S, TEXTS, TEXTS, TABLE.made, ERROR
)
table_load = declare("table_load", STATUS, TEXT, OPTIONS, TABLE.made, ERROR)
table_parse = declare("table_parse", STATUS, TEXT, SIZE, OPTIONS, TABLE.made, ERROR)
table_copy = declare("table_copy", STATUS, TABLE, TABLE.made, ERROR)
table_free = declare("table_free", VOID, TABLE)
table_input_count = declare("table_input_count", SIZE, TABLE)
table_output_count = declare("table_output_count", SIZE, TABLE)
table_row_count = declare("table_row_count", SIZE, TABLE)
table_is_complete = declare("table_is_complete", I32, TABLE)
table_input_name = declare("table_input_name", TEXT, TABLE, SIZE)
table_output_name = declare("table_output_name", TEXT, TABLE, SIZE)
table_on_count = declare("table_on_count", U64, TABLE)
table_off_count = declare("table_off_count", U64, TABLE)
table_values = declare("table_values", STATUS, TABLE, SIZE, SIZE, U8S, U8S, ERROR)

# psoann/train.h
train_options_new = declare("train_options_new", STATUS, OPTIONS.made, ERROR)
trainer_new = declare("trainer_new", STATUS, TABLE, NETWORK, OPTIONS, TRAINER.made, ERROR)
trainer_free = declare("trainer_free", VOID, TRAINER)
trainer_job = declare("trainer_job", JOB, TRAINER)
trainer_obstacle = declare("trainer_obstacle", TEXT, TRAINER)
trainer_result = declare("trainer_result", STATUS, TRAINER, NETWORK.made, U64S, REALS, ERROR)
trainer_wrong_bits = declare("trainer_wrong_bits", U64, TRAINER)
trainer_goal_met = declare("trainer_goal_met", I32, TRAINER)
trainer_iterations = declare("trainer_iterations", U64, TRAINER)
trainer_history = declare("trainer_history", SIZE, TRAINER, U64, REALS, SIZE)
train = declare("train", STATUS, TABLE, OPTIONS, NETWORK.made, U64S, ERROR)

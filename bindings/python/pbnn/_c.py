"""The functions of libpbnn, header by header: the name, the result, then the arguments."""

from pbnn._ffi import (
    ERROR,
    I8,
    I8S,
    I32,
    NEW_TEXT,
    REAL,
    REALS,
    SIZE,
    SIZES,
    STATUS,
    TEXT,
    TEXTS,
    U8,
    U8S,
    U32,
    U32S,
    U64,
    U64S,
    VOID,
    Library,
)

library = Library("pbnn")
declare = library.declare

ANALYSIS = library.handle("analysis")
CENSUS = library.handle("census")
CORE = library.handle("core")
JOB = library.handle("job", lent=True)
NET = library.handle("net")
NETLIST = library.handle("netlist")
OPTIONS = library.handle("options")
ROBUSTNESS = library.handle("robustness")
SAMPLE = library.handle("sample")
SEARCH = library.handle("search")
SHARDS = library.handle("shards")
SIMULATOR = library.handle("simulator")
TRACE = library.handle("trace")

# pbnn/base.h
version = declare("version", TEXT)
status_text = declare("status_text", TEXT, I32)

# pbnn/analysis.h
analysis_max_cells = declare("analysis_max_cells", SIZE)
analysis_options_new = declare("analysis_options_new", STATUS, OPTIONS.made, ERROR)
analysis_new = declare("analysis_new", STATUS, NET, OPTIONS, ANALYSIS.made, ERROR)
net_analyze = declare("net_analyze", STATUS, NET, OPTIONS, ANALYSIS.made, ERROR)
analysis_merge = declare("analysis_merge", STATUS, SHARDS, ANALYSIS.made, ERROR)
analysis_free = declare("analysis_free", VOID, ANALYSIS)
analysis_job = declare("analysis_job", JOB, ANALYSIS)
analysis_net = declare("analysis_net", NET, ANALYSIS)
analysis_cut_short = declare("analysis_cut_short", STATUS, ANALYSIS, ERROR)
analysis_is_complete = declare("analysis_is_complete", I32, ANALYSIS)
analysis_state_count = declare("analysis_state_count", U64, ANALYSIS)
analysis_orbit_count = declare("analysis_orbit_count", U64, ANALYSIS)
analysis_max_transient = declare("analysis_max_transient", U64, ANALYSIS)
analysis_f1 = declare("analysis_f1", REAL, ANALYSIS)
analysis_gbpo = declare("analysis_gbpo", I32, ANALYSIS)
analysis_kept_count = declare("analysis_kept_count", SIZE, ANALYSIS)
analysis_orbits = declare(
    "analysis_orbits", STATUS, ANALYSIS, SIZE, SIZE, U64S, U64S, U64S, U64S, ERROR
)
analysis_locate = declare("analysis_locate", STATUS, ANALYSIS, U64S, SIZES, U64S, ERROR)
analysis_leaf_count = declare("analysis_leaf_count", STATUS, ANALYSIS, U64S, ERROR)
analysis_leaves = declare("analysis_leaves", STATUS, ANALYSIS, U64S, SIZE, U64S, SIZES, ERROR)

# pbnn/census.h
census_max_cells = declare("census_max_cells", SIZE)
census_options_new = declare("census_options_new", STATUS, OPTIONS.made, ERROR)
census_new = declare("census_new", STATUS, SIZE, U32S, SIZE, OPTIONS, CENSUS.made, ERROR)
census_merge = declare("census_merge", STATUS, SHARDS, CENSUS.made, ERROR)
census_free = declare("census_free", VOID, CENSUS)
census_job = declare("census_job", JOB, CENSUS)
census_cells = declare("census_cells", SIZE, CENSUS)
census_classes = declare("census_classes", U64, CENSUS)
census_count = declare("census_count", U64, CENSUS)
census_period_count = declare("census_period_count", SIZE, CENSUS)
census_periods = declare("census_periods", VOID, CENSUS, U64S, U64S)
census_longest = declare("census_longest", U64, CENSUS, U32S)
census_take = declare("census_take", SIZE, CENSUS, SIZE, U32S, U64S)

# pbnn/core.h
core_options_new = declare("core_options_new", STATUS, OPTIONS.made, ERROR)
core_new = declare("core_new", STATUS, NET, OPTIONS, CORE.made, ERROR)
core_free = declare("core_free", VOID, CORE)
core_job = declare("core_job", JOB, CORE)
core_netlist = declare("core_netlist", STATUS, CORE, NETLIST.made, ERROR)
core_reset_state = declare("core_reset_state", TEXT, CORE)
core_reset_origin = declare("core_reset_origin", TEXT, CORE)
core_period = declare("core_period", U64, CORE)
net_netlist = declare("net_netlist", STATUS, NET, OPTIONS, NETLIST.made, ERROR)
net_gates = declare("net_gates", VOID, NET, NETLIST, U32S, U32S)

# pbnn/job.h
job_advance = declare("job_advance", STATUS, JOB, ERROR)
job_run = declare("job_run", STATUS, JOB, ERROR)
job_cancel = declare("job_cancel", VOID, JOB)
job_limit = declare("job_limit", VOID, JOB, U64)
job_stop_reason = declare("job_stop_reason", I32, JOB)
stop_reason_text = declare("stop_reason_text", TEXT, I32)
job_progress = declare("job_progress", REAL, JOB)
job_seconds_left = declare("job_seconds_left", REAL, JOB)
job_evaluations = declare("job_evaluations", U64, JOB)
job_seconds = declare("job_seconds", REAL, JOB)
job_threads = declare("job_threads", U32, JOB)
simd_name = declare("simd_name", TEXT, SIZE)

# pbnn/net.h
cn_rule = declare("cn_rule", STATUS, U32, U32S, ERROR)
rule_cn = declare("rule_cn", I32, U32)
net_new = declare("net_new", STATUS, SIZE, U32S, SIZE, U32S, NET.made, ERROR)
net_new_cn = declare("net_new_cn", STATUS, SIZE, U32, U32S, NET.made, ERROR)
net_from_netlist = declare("net_from_netlist", STATUS, NETLIST, NET.made, ERROR)
net_fix = declare("net_fix", STATUS, NET, SIZE, TEXTS, U32S, NET.made, ERROR)
net_free = declare("net_free", VOID, NET)
net_parse = declare("net_parse", STATUS, TEXT, SIZE, NET.made, ERROR)
net_load = declare("net_load", STATUS, TEXT, NET.made, ERROR)
net_to_text = declare("net_to_text", STATUS, NET, TEXT, NEW_TEXT, ERROR)
net_save = declare("net_save", STATUS, NET, TEXT, TEXT, ERROR)
net_cells = declare("net_cells", SIZE, NET)
net_free_cells = declare("net_free_cells", SIZE, NET)
net_is_pbnn = declare("net_is_pbnn", I32, NET)
net_rule_count = declare("net_rule_count", SIZE, NET)
net_rules = declare("net_rules", U32S, NET)
net_perm = declare("net_perm", U32S, NET)
net_cell_name = declare("net_cell_name", TEXT, NET, SIZE)
net_cell_fixed = declare("net_cell_fixed", I32, NET, SIZE)
net_step = declare("net_step", STATUS, NET, SIZE, U64S, U64, U64S, ERROR)
net_hidden = declare("net_hidden", STATUS, NET, SIZE, U64S, U64S, ERROR)
net_trajectory = declare("net_trajectory", STATUS, NET, U64S, SIZE, U64S, ERROR)

# pbnn/netlist.h
netlist_new = declare("netlist_new", STATUS, TEXT, NETLIST.made, ERROR)
netlist_free = declare("netlist_free", VOID, NETLIST)
netlist_status = declare("netlist_status", STATUS, NETLIST, ERROR)
netlist_set_name = declare("netlist_set_name", VOID, NETLIST, TEXT)
netlist_name = declare("netlist_name", TEXT, NETLIST)
netlist_comment = declare("netlist_comment", VOID, NETLIST, TEXT)
netlist_comments = declare("netlist_comments", TEXT, NETLIST)
netlist_clock = declare("netlist_clock", VOID, NETLIST, TEXT)
netlist_input = declare("netlist_input", U32, NETLIST, TEXT)
netlist_input_vector = declare("netlist_input_vector", VOID, NETLIST, TEXT, SIZE, U32S)
netlist_output = declare("netlist_output", VOID, NETLIST, TEXT, U32)
netlist_output_vector = declare("netlist_output_vector", VOID, NETLIST, TEXT, SIZE, U32S)
netlist_input_count = declare("netlist_input_count", SIZE, NETLIST)
netlist_output_count = declare("netlist_output_count", SIZE, NETLIST)
netlist_input_name = declare("netlist_input_name", TEXT, NETLIST, SIZE)
netlist_output_name = declare("netlist_output_name", TEXT, NETLIST, SIZE)
netlist_not = declare("netlist_not", U32, NETLIST, U32)
netlist_and = declare("netlist_and", U32, NETLIST, U32, U32)
netlist_or = declare("netlist_or", U32, NETLIST, U32, U32)
netlist_xor = declare("netlist_xor", U32, NETLIST, U32, U32)
netlist_mux = declare("netlist_mux", U32, NETLIST, U32, U32, U32)
netlist_majority = declare("netlist_majority", U32, NETLIST, U32, U32, U32)
netlist_lookup = declare("netlist_lookup", U32, NETLIST, U8, U32, U32, U32)
netlist_all = declare("netlist_all", U32, NETLIST, SIZE, U32S)
netlist_any = declare("netlist_any", U32, NETLIST, SIZE, U32S)
netlist_add = declare("netlist_add", VOID, NETLIST, SIZE, U32S, U32S, U32, U32S)
netlist_wire = declare("netlist_wire", U32, NETLIST, TEXT, U32)
netlist_register = declare("netlist_register", VOID, NETLIST, TEXT, SIZE, U8S, U32S)
netlist_drive = declare("netlist_drive", VOID, NETLIST, U32S, U32S, U32, U32)
netlist_instance = declare("netlist_instance", VOID, NETLIST, TEXT, NETLIST, U32S, U32S)
netlist_inline = declare("netlist_inline", VOID, NETLIST, NETLIST, U32S, U32S)
netlist_expect = declare("netlist_expect", VOID, NETLIST, SIZE, U8S, U8S)
netlist_expect_power_up = declare("netlist_expect_power_up", VOID, NETLIST, U8S)
netlist_vector_count = declare("netlist_vector_count", SIZE, NETLIST)
netlist_verify = declare("netlist_verify", STATUS, NETLIST, ERROR)
netlist_set_vcd = declare("netlist_set_vcd", VOID, NETLIST, TEXT)
netlist_cost = declare("netlist_cost", STATUS, NETLIST, U64S, U64S, U64S, ERROR)
netlist_to_text = declare("netlist_to_text", STATUS, NETLIST, TEXT, NEW_TEXT, ERROR)
netlist_save = declare("netlist_save", STATUS, NETLIST, TEXT, TEXT, ERROR)
netlist_format_of = declare("netlist_format_of", TEXT, TEXT)
simulator_new = declare("simulator_new", STATUS, NETLIST, SIMULATOR.made, ERROR)
simulator_free = declare("simulator_free", VOID, SIMULATOR)
simulator_state_count = declare("simulator_state_count", SIZE, SIMULATOR)
simulator_power_up = declare("simulator_power_up", VOID, SIMULATOR, SIZE, U64S)
simulator_eval = declare("simulator_eval", VOID, SIMULATOR, SIZE, U64S, U64S, U64S, slow=True)
simulator_tick = declare("simulator_tick", VOID, SIMULATOR, SIZE, U64S, U64S, slow=True)

# pbnn/options.h
options_copy = declare("options_copy", STATUS, OPTIONS, OPTIONS.made, ERROR)
options_free = declare("options_free", VOID, OPTIONS)
options_set = declare("options_set", STATUS, OPTIONS, TEXT, TEXT, ERROR)
options_set_int = declare("options_set_int", STATUS, OPTIONS, TEXT, U64, ERROR)
options_set_real = declare("options_set_real", STATUS, OPTIONS, TEXT, REAL, ERROR)
options_is_set = declare("options_is_set", I32, OPTIONS, TEXT)
options_int = declare("options_int", U64, OPTIONS, TEXT)
options_real = declare("options_real", REAL, OPTIONS, TEXT)
options_text = declare("options_text", TEXT, OPTIONS, TEXT)
options_task = declare("options_task", TEXT, OPTIONS)
options_count = declare("options_count", SIZE, OPTIONS)
options_find = declare("options_find", SIZE, OPTIONS, TEXT)
options_name = declare("options_name", TEXT, OPTIONS, SIZE)
options_kind = declare("options_kind", I32, OPTIONS, SIZE)
options_default = declare("options_default", TEXT, OPTIONS, SIZE)
options_range = declare("options_range", TEXT, OPTIONS, SIZE)
options_help = declare("options_help", TEXT, OPTIONS, SIZE)

# pbnn/perm.h
max_cells = declare("max_cells", SIZE)
perm_parse = declare("perm_parse", STATUS, TEXT, U32S, SIZE, SIZES, ERROR)
perm_shift = declare("perm_shift", STATUS, SIZE, U32S, SIZE, U32S, ERROR)
perm_canonical = declare("perm_canonical", STATUS, SIZE, U32S, U32S, SIZES, ERROR)

# pbnn/sample.h
sample_options_new = declare("sample_options_new", STATUS, OPTIONS.made, ERROR)
sample_new = declare("sample_new", STATUS, NET, OPTIONS, SAMPLE.made, ERROR)
sample_free = declare("sample_free", VOID, SAMPLE)
sample_job = declare("sample_job", JOB, SAMPLE)
sample_count = declare("sample_count", U64, SAMPLE)
sample_undecided = declare("sample_undecided", U64, SAMPLE)
sample_max_transient = declare("sample_max_transient", U64, SAMPLE)
sample_orbit_count = declare("sample_orbit_count", SIZE, SAMPLE)
sample_orbits = declare(
    "sample_orbits", STATUS, SAMPLE, SIZE, U64S, U64S, U64S, REALS, REALS, ERROR
)
robustness_options_new = declare("robustness_options_new", STATUS, OPTIONS.made, ERROR)
robustness_new = declare("robustness_new", STATUS, NET, U64S, OPTIONS, ROBUSTNESS.made, ERROR)
robustness_free = declare("robustness_free", VOID, ROBUSTNESS)
robustness_job = declare("robustness_job", JOB, ROBUSTNESS)
robustness_period = declare("robustness_period", U64, ROBUSTNESS)
robustness_is_exact = declare("robustness_is_exact", I32, ROBUSTNESS)
robustness_upsets = declare("robustness_upsets", U64, ROBUSTNESS)
robustness_returned = declare("robustness_returned", U64, ROBUSTNESS)
robustness_undecided = declare("robustness_undecided", U64, ROBUSTNESS)
robustness_share = declare("robustness_share", REAL, ROBUSTNESS, REALS, REALS)
robustness_mean_recovery = declare("robustness_mean_recovery", REAL, ROBUSTNESS)
robustness_max_recovery = declare("robustness_max_recovery", U64, ROBUSTNESS)

# pbnn/search.h
search_max_cells = declare("search_max_cells", SIZE)
search_options_new = declare("search_options_new", STATUS, OPTIONS.made, ERROR)
search_new = declare("search_new", STATUS, SIZE, U32S, SIZE, OPTIONS, SEARCH.made, ERROR)
search_merge = declare("search_merge", STATUS, SHARDS, SEARCH.made, ERROR)
search_free = declare("search_free", VOID, SEARCH)
search_job = declare("search_job", JOB, SEARCH)
search_options = declare("search_options", OPTIONS, SEARCH)
search_cells = declare("search_cells", SIZE, SEARCH)
search_rules = declare("search_rules", SIZE, SEARCH, U32S)
search_is_minimal = declare("search_is_minimal", I32, SEARCH)
search_goal_met = declare("search_goal_met", I32, SEARCH)
search_count = declare("search_count", SIZE, SEARCH)
search_longest = declare("search_longest", U64, SEARCH)
search_gbpos = declare("search_gbpos", STATUS, SEARCH, SIZE, U32S, U32S, U64S, U64S, U64S, ERROR)
search_net = declare("search_net", STATUS, SEARCH, SIZE, NET.made, ERROR)
search_period_count = declare("search_period_count", SIZE, SEARCH)
search_periods = declare("search_periods", VOID, SEARCH, U64, U64S, U64S)

# pbnn/shards.h
job_save = declare("job_save", STATUS, JOB, TEXT, ERROR)
job_to_json = declare("job_to_json", STATUS, JOB, NEW_TEXT, ERROR)
job_shard = declare("job_shard", U32, JOB)
job_shard_count = declare("job_shard_count", U32, JOB)
job_merge = declare("job_merge", STATUS, JOB, SHARDS, ERROR)
shards_new = declare("shards_new", STATUS, SHARDS.made, ERROR)
shards_free = declare("shards_free", VOID, SHARDS)
shards_add_file = declare("shards_add_file", STATUS, SHARDS, TEXT, ERROR)
shards_add_json = declare("shards_add_json", STATUS, SHARDS, TEXT, SIZE, TEXT, ERROR)
shards_task = declare("shards_task", TEXT, SHARDS)

# pbnn/state.h
state_words = declare("state_words", SIZE, SIZE)
state_parse = declare("state_parse", STATUS, SIZE, TEXT, U64S, ERROR)
state_format = declare("state_format", VOID, SIZE, SIZE, U64S, TEXT, slow=True)
state_pack = declare("state_pack", STATUS, SIZE, SIZE, I8S, U64S, ERROR)
state_unpack = declare("state_unpack", VOID, SIZE, SIZE, U64S, I8, I8S, slow=True)

# pbnn/trace.h
trace_options_new = declare("trace_options_new", STATUS, OPTIONS.made, ERROR)
trace_new = declare("trace_new", STATUS, NET, U64S, OPTIONS, TRACE.made, ERROR)
trace_free = declare("trace_free", VOID, TRACE)
trace_job = declare("trace_job", JOB, TRACE)
trace_result = declare("trace_result", STATUS, TRACE, U64S, U64S, U64S, ERROR)
net_period = declare("net_period", STATUS, NET, U64S, U64, U64S, U64S, U64S, ERROR)

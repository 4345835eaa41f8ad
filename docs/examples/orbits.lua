-- Finds a 7-cell network with the longest GBPO, upsets its orbit, and writes it as Verilog.
local pbnn = require "pbnn"

local census = pbnn.census{n = 7, cn = 1}
print(census.classes, census.gbpo_count, census.longest.period) --> 726 27 42

local net = pbnn.network{cn = 1, perm = census.longest.perm}
local analysis = net:analyze()
for _, state in net:simulate(analysis.orbits[1].state, 9):each() do
    print((state:gsub("0", "."):gsub("1", "#")))
end

local upsets = net:robustness(analysis.orbits[1].state)
print(("%d of %d one-bit upsets return"):format(upsets.returned, upsets.upsets))

local core = net:netlist{module = "period42", self_start = true}
core:save("period42.v")
core:save("period42_tb.v", "testbench")
print(core.registers) --> 7

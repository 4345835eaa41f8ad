-- The Lua side of bench_interfaces.py: lua interfaces.lua SECONDS CASE OPERAND... [option=value...]
-- Prints the best seconds for one call, and then the words of its answer.
local pbnn, psoann = require "pbnn", require "psoann"

local BATCHES = 5

local operands, options = {}, {}
for i = 3, #arg do
    local name, value = arg[i]:match("^([%w_-]+)=(.*)$")
    if name then
        options[name] = value
    else
        operands[#operands + 1] = tonumber(arg[i]) or arg[i]
    end
end

local function start_of(net)
    return "1" .. ("0"):rep(net.n - 1)
end

-- Handles are freed inside the timed call, as they are in C.
local function answer(handle, ...)
    handle:close()
    return {...}
end

local function verilog_of(model)
    options.module = "top"
    return function()
        local netlist = model:netlist(options)
        return answer(netlist, #netlist:text("verilog"))
    end
end

-- Each does the set-up, and gives the call to time.
local cases = {}

function cases.load(path)
    return function()
        local net = pbnn.load_network(path)
        return answer(net, net.n)
    end
end

function cases.simulate(path, steps)
    local net = pbnn.load_network(path)
    local start = start_of(net)
    return function()
        return {net:simulate(start, steps)[steps + 1]}
    end
end

function cases.trace(path)
    local net = pbnn.load_network(path)
    local start = start_of(net)
    return function()
        local trace = net:trace(start, options)
        return answer(trace, trace.transient, trace.period)
    end
end

function cases.analyze(path)
    local net = pbnn.load_network(path)
    return function()
        local result = net:analyze(options)
        return answer(result, result.orbit_count, result.max_transient, result:top(1)[1].period)
    end
end

function cases.sample(path)
    local net = pbnn.load_network(path)
    return function()
        local sample = net:sample(options)
        return answer(sample, sample.orbits_found, sample:top(1)[1].hits)
    end
end

function cases.robustness(path)
    local net = pbnn.load_network(path)
    local start = start_of(net)
    return function()
        local result = net:robustness(start, options)
        return answer(result, result.upsets, result.returned)
    end
end

function cases.search(n, cn)
    options.n, options.cn = n, cn
    return function()
        local search = pbnn.search(options)
        local best = search:top(1)[1]
        return answer(search, search.gbpo_count, best.period, table.concat(best.perm, " "))
    end
end

function cases.census(n, cn)
    options.n, options.cn = n, cn
    return function()
        local census = pbnn.census(options)
        return answer(census, census.classes, census.gbpo_count)
    end
end

function cases.core(path)
    return verilog_of(pbnn.load_network(path))
end

function cases.table(path)
    return function()
        local loaded = psoann.load_table(path, options)
        return answer(loaded, loaded.on, loaded.off)
    end
end

function cases.train(path)
    local loaded = psoann.load_table(path)
    return function()
        local run = psoann.train(loaded, options)
        return answer(run, run.evaluations, run.wrong_bits, run.hidden_count, run.range)
    end
end

function cases.check(network_path, table_path)
    local network, loaded = psoann.load_network(network_path), psoann.load_table(table_path)
    return function()
        local check = network:check(loaded, options)
        return answer(check, check.wrong_bits)
    end
end

function cases.eval(path, count)
    local network, list = psoann.load_network(path), {}
    for row = 1, count do
        list[row] = pbnn.pack((row - 1) % 2 ^ #network.inputs, #network.inputs)
    end
    local rows = pbnn.rows(list)
    return function()
        return {network:eval(rows, options)[count]}
    end
end

function cases.logic(path)
    return verilog_of(psoann.load_network(path))
end

function cases.circuit(path)
    return verilog_of(psoann.load_circuit(path))
end

function cases.generator(path)
    local waveform = psoann.load_waveform(path)
    return function()
        local generator = psoann.generator(waveform, options)
        return answer(generator, generator.n, generator.period, generator.hidden_count)
    end
end

-- Reading the clock costs as much as a small call, so ever more calls go between readings.
local function time_batch(call, seconds)
    local start, calls, words = os.clock(), 0, nil
    repeat
        local more = math.floor(calls / 4) + 1
        for _ = 1, more do
            words = call()
        end
        calls = calls + more
    until os.clock() - start >= seconds
    return (os.clock() - start) / calls, words
end

local seconds = tonumber(arg[1])
local call = assert(cases[arg[2]], "no such case")(operands[1], operands[2])
local best, words = math.huge, nil
collectgarbage()
for _ = 1, seconds > 0 and BATCHES or 1 do
    local each
    each, words = time_batch(call, seconds / BATCHES)
    best = math.min(best, each)
end
print(("%.9g %s"):format(best, table.concat(words, " ")))

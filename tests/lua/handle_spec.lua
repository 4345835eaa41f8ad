local pbnn = require "pbnn"
local psoann = require "psoann"
local support = require "support"
local refuses = support.refuses

local function one_of_each()
    local net, network, xor = support.fig1b(), support.xor_network(), support.xor_table()
    local waveform = psoann.waveform{values = {"00", "10", "00", "01"}}
    return {
        net, net:analyze(), net:trace(1), net:sample{evaluations = 9}, net:robustness(1),
        pbnn.search{n = 7, cn = 1, evaluations = 99}, pbnn.census{n = 5, cn = 2}, net:netlist(),
        net:netlist():simulator(), xor, network, network:check(xor), psoann.train(xor),
        psoann.swarm({0}, {1}), psoann.load_circuit(support.part("circuit.json")), waveform,
        psoann.generator(waveform, {evaluations = 9999}),
        psoann.generator_search(waveform, {run = false}),
    }
end

local function methods_of(handle)
    return debug.getmetatable(handle)["pbnn.methods"]
end

-- Makes garbage whose finalizer calls `action`.
local function on_collection(action)
    if newproxy then -- luacheck: ignore 113
        getmetatable(newproxy(true)).__gc = action -- luacheck: ignore 113
    else
        setmetatable({}, {__gc = action})
    end
end

describe("a handle", function()
    it("refuses every use after it is closed", function()
        for _, handle in ipairs(one_of_each()) do
            assert.is_table(handle:to_table())
            assert.matches("^p%l+%.%a+{.*}$", tostring(handle))
            assert.is_false(handle.closed)
            handle:close()
            handle:close()
            assert.is_true(handle.closed)
            assert.matches("(closed)", tostring(handle), 1, true)
            refuses("is closed", function()
                return handle.n
            end)
            for name, method in pairs(methods_of(handle)) do
                if name ~= "close" then
                    refuses("is closed", method, handle)
                end
            end
        end
    end)

    it("refuses a wrong self in every method", function()
        for _, handle in ipairs(one_of_each()) do
            for _, method in pairs(methods_of(handle)) do
                assert.is_false(pcall(method))
                assert.is_false(pcall(method, io.stdout))
                assert.is_false(pcall(method, pbnn.rows{"0"}))
            end
        end
        refuses("a psoann.Table was expected, not pbnn.Network", psoann.train, support.fig1b())
    end)

    it("raises an error or works, whatever its arguments", function()
        local values = {-1, 3, 0.5, "", "01", true, {}, {1, 0}, {{}}, {"00"}, {n = 5}, print}
        local calls, refusals = 0, 0
        local function try(...)
            local succeeded, message = pcall(...)
            assert(succeeded or type(message) == "string")
            calls, refusals = calls + 1, refusals + (succeeded and 0 or 1)
        end
        local slow = {close = true, search = true, save = true, run = true}
        local function try_all(functions, ...)
            for name, call in pairs(functions) do
                for i = 1, (type(call) == "function" and not slow[name]) and #values or 0 do
                    for j = 1, #values + 1 do
                        if ... then
                            try(call, ..., values[i], values[j], values[i])
                        else
                            try(call, values[i], values[j], values[i])
                        end
                    end
                end
            end
        end
        for _, handle in ipairs(one_of_each()) do
            try_all(methods_of(handle), handle)
        end
        try_all(pbnn)
        try_all(psoann)
        assert.is_true(refusals > calls / 2 and refusals < calls)
    end)

    it("has read-only fields", function()
        refuses("read-only", function()
            support.fig1b().n = 8
        end)
    end)

    it("outlives what it was made from", function()
        local net = support.fig1b()
        local analysis = net:analyze{run = false}
        net:close()
        local borrowed = analysis:run().network
        local weak = setmetatable({analysis}, {__mode = "v"})
        analysis = nil -- luacheck: ignore 311
        support.collect()
        assert.equal(42, borrowed:trace(1).period)
        weak[1]:close()
        refuses("belongs to a pbnn.Analysis that is closed", borrowed.analyze, borrowed)
    end)

    it("is collected, even if it refers to itself through a field", function()
        local weak = setmetatable({}, {__mode = "k"})
        coroutine.wrap(function()
            local analysis = support.fig1b():analyze()
            weak[analysis], weak[analysis.network] = true, true
        end)()
        support.collect()
        assert.is_nil(next(weak))
    end)

    it("may be closed from its own callback", function()
        local function close(job)
            job:close()
            support.collect()
        end
        assert.is_true(pbnn.search{n = 11, cn = 1, time = 600, progress = close}.closed)
        local net, network = support.slow_network(), support.xor_network()
        refuses("is closed", net.netlist, net, {exact_limit = 48, progress = close})
        refuses("is closed", network.netlist, network, {progress = close})
        local swarm = psoann.swarm({0}, {9})
        assert.is_true(swarm:run(function()
            swarm:close()
        end).closed)
        local census = pbnn.census{n = 7, cn = 1, list = true, run = false}
        refuses("is closed", function()
            for _ in census:stream() do
                close(census)
            end
        end)
    end)

    it("may be closed by a finalizer in the middle of a call", function()
        local search = pbnn.search{n = 11, cn = 1, evaluations = 30000}
        local count = search.gbpo_count
        support.collect()
        on_collection(function()
            search:close()
        end)
        while not search.closed do
            local succeeded, gbpos = pcall(search.top, search)
            assert.is_true(not succeeded or #gbpos == count)
        end
        local analysis = pbnn.network{rule = 204, n = 12}:analyze()
        on_collection(function()
            analysis:close()
        end)
        while not analysis.closed do
            local succeeded, orbits = pcall(analysis.top, analysis)
            assert.is_true(not succeeded or orbits[4096].basin == 1)
        end
    end)

    if _VERSION >= "Lua 5.4" then
        it("is closed at the end of its block", function()
            local net = support.fig1b()
            assert(load("local net <close> = ..."))(net)
            assert.is_true(net.closed)
        end)
    end
end)

local psoann = require "psoann"
local support = require "support"
local refuses = support.refuses

describe("training", function()
    local path = support.part("part2.pla")

    it("gives the command's network and keys for a seed", function()
        local expected = support.command("psoann", "train", path, "--hidden", 3, "--seed", 5,
                                         "--history", "-o", "part2.json")
        local training = psoann.train(psoann.load_table(path), {hidden = {3}, seed = 5})
        assert.is_true(training.exact)
        assert.equal(support.read("part2.json"), training.network:to_json())
        assert.equal(#expected.history, #training.history)
        expected.seconds, expected.history = nil, nil
        for key, value in pairs(expected) do
            assert.same(value, training[key], key)
        end
    end)

    it("finds a topology, and the trade-off with the range", function()
        local t = psoann.load_table(path)
        local training = psoann.train(t, {trade_off = true, evaluations = 50000})
        assert.is_true(training.exact and training.hidden_bound <= training.hidden_count)
        assert.is_boolean(training.minimal)
        assert.is_true(#training.trade_off > 0)
        for i, point in ipairs(training.trade_off) do
            local network = training:trade_off_network(i)
            assert.same(point, {hidden = network.hidden_count, range = network.range})
            assert.is_true(network:check(t).exact)
        end
    end)

    it("says when it misses, and why", function()
        local training = psoann.train(support.xor_table(), {hidden = 0, evaluations = 2000})
        assert.same({false, false, 1}, {training.exact, training.goal_met, training.wrong_bits})
        assert.same({{}, false}, {training.hidden, training.network.exact})
        assert.is_string(training.obstacle)
        assert.is_nil(training.trade_off)
    end)

    it("starts from a network", function()
        local start = support.xor_network()
        assert.same(start.layers, psoann.train(support.xor_table(), {start = start}).network.layers)
    end)
end)

describe("a swarm", function()
    local function distance(x)
        return math.abs(x[1] - 7) + math.abs(x[2] + 3)
    end
    local LOW, HIGH = {-50, -50}, {50, 50}

    it("minimises a Lua function", function()
        local swarm = psoann.minimize(distance, LOW, HIGH, {goal = 0})
        assert.same({{7, -3}, 0, "target"}, {swarm.position, swarm.cost, swarm.stop})
    end)

    it("gives the same by ask and tell", function()
        local swarm = psoann.swarm(LOW, HIGH, {iterations = 3, seed = 4})
        assert.is_nil(swarm.position)
        while swarm.running do
            local costs = {}
            for i, position in ipairs(swarm:ask()) do
                costs[i] = distance(position)
            end
            swarm:tell(costs)
        end
        assert.same(swarm:to_table(),
                    psoann.minimize(distance, LOW, HIGH, {iterations = 3, seed = 4}):to_table())
    end)

    it("stops on request or on an error, with its best kept", function()
        local swarm = psoann.minimize(distance, LOW, HIGH, {progress = function(swarm)
            return swarm.iterations < 2
        end})
        assert.equal(2, swarm.iterations)
        refuses("broken", swarm.run, swarm, function()
            error("broken")
        end)
        assert.equal(distance(swarm.position), psoann.interrupted().cost)
    end)

    it("refuses a cost that is no number", function()
        refuses("a cost is missing", psoann.minimize, function() end, LOW, HIGH)
        refuses("NaN", psoann.minimize, function() return 0 / 0 end, LOW, HIGH)
        refuses("the objective is missing", psoann.minimize, nil, LOW, HIGH)
        refuses("high has 1", psoann.swarm, LOW, {50})
    end)
end)

describe("a generator", function()
    local ROWS = {"00", "10", "10", "00", "01", "01"}
    local CSV = "high,low\n0,0\n1,0\n1,0\n0,0\n0,1\n0,1\n"

    local function make()
        return psoann.generator(psoann.parse_waveform(CSV), {evaluations = 20000, dead_time = 2})
    end

    it("reads the waveform from its orbit", function()
        local generator = make()
        local states = generator.network:simulate(generator.start, generator.period - 1)
        for tick, row in generator.readout:eval(states):each() do
            assert.equal(ROWS[(tick - 1) % #ROWS + 1], row)
        end
        assert.same({"00", 2, 0}, {generator.safe, generator.dead_time, generator.period % #ROWS})
        assert.is_true(generator:netlist{module = "leg"}:verify())
    end)

    it("comes back from its file", function()
        local generator = make()
        generator:save("generator.json")
        assert.equal(generator:to_json(), psoann.load_generator("generator.json"):to_json())
        local waveform = psoann.parse_generator(generator:to_json()).waveform
        assert.same({{"high", "low"}, ROWS}, {waveform.signals, waveform.values:to_list()})
    end)

    it("is the same from a search driven by hand", function()
        local waveform = psoann.waveform{signals = {"high", "low"}, values = ROWS}
        local search =
            psoann.generator_search(waveform, {evaluations = 20000, dead_time = 2, run = false})
        assert.is_false(search.found)
        assert.is_false(pcall(search.result, search))
        assert.equal(make():to_json(), search:run():result():to_json())
        local low = psoann.load_waveform(support.write("wave.csv", CSV), {columns = {"low"}})
        assert.same({{"low"}, 6}, {low.signals, low.rows})
    end)
end)

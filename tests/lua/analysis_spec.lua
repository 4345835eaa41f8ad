local pbnn = require "pbnn"
local support = require "support"

local FIG1B = {"--cn", 1, "--perm", "P1526374"}
local unpack = table.unpack or unpack -- luacheck: ignore 113 143

-- Asserts that a result has every key that the command prints, with the same value.
local function assert_keys(expected, result)
    for key, value in pairs(expected) do
        if type(value) == "number" then
            assert.near(value, result[key], 1e-8, key)
        elseif type(value) == "table" then
            assert.equal(#value, #result[key], key)
            assert_keys(value, result[key])
        else
            assert.equal(value, result[key], key)
        end
    end
end

describe("an exact analysis", function()
    it("finds the paper's GBPO of period 42", function()
        local analysis = support.fig1b():analyze()
        assert.same({true, true, 3}, {analysis.exact, analysis.gbpo, analysis.max_transient})
        assert.same({42, 126}, {analysis.orbits[1].period, analysis.orbits[1].basin})
        assert.matches("^pbnn.Analysis{n = 7, exact = true, gbpo = true", tostring(analysis))
    end)

    it("has the keys of the command", function()
        assert_keys(
            support.command("pbnn", "analyze", "--cn", 1, "--n", 7, "--transients", "--top", 3),
            pbnn.network{cn = 1, n = 7}:analyze{transients = true, top = 3}
        )
    end)

    it("lists an orbit, and locates a state", function()
        local net = pbnn.network{cn = 1, n = 7}
        local analysis = net:analyze()
        assert.same({analysis.orbits[1], analysis.orbits[2]}, analysis:top(2))
        local basins = {}
        for _, state in ipairs(support.all_rows(7)) do
            local rank, transient = analysis:locate(state)
            assert.equal(net:trace(state).transient, transient)
            basins[rank] = (basins[rank] or 0) + 1
        end
        assert.same({35, 35, 28, 14, 7, 7, 2}, basins)
        local states = analysis:states(3)
        assert.same({14, states[1]}, {#states, net:step(states[14])})
        assert.is_nil((net:analyze{top = 1}:locate("0000000")))
        support.refuses("from 1 to 7", analysis.states, analysis, 8)
    end)

    it("lists the states with no predecessor", function()
        local net = pbnn.network{rule = 193, n = 12}
        local analysis, reached = net:analyze{leaves = true}, {}
        for _, state in net:step(support.all_rows(12)):each() do
            reached[state] = true
        end
        for _, state in analysis:leaves():each() do
            assert.is_nil(reached[state])
        end
        assert.same({1971, 1971, 5}, {analysis.leaf_count, #analysis:leaves(), #analysis:leaves(5)})
        support.refuses("leaves", analysis.leaves, net:analyze())
    end)

    it("claims nothing when it is stopped early", function()
        local analysis = pbnn.network{rule = 30, n = 30}:analyze{time = 0}
        assert.same({"time", false}, {analysis.stop, analysis.exact})
        assert.is_nil(analysis.gbpo)
        assert.is_true(analysis.state_count < 2 ^ 30)
    end)
end)

describe("following states", function()
    it("traces one as the command does", function()
        assert_keys(
            support.command("pbnn", "orbit", "--state", "1000000", unpack(FIG1B)),
            support.fig1b():trace("1000000")
        )
        local net = support.fig1b()
        assert.has_error(function()
            net:trace("1000000", {max_steps = 5})
        end)
        assert.equal(pbnn.ELIMIT, (pbnn.last_error()))
    end)

    it("labels a sample as an estimate", function()
        local sample = support.fig1b():sample{evaluations = 500, seed = 9}
        assert_keys(
            support.command("pbnn", "analyze", "--sample", "--evaluations", 500, "--seed", 9,
                            unpack(FIG1B)),
            sample
        )
        assert.same({true, false}, {sample.estimate, sample.exact})
        assert.is_nil(sample.gbpo)
        assert.matches("estimate = true", tostring(sample))
        assert.same({sample.orbits[1]}, sample:top(1))
    end)

    it("says whether robustness is exact", function()
        local net = support.fig1b()
        local all = net:robustness("1000000", {bits = 2})
        assert_keys(
            support.command("pbnn", "robustness", "--state", "1000000", "--bits", 2, unpack(FIG1B)),
            all
        )
        assert.same({true, 42 * 21}, {all.exact, all.upsets})
        assert.is_true(net:robustness("1000000", {bits = 2, evaluations = 50}).estimate)
    end)
end)

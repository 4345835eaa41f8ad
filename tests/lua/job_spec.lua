local pbnn = require "pbnn"
local psoann = require "psoann"
local support = require "support"
local refuses = support.refuses

local function long_search(progress)
    return pbnn.search{n = 11, cn = 1, time = 600, progress = progress}
end

describe("options", function()
    it("are listed from the libraries", function()
        for _, module in ipairs{pbnn, psoann} do
            for _, task in ipairs(module.options()) do
                for _, option in ipairs(module.options(task)) do
                    assert.is_string(option.name and option.kind and option.range and option.help)
                end
            end
        end
        local values = pbnn.search{n = 7, cn = 1, run = false}.options
        for _, option in ipairs(pbnn.options("search")) do
            assert.equal(values[option.name], option.default)
        end
        refuses("the tasks are", pbnn.options, "serach")
    end)

    it("are refused by name, and never rounded", function()
        local net = support.fig1b()
        refuses('unknown analysis option "treads"', net.analyze, net, {treads = print})
        refuses("threads", net.analyze, net, {threads = -1})
        refuses("threads is 1.5", net.analyze, net, {threads = 1.5})
        refuses("past 2^53", net.sample, net, {seed = 2 ^ 60})
        refuses("time", net.analyze, net, {time = 0 / 0})
        refuses("no name", net.analyze, net, {4})
        refuses("must be a table", net.analyze, net, 4)
        refuses("progress", net.analyze, net, {progress = true})
        refuses("run", net.analyze, net, {run = 0})
        refuses("empty list", psoann.train, support.xor_table(), {hidden = {}})
        assert.equal(1000, net:sample{evaluations = 1e3}.evaluations)
    end)
end)

describe("a job", function()
    it("reports its progress, and stops on false with its results", function()
        local calls = 0
        local search = long_search(function(job)
            calls = calls + 1
            assert.is_true(job.progress < 1 and job.seconds > 0)
            return job.gbpo_count == 0
        end)
        assert.equal("cancelled", search.stop)
        assert.is_true(calls >= 2 and #search.gbpos > 0)
    end)

    it("can be driven by hand, from a coroutine", function()
        local census = pbnn.census{n = 9, cn = 1, run = false}
        assert.same({true, 0}, {census.running, census.classes})
        local resume = coroutine.wrap(function()
            while census:advance() do
                coroutine.yield(true)
            end
        end)
        repeat
        until not resume()
        assert.same({"done", 1, 1174}, {census.stop, census.progress, census.gbpo_count})
    end)

    it("can be cancelled or limited before it runs", function()
        local search = pbnn.search{n = 11, cn = 1, time = 600, run = false}
        search:limit(512)
        assert.same({"evaluations", 512}, {search:run().stop, search.evaluations})
        local analysis = support.slow_network():analyze{run = false}
        assert.equal("cancelled", analysis:cancel():run().stop)
    end)

    it("passes on the error of its callback, and keeps its results and checkpoint", function()
        local thrown = {}
        local _, caught = pcall(pbnn.census, {n = 13, cn = 1, checkpoint = "census.json",
            progress = function()
                error(thrown)
            end,
        })
        assert.equal(thrown, caught)
        local census = pbnn.interrupted()
        assert.same({"cancelled", false}, {census.stop, census.complete})
        assert.is_nil(pbnn.interrupted())
        local resumed = pbnn.census{n = 13, cn = 1, checkpoint = "census.json", run = false}
        assert.is_true(census.classes > 0)
        assert.equal(census.classes, resumed.classes)
    end)
end)

describe("Ctrl-C", function()
    -- The script has itself interrupted. Without that, each call would take minutes.
    local SCRIPT = [[
        local pbnn, psoann, support = require "pbnn", require "psoann", require "support"
        local function work() %s end
        local _, message = pcall(function()
            os.execute("(sleep 0.2; kill -INT $PPID) &")
            work()
        end)
        local kept = pbnn.interrupted()
        print(message:match("interrupted!"), kept and kept.stop, kept and kept.evaluations > 0)
    ]]
    local SEARCH = "pbnn.search{n = 11, cn = 1, time = 100}"
    local KEPT = "cancelled\ttrue"

    for name, case in pairs{
        ["a search"] = {SEARCH, KEPT},
        ["a search in a coroutine"] = {"coroutine.wrap(function() " .. SEARCH .. " end)()", KEPT},
        ["training"] = {
            "psoann.train(psoann.load_table(support.part'part3.pla'), {hidden = 1, time = 100})",
            KEPT,
        },
        ["a swarm"] = {
            "psoann.minimize(function(x) return x[1] end, {0}, {9}, {iterations = 1e9})",
            "running\ttrue",
        },
        ["many steps"] = {"support.fig1b():step(1, 1e11)", "nil\tnil"},
    } do
        it("stops " .. name, function()
            local output = support.run(support.lua, "-e", SCRIPT:format(case[1]))
            assert.equal("interrupted!\t" .. case[2] .. "\n", output)
        end)
    end
end)

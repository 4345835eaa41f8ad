local pbnn = require "pbnn"
local support = require "support"

local function total(periods)
    local sum = 0
    for _, count in pairs(periods) do
        sum = sum + count
    end
    return sum
end

describe("a search", function()
    it("reports GBPOs that an analysis confirms", function()
        local search = pbnn.search{n = 9, cn = 1, evaluations = 2000}
        assert.is_true(search.gbpo_count > 3)
        assert.same({search.gbpo_count, search.gbpo_count}, {#search.gbpos, total(search.periods)})
        for rank, gbpo in ipairs(search:top(3)) do
            local net = search:network(rank)
            assert.same({gbpo.perm, gbpo.rule}, {net.perm, net.rule})
            assert.is_true(net:analyze().gbpo)
            assert.equal(gbpo.period, net:analyze().orbits[1].period)
        end
        assert.equal(search.gbpos[1].period, search.longest_period)
        assert.is_true(total(search:periods_at(0)) <= search.gbpo_count)
        assert.same(search.periods, search:periods_at("18446744073709551615"))
    end)

    it("gives the command's result for a seed past 2^53", function()
        local seed = "18446744073709551557"
        local search = pbnn.search{n = 11, cn = 1, evaluations = 3000, seed = seed, threads = 2}
        local expected = support.command("pbnn", "search", "--n", 11, "--cn", 1, "--top", 0,
                                         "--evaluations", 3000, "--seed", seed)
        for _, gbpo in ipairs(expected.gbpos) do
            gbpo.cn = 1
        end
        assert.same(expected.gbpos, search.gbpos)
        assert.equal(seed, search.options.seed)
        for _, key in ipairs{"algorithm", "n", "evaluations", "shard", "stop", "gbpo_count"} do
            assert.equal(expected[key], search[key])
        end
    end)

    it("takes every CN, a rule for each cell, and each goal", function()
        local smallest = pbnn.search{n = 9, goal = "smallest", period = 42}
        assert.same({42, true}, {smallest.gbpos[1].period, smallest.goal_met})
        assert.is_boolean(smallest.minimal)
        local rules = {43, 77, 43, 43, 77, 43, 43}
        assert.same(rules, pbnn.search{n = 7, rule = rules, evaluations = 5000}.gbpos[1].rule)
        local quick = pbnn.search{n = 7, cn = 1, goal = "transient", evaluations = 2000}
        assert.equal(quick:network():analyze().max_transient, quick.gbpos[1].transient)
    end)

    it("explains an impossible request", function()
        assert.is_false(pcall(pbnn.search, {n = 7, cn = 0}))
        local status, message = pbnn.last_error()
        assert.equal(pbnn.EIMPOSSIBLE, status)
        assert.matches("CN0", message)
        support.refuses("n is needed", pbnn.search, {cn = 1})
    end)

    it("resumes from its checkpoint to the result of an unbroken run", function()
        pbnn.search{n = 9, cn = 1, evaluations = 1024, checkpoint = "search.json"}
        local resumed = pbnn.search{n = 9, cn = 1, evaluations = 4096, checkpoint = "search.json"}
        assert.same(pbnn.search{n = 9, cn = 1, evaluations = 4096}.gbpos, resumed.gbpos)
        support.refuses("search.json", pbnn.search, {n = 8, cn = 1, checkpoint = "search.json"})
    end)
end)

describe("a census", function()
    it("has the known counts for seven cells", function()
        local census = pbnn.census{n = 7, cn = 1}
        assert.same({true, 726, 27}, {census.complete, census.classes, census.gbpo_count})
        assert.same({42, 27}, {census.longest.period, total(census.periods)})
        assert.is_nil(pbnn.census{n = 5, cn = 1}.longest)
    end)

    it("streams each GBPO once", function()
        local census, periods = pbnn.census{n = 9, cn = 1, list = true, run = false}, {}
        for gbpo in census:stream() do
            periods[gbpo.period] = (periods[gbpo.period] or 0) + 1
            assert.same(gbpo.perm, (pbnn.canonical(gbpo.perm)))
        end
        assert.equal(1174, total(periods))
        assert.same(census.periods, periods)
        support.refuses("list = true", census.stream, pbnn.census{n = 5, cn = 1})
    end)
end)

describe("shards", function()
    local function census_shard(i)
        return pbnn.census{n = 8, cn = 1, shard = i .. "/3"}
    end

    it("merge from files, handles and texts", function()
        census_shard(1):save("shard1.json")
        local text = census_shard(3):to_json()
        local merged = pbnn.merge{"shard1.json", census_shard(2), {json = text}}
        assert.same(pbnn.census{n = 8, cn = 1}.periods, merged.periods)
        assert.same({true, false}, {merged.complete, census_shard(2).complete})
        assert.same(merged.periods, census_shard(2):merge{"shard1.json", census_shard(3)}.periods)
    end)

    it("of an analysis or a search give the whole result", function()
        local net = pbnn.network{rule = 110, n = 14}
        local analysis = pbnn.merge{net:analyze{shard = "1/2"}, net:analyze{shard = "2/2"}}
        assert.same(net:analyze().orbits, analysis.orbits)
        local function search(shard)
            return pbnn.search{n = 9, cn = 1, evaluations = 8192, shard = shard}
        end
        assert.same(search().gbpos, pbnn.merge{search("2/2"), search("1/2")}.gbpos)
    end)

    it("are refused if one is missing, repeated or no shard", function()
        support.refuses("missing", pbnn.merge, {census_shard(1), census_shard(2)})
        support.refuses("entry 2", pbnn.merge, {census_shard(1), census_shard(1)})
        support.refuses("has no job", pbnn.merge, {support.fig1b()})
        support.refuses("shards", pbnn.merge, {})
    end)
end)

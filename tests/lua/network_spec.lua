local pbnn = require "pbnn"
local support = require "support"
local refuses = support.refuses

-- One update by the definition: a Wolfram rule on the ring, and then the permutation.
local function plain_step(state, rule, perm)
    local n, result = #state, {}
    local function cell(i)
        return state:sub((i - 1) % n + 1, (i - 1) % n + 1)
    end
    for i, j in ipairs(perm) do
        local pattern = tonumber(cell(j - 1) .. cell(j) .. cell(j + 1), 2)
        result[i] = math.floor(rule / 2 ^ pattern) % 2 == 1 and "1" or "0"
    end
    return table.concat(result)
end

local TOGGLE = "targets, factors\nA, !B\nB, !A\nC, A & C\n"

describe("a network", function()
    it("is the same from a list, a text, a rule or a file", function()
        local net = support.fig1b()
        net:save("net.json")
        for _, other in ipairs{
            pbnn.network{cn = 1, perm = "P(1526374)"},
            pbnn.network{rule = pbnn.cn_rule(1), perm = "1 5 2 6 3 7 4", n = 7},
            pbnn.load_network("net.json"),
            pbnn.parse_network(net:text("json")),
        } do
            assert.same(net:to_table(), other:to_table())
        end
        assert.same({1, 5, 2, 6, 3, 7, 4}, net.perm)
        assert.same({7, 1, true}, {net.n, net.cn, net.is_pbnn})
        assert.same({1, 2, 3}, pbnn.network{rule = {30, 90, 110}, n = 3}.perm)
        assert.same({30, 90, 110}, pbnn.network{rule = {30, 90, 110}, n = 3}.rule)
    end)

    it("names what is wrong with its description", function()
        refuses("cn or rule is needed", pbnn.network, {n = 5})
        refuses("not both", pbnn.network, {n = 5, cn = 1, rule = 30})
        refuses("perm is needed", pbnn.network, {cn = 1})
        refuses("has 3 entries", pbnn.network, {cn = 1, n = 4, perm = {1, 2, 3}})
        refuses('unknown key "prem"', pbnn.network, {cn = 1, prem = {1, 2, 3}})
        refuses("perm[2] is 2.5", pbnn.network, {cn = 1, perm = {1, 2.5, 3}})
        refuses("perm[3] is -3", pbnn.network, {cn = 1, perm = {1, 2, -3}})
        refuses("count from 1", pbnn.network, {cn = 1, perm = {[0] = 4, 1, 2, 3}})
        refuses("4294967297", pbnn.network, {cn = 2 ^ 32 + 1, n = 3})
        refuses("zero byte", pbnn.load_network, "net.json\0.txt")
        refuses("absent.json", pbnn.load_network, "absent.json")
    end)

    it("steps as the definition says, singly and in batches", function()
        local perm, states = {3, 1, 7, 4, 2, 6, 5}, support.all_rows(7)
        local net = pbnn.network{rule = 110, perm = perm}
        local once, hidden = net:step(states), net:hidden(states)
        local twice = net:step(once)
        for i, state in ipairs(states) do
            assert.equal(plain_step(state, 110, perm), once[i])
            assert.equal(plain_step(state, 110, {1, 2, 3, 4, 5, 6, 7}), hidden[i])
            assert.equal(once[i], net:step(i - 1))
            assert.equal(once[i], net:step(pbnn.unpack(state, -1)))
            assert.equal(twice[i], net:step(pbnn.unpack(state), 2))
        end
    end)

    it("keeps every cell of a wide state", function()
        local net, start = pbnn.network{rule = 30, n = 300}, ("0010111"):rep(43):sub(1, 300)
        local states = net:simulate(start, 2)
        assert.equal(start, states[1])
        assert.equal(plain_step(plain_step(start, 30, net.perm), 30, net.perm), states[3])
    end)

    it("takes many steps in pieces without losing one", function()
        local net = support.fig1b()
        local state = net:analyze().orbits[1].state
        assert.equal(net:step(state, 5), net:step(state, 42 * 70000 + 5))
    end)

    it("refuses a state that is not one", function()
        local net = support.fig1b()
        for state, words in pairs{
            ["101"] = "has 3 bits, but 7",
            ["10x0000"] = "at bit 3",
            ["10-0000"] = "at bit 3",
            [128] = "more than 7 bits",
            [{1, 0, -1, 0, 0, 0, 0}] = "both 0 and -1",
            [{1, 0, 2, 0, 0, 0, 0}] = "has a 2",
            [{1, 0, 0.5, 0, 0, 0, 0}] = "bit 3 of the state is 0.5",
            [{"1000000", "1"}] = "row 2 of the state",
        } do
            refuses(words, net.step, net, state)
        end
        refuses("not enough memory", net.simulate, net, 1, "18446744073709551615")
    end)

    it("reads .bnet, and holds nodes fixed", function()
        local net = pbnn.parse_network(TOGGLE)
        assert.same({"A", "B", "C"}, net.nodes)
        assert.is_nil(net.perm)
        assert.is_nil(net:analyze().gbpo)
        local fixed = net:fix{B = 0, C = true}
        assert.same({B = 0, C = 1}, fixed.fixed)
        assert.equal(1, fixed.free_cells)
        assert.same({{period = 1, basin = 2, state = "101"}}, fixed:analyze().orbits)
        refuses("D", net.fix, net, {D = 1})
        refuses("A is 2", net.fix, net, {A = 2})
        refuses("name of a node", net.fix, net, {"A"})
    end)

    it("has the same orbits after a trip through .bnet", function()
        local net = support.fig1b()
        assert.same(net:analyze().orbits, pbnn.parse_network(net:text("bnet")):analyze().orbits)
        assert.matches("digraph", net:text("dot"))
    end)
end)

describe("a permutation", function()
    it("has the class that the command gives", function()
        local expected = support.command("pbnn", "canonical", "--perm", "P2637415")
        assert.same({expected.canonical, expected.class_size}, {pbnn.canonical("P2637415")})
        assert.same(expected.equivalent, pbnn.equivalent{2, 6, 3, 7, 4, 1, 5})
        assert.same(expected.equivalent[3], pbnn.shift(expected.canonical, 2))
        assert.equal(5, pbnn.rule_cn(pbnn.cn_rule(5)))
        assert.is_nil(pbnn.rule_cn(30))
    end)
end)

describe("rows", function()
    it("read like a list of strings", function()
        local rows, seen = pbnn.rows{"01-", {1, false, "-"}}, {}
        assert.same({2, 3, "01-", "10-"}, {#rows, rows.width, rows[1], rows[2]})
        assert.is_nil(rows[0])
        assert.is_nil(rows[3])
        for i, row in rows:each() do
            seen[i] = row
        end
        assert.same({"01-", "10-"}, seen)
        assert.same(seen, rows:to_list())
        assert.equal("pbnn.Rows (2 of 3 bits)", tostring(rows))
    end)

    it("pass between states, tables and simulators", function()
        local net, list = support.fig1b(), support.all_rows(7)
        assert.same(net:step(pbnn.states(list)):to_list(), net:step(pbnn.rows(list)):to_list())
        local signs = pbnn.states{{-1, -1}, {1, -1}}
        assert.same({"0", "1"}, support.xor_network():eval(signs):to_list())
        assert.equal(0, #net:step{})
        assert.equal("0110", pbnn.pack(6, 4))
        refuses("don't-care", net.step, net, pbnn.rows{"000000-"})
        refuses("has 2 bits, but 7", net.step, net, pbnn.rows{"00"})
    end)
end)

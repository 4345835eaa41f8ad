local psoann = require "psoann"
local support = require "support"
local refuses = support.refuses

local function contents(t)
    local inputs, outputs = t:values()
    return {t.inputs, t.outputs, inputs:to_list(), outputs:to_list()}
end

describe("a table", function()
    it("is the same from a function, rows, text or a file", function()
        local csv = "a,b,y\n1,1,0\n0,0,0\n0,1,1\n1,0,1\n"
        local expected = {{"a", "b"}, {"y"}, {"00", "10", "01", "11"}, {"0", "1", "1", "0"}}
        for _, t in ipairs{
            support.xor_table():copy(),
            psoann.table{inputs = {"a", "b"}, outputs = {"y"}, output_values = function(a, b)
                return a ~= b
            end},
            psoann.table{inputs = {"a", "b"}, outputs = {"y"}, unlisted = 0,
                         input_values = {{1, 0}, "01"}, output_values = {{true}, "1"}},
            psoann.parse_table(csv, {outputs = {"y"}}),
            psoann.load_table(support.write("xor.csv", csv), {outputs = "y"}),
        } do
            assert.same(expected, contents(t))
        end
    end)

    it("gives a function its inputs in order, and keeps don't-cares", function()
        local t = psoann.table{inputs = 2, outputs = 2, output_values = function(a, b)
            return a, b == 1 and psoann.DONT_CARE or 0
        end}
        assert.same({"00", "10", "0-", "1-"}, contents(t)[4])
        assert.same({"10", "01"}, t:values(2, 2):to_list())
        assert.same({2, 4, 2}, {t.on, t.off, t.dont_care})
    end)

    it("has the keys of the command", function()
        local path = support.part("part4_dc.pla")
        assert.same(support.command("psoann", "info", path), psoann.load_table(path):to_table())
    end)

    it("names what is wrong with its values", function()
        local function giving(...)
            local a, b = ...
            return select("#", ...) == 1 and function() return a end or function() return a, b end
        end
        refuses("returned 2 values", psoann.table, {inputs = 1, output_values = giving(0, 1)})
        refuses("function is 3", psoann.table, {inputs = 1, output_values = giving(3)})
        refuses("function is missing", psoann.table, {inputs = 1, output_values = giving(nil)})
        refuses("at most 24", psoann.table, {inputs = 40, output_values = giving(0)})
        refuses("2^inputs", psoann.table, {output_values = {"0", "1", "1"}})
        refuses("2^inputs", psoann.table, {inputs = 3, output_values = {"0", "1"}})
        refuses("2 rows of", psoann.table, {input_values = {"0", "1"}, output_values = {"0"}})
        refuses("unlisted", psoann.table, {input_values = {"00"}, output_values = {"0"}})
        refuses("holds a comma", psoann.parse_table, "a,y\n0,1\n1,0\n", {outputs = {"a,y"}})
    end)
end)

describe("a threshold network", function()
    it("evaluates a row or a batch", function()
        local xor = support.xor_network()
        assert.same({"1", "0"}, {xor:eval("01"), xor:eval{true, true}})
        assert.same({"0", "1", "1", "0"}, xor:eval(support.all_rows(2), {plain = true}):to_list())
        refuses("has 3 bits", xor.eval, xor, "011")
        assert.is_false(pcall(xor.eval, xor, "0-"))
    end)

    it("comes back from its fields, its text and its file", function()
        local xor = support.xor_network()
        xor:save("xor.json")
        assert.same({{2}, 1, 2, 6}, {xor.hidden, xor.range, xor.bias_range, xor.connections})
        for _, other in ipairs{
            psoann.network{inputs = xor.inputs, outputs = xor.outputs, layers = xor.layers},
            psoann.parse_network(xor:to_json()),
            psoann.load_network("xor.json"),
            xor:copy(),
        } do
            assert.equal(support.read("xor.json"), other:to_json())
        end
    end)

    it("names what is wrong with its layers", function()
        local function make(weights, biases, outputs)
            local layer = {weights = weights, biases = biases}
            return psoann.network{layers = {layer}, outputs = outputs}
        end
        refuses("layers[1].weights[2] has 1 entries", make, {{1, 1}, {1}}, {0, 0})
        refuses("layers[1].biases has 2 entries", make, {{1, 1}}, {0, 0})
        refuses("layers[1].weights[1][2] is 0.5", make, {{1, 0.5}}, {0})
        refuses("2147483648", make, {{2 ^ 31}}, {0})
        refuses("2 outputs", make, {{1}}, {0}, {"y", "z"})
        refuses("no neuron", psoann.network, {layers = {}})
    end)

    it("is checked and marked against a table", function()
        local xor = support.xor_network()
        local either = psoann.table{output_values = {"0", "1", "1", "1"}}
        local check = xor:check(either)
        assert.same({false, 0.25}, {check.exact, check.mse})
        assert.same({1, 1}, {check.wrong_bits, check.wrong_rows})
        assert.same({{inputs = "11", expected = "1", actual = "0"}}, check.listed)
        assert.is_nil(xor.exact)
        assert.same({false, false}, {xor:certify(either), xor.exact})
        refuses("exact", xor.netlist, xor)
        assert.same({true, true}, {xor:certify(support.xor_table()), xor.exact})
    end)

    it("becomes gates in each style", function()
        for _, style in ipairs{"compact", "paper"} do
            local module = support.xor_network():netlist{style = style, module = "odd"}
            assert.same({true, 4, "odd"}, {module.exhaustive, module.vectors, module.module})
            local outputs = module:simulator():eval(support.all_rows(2))
            assert.same({"0", "1", "1", "0"}, outputs:to_list())
        end
    end)

    it("is fed back on itself", function()
        local swap = psoann.network{layers = {{weights = {{0, 1}, {1, 0}}, biases = {-1, -1}}}}
        assert.same({period = 2, basin = 2, state = "10"}, swap:feedback():analyze().orbits[1])
    end)
end)

describe("a circuit", function()
    it("trains its parts, evaluates, and becomes gates", function()
        support.write("part.pla", ".i 2\n.o 1\n.ilb a b\n.ob y\n01 1\n10 1\n.e\n")
        local circuit = psoann.parse_circuit([[
            {"format": "psoann-circuit", "version": 1, "name": "parity",
             "inputs": ["a", "b", "c"], "outputs": ["odd"],
             "parts": [{"name": "xor", "table": "part.pla",
                        "uses": [{"y": "t"}, {"a": "t", "b": "c", "y": "odd"}]}]}]], ".")
        assert.is_nil(circuit.parts[1].network)
        refuses("has no job", circuit.run, circuit)
        assert.equal("target", circuit:train{evaluations = 5000}.stop)
        local part = circuit.parts[1]
        assert.same({"xor", 2, true, true}, {part.name, part.uses, part.trained, part.exact})
        local rows, parity = support.all_rows(3), {"0", "1", "1", "0", "1", "0", "0", "1"}
        assert.same(parity, circuit:eval(rows):to_list())
        assert.same(parity, circuit:netlist():simulator():eval(rows):to_list())
        circuit:close()
        assert.equal("1", part.network:eval("01"))
    end)
end)

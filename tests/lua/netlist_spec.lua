local pbnn = require "pbnn"
local support = require "support"
local refuses = support.refuses

local function full_adder()
    local module = pbnn.netlist("full_adder")
    local a, b, c = module:input("a"), module:input("b"), module:input("c")
    module:output("sum", module:xor(module:wire("half", module:xor(a, b)), c))
    module:output("carry", module:majority(a, b, c))
    return module
end

local function counter()
    local module = pbnn.netlist("counter")
    module:clock("clk")
    local reset, enable = module:input("rst"), module:input("en")
    local count = module:register("count", 2, "10")
    local sum = module:add(count, {pbnn.LOW, pbnn.LOW}, pbnn.HIGH)
    module:drive(count, {sum[1], sum[2]}, enable, reset)
    module:output("q", count)
    return module
end

describe("a netlist", function()
    it("has gates that follow their truth tables", function()
        local module = pbnn.netlist("gates")
        local x = module:input("x", 3)
        local gates = {
            {"10101010", module:not_(x[1])},
            {"00010001", module:and_(x[1], x[2])},
            {"01110111", module:or_(x[1], x[2])},
            {"01100110", module:xor(x[1], x[2])},
            {"00011011", module:mux(x[1], x[2], x[3])},
            {"00010111", module:majority(x[1], x[2], x[3])},
            {"01111000", module:lookup(30, x[3], x[2], x[1])},
            {"00000001", module:all(x)},
            {"01111111", module:any(x)},
        }
        for _, gate in ipairs(gates) do
            module:output("y", gate[2])
        end
        for row, outputs in module:simulator():eval(support.all_rows(3)):each() do
            for i, gate in ipairs(gates) do
                assert.equal(gate[1]:sub(row, row), outputs:sub(i, i))
            end
        end
    end)

    it("holds submodules, placed or inlined", function()
        local module = pbnn.netlist("top")
        local x = module:input("x", 3)
        module:output("placed", module:instance("one", full_adder(), x))
        module:output("inlined", module:inline(full_adder(), x))
        assert.same({"1010", "0101"}, module:simulator():eval{"010", "110"}:to_list())
        refuses("3 are needed", module.inline, module, full_adder(), {x[1]})
        refuses("in itself", module.inline, module, module, x)
    end)

    it("counts through its registers", function()
        local simulator = counter():simulator()
        local state, seen = simulator:power_up(), {}
        for tick, inputs in ipairs{"01", "00", "01", "01", "11"} do
            state = simulator:tick(inputs, state)
            seen[tick] = simulator:eval(inputs, state)
        end
        assert.same({"01", "01", "11", "00", "10"}, seen)
        assert.same({"10", "01"}, simulator:tick({"00", "01"}, simulator:power_up(2)):to_list())
        refuses("2 rows of inputs, but 1", simulator.tick, simulator, {"00", "01"}, state)
    end)

    it("is checked against test vectors", function()
        local module = counter()
        module:expect_power_up("10")
        module:expect({"01", "01"}, {"01", "1-"})
        assert.same({true, 3}, {module:verify(), module.vector_count})
        module:set_vcd("waves.vcd")
        assert.matches("waves.vcd", module:text("testbench"), 1, true)
        module:expect("01", "11")
        refuses("vector", module.verify, module)
    end)

    it("keeps its fields current, and is written in each format", function()
        local module = full_adder()
        assert.same({3, 0, 2}, {module.gates, module.registers, module.depth})
        module:rename("adder")
        module:comment("One bit.")
        module:output("both", module:and_(module:input("d"), module:input("e")))
        assert.same({"adder", "One bit.\n", 4}, {module.module, module.comments, module.gates})
        assert.same({"sum", "carry", "both"}, module.outputs)
        for _, path in ipairs{"adder.v", "adder.blif", "adder.dot"} do
            module:save(path)
            assert.equal(module:text(pbnn.format_of(path)), support.read(path))
        end
        assert.matches("module adder", module:text())
    end)

    it("raises a fault at the call that made it", function()
        local module = pbnn.netlist("faulty")
        module:clock("clk")
        local register = module:register("r", 3)
        refuses("whole register", module.drive, module, {register[1]}, {pbnn.LOW})
        refuses("3 are needed", module.drive, module, register, {pbnn.LOW})
        refuses("two signals", module.and_, module, register[1], register[2], register[3])
        refuses("signal", module.not_, module, 12345)
    end)

    it("turns a network into gates and back", function()
        local net, module = support.fig1b(), pbnn.netlist("step")
        module:output("next", module:update(net, module:input("x", 7)))
        local states = pbnn.states(support.all_rows(7))
        assert.same(net:step(states):to_list(), module:simulator():eval(states):to_list())
        assert.same(net:analyze().orbits, module:to_network():analyze().orbits)
    end)

    it("is the command's core for a network", function()
        local expected =
            support.command("pbnn", "netlist", "--cn", 1, "--perm", "P1526374", "--module", "core")
        local core = support.fig1b():netlist{module = "core"}
        assert.equal(expected.text, core:text())
        for _, key in ipairs{"reset", "reset_origin", "period", "module", "gates", "depth"} do
            assert.equal(expected[key], core[key])
        end
        assert.equal("given", support.fig1b():netlist{reset = "1000000"}.reset_origin)
    end)
end)

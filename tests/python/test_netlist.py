"""Building, simulating and writing netlists."""

import copy
import pickle

import numpy as np
import pytest

import pbnn


def every_row(width):
    return np.arange(1 << width)[:, None] >> np.arange(width) & 1


def numbers(rows):
    return rows @ (1 << np.arange(rows.shape[-1]))


def adder(width):
    module = pbnn.Netlist("adder")
    a, b = module.input_vector("a", width), module.input_vector("b", width)
    module.output_vector("sum", module.add(a, b))
    return module


def test_gates():
    n = pbnn.Netlist("gates")
    a, b, c = (n.input(name) for name in "abc")
    made = [n.not_(a), n.wire("both", n.and_(a, b)), n.or_(a, b), n.xor(a, b), n.mux(a, b, c)]
    made += [n.majority(a, b, c), n.lookup(30, a, b, c), n.all([a, b, c]), n.any([a, b, c])]
    n.output_vector("y", made)
    n.output("none", n.all([]))
    a, b, c = every_row(3).T
    wanted = [1 - a, a & b, a | b, a ^ b, np.where(a, b, c), a + b + c > 1, a ^ (b | c)]
    wanted += [a & b & c, a | b | c, np.ones(8)]
    assert np.array_equal(n.simulator().eval(every_row(3)), np.transpose(wanted))
    assert (n.inputs, n.outputs[-2:]) == (("a", "b", "c"), ("y", "none"))
    assert "wire both" in n.text()


def test_submodules_and_pickles_keep_the_module_as_it_was():
    module, top = adder(4), pbnn.Netlist("top")
    x = top.input_vector("x", 8)
    top.output_vector("placed", top.instance("u", module, x))
    top.output_vector("copied", top.inline(module, x))
    top.name = "renamed"
    top.comment("Two adders.")
    module.input("late")
    rows = every_row(8)
    for simulator in (top.simulator(), pickle.loads(pickle.dumps(top.simulator()))):
        sums = numbers(simulator.eval(rows).reshape(256, 2, 5))
        assert np.array_equal(sums.T, [numbers(rows[:, :4]) + numbers(rows[:, 4:])] * 2)
    for twin in (pickle.loads(pickle.dumps(top)), copy.copy(top)):
        assert (twin.text(), twin.name, twin.comments) == (top.text(), "renamed", "Two adders.\n")
    assert top.simulator().eval(rows[:0]).shape == (0, 10)


def test_registers_vectors_and_files(tmp_path):
    n = pbnn.Netlist("counter")
    n.clock("clk")
    enable, count = n.input("en"), n.register("count", 2, [1, 0])
    n.drive(count, n.add(count, [pbnn.HIGH, pbnn.LOW])[:2], enable=enable)
    n.output_vector("value", count)
    simulator = n.simulator()
    state = simulator.tick([[0], [1]], simulator.power_up(2))
    assert numbers(simulator.eval([[0], [0]], state)).tolist() == [1, 2]
    n.expect_power_up([1, 0])
    n.expect([[1], [1]], [[0, 1], [1, pbnn.DONT_CARE]])
    n.verify()
    assert (n.vector_count, n.cost().registers) == (3, 2)
    n.set_vcd("waves.vcd")
    assert "waves.vcd" in n.text("testbench")
    n.save(tmp_path / "counter.blif")
    assert (tmp_path / "counter.blif").read_text() == n.text("blif")
    n.expect([1], [1, 1])
    with pytest.raises(pbnn.InternalError, match="vector 4"):
        n.verify()


def test_wrong_sizes_never_reach_c(net7):
    n = pbnn.Netlist("wrong")
    n.clock("clk")
    x, register = n.input_vector("x", 3), n.register("r", 3)
    n.output("y", x[0])
    for call in (
        lambda: n.add(x, x[:2]),
        lambda: n.drive(register[:1], x[:1]),
        lambda: n.drive(register, x[:2]),
        lambda: n.instance("u", adder(2), x),
        lambda: n.update(net7, x),
        lambda: n.register("s", 3, [1]),
        lambda: n.expect([[0, 0, 0]] * 2, [[0]]),
        lambda: n.not_(-1),
        lambda: n.lookup(256, *x),
        lambda: n.simulator().eval([0, 1, 2]),
        lambda: n.simulator().tick([[0, 1, 1]] * 65, [[0, 0, 0]]),
        lambda: n.not_(10**6),
    ):
        with pytest.raises(pbnn.ArgumentError):
            call()


def test_a_network_through_gates_and_back(net7):
    n = pbnn.Netlist("twice")
    state = [n.input(f"cell {i}") for i in range(7)]
    n.output_vector("next", n.update(net7, n.update(net7, state)))
    twice = pbnn.Network.from_netlist(n)
    n.input("late")
    twice = pickle.loads(pickle.dumps(twice))
    assert twice.names[0] == "cell 0"
    assert np.array_equal(twice.step(every_row(7)), net7.step(every_row(7), 2))


def test_core(net7):
    core = pickle.loads(pickle.dumps(net7.netlist(self_start=True)))
    assert (core.period, core.reset_origin, core.cost().registers) == (42, "analysis", 7)
    assert core.reset_state == net7.analyze().orbits[0].state
    assert net7.netlist(reset=[1, -1, 1, -1, -1, -1, -1]).reset_state == "1010000"
    with pytest.raises(pbnn.ArgumentError, match="GBPO"):
        pbnn.Network(cn=1, n=7).netlist(self_start=True)

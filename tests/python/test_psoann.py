"""Tables, threshold networks, training, swarms, circuits and generators."""

import gc
import json
import pickle

import numpy as np
import pytest

import pbnn
import psoann
from pbnn import _convert

ROWS = [[0, 0], [1, 0], [0, 1], [1, 1]]
XOR = psoann.Table(ROWS, [0, 1, 1, 0], inputs=["a", "b"], outputs=["y"])


def copied(value):
    return pickle.loads(pickle.dumps(value))


def contents(table):
    return table.inputs, table.outputs, table.x.tolist(), table.y.tolist()


def test_every_way_to_make_a_table_agrees(tmp_path):
    wanted = (("a", "b"), ("p", "q"), ROWS, [[0, 0], [1, 1], [0, 1], [0, 0]])
    names = {"inputs": ["a", "b"], "outputs": ["p", "q"]}
    text = "a,b,p,q\n1,1,0,0\n0,0,0,0\n1,0,1,1\n0,1,0,1\n"
    (tmp_path / "t.csv").write_text(text)

    def function(a, b):
        return a > b, a ^ b

    for table in (
        psoann.Table(np.array(ROWS, float)[::-1], np.array(wanted[3], bool)[::-1], **names),
        psoann.Table.from_outputs(np.asfortranarray(wanted[3]), **names),
        psoann.Table.from_function(function, outputs=["p", "q"]),
        psoann.Table.from_function(function, vectorized=True, **names),
        psoann.Table.load(tmp_path / "t.csv"),
        psoann.Table.parse(text, outputs=["p", "q"]),
    ):
        assert contents(table) == contents(copied(table)) == wanted
        assert (len(table), table.on, table.off, table.complete) == (4, 3, 5, True)


def test_dont_cares_and_missing_rows():
    table = psoann.Table.from_function(lambda *x: None if all(x) else x[0], 2)
    assert table.y.ravel().tolist() == [0, 1, 0, psoann.DONT_CARE]
    listed = psoann.Table([[1, 1, 0], [0, 0, 1]], [1, 0], unlisted="dont-care")
    assert contents(copied(listed)) == contents(listed)
    assert psoann.Table([[1, 1]], [1], unlisted=0).y.ravel().tolist() == [0, 0, 0, 1]
    assert [part.tolist() for part in XOR.rows(1, 2)] == [ROWS[1:3], [[1], [1]]]


def test_bad_tables_and_networks_are_refused(xor):
    cases = {
        "unlisted": lambda: psoann.Table([[1, 1]], [1]),
        "y has 3": lambda: psoann.Table(ROWS, [0, 1, 1]),
        r"y\[3\] is -1": lambda: psoann.Table(ROWS, [0, 1, 1, -1]),
        r"y\[0\] is 256": lambda: psoann.Table(ROWS, [256, 1, 1, 0]),
        "1 names for 2": lambda: psoann.Table(ROWS, [0, 1, 1, 0], inputs="ab"),
        "power of two": lambda: psoann.Table.from_outputs([0, 1, 1]),
        r"result\[3\] is 2": lambda: psoann.Table.from_function(lambda a, b: a + b),
        r"result\[0, 0\] is -1": lambda: psoann.Table.from_function(lambda a: ~a, vectorized=True),
        "same number": lambda: psoann.Table.from_function(lambda a: (1,) * (a + 1)),
        "give inputs": lambda: psoann.Table.from_function(lambda *x: 0),
        "at most 24": lambda: psoann.Table.from_function(max, 40),
        r"\(1, 2\), but has \(1, 3\)": lambda: psoann.Network([xor.layers[0], ([[1, 1, 1]], [0])]),
        r"weights\[0, 0\] is 0.5": lambda: psoann.Network([([[0.5]], [0])]),
        "is 4294967296": lambda: psoann.Network([([[2**32]], [0])]),
        r"x\[1, 0\] is 2": lambda: xor.eval([[0, 0], [2, 0]]),
        "rows of 2": lambda: xor.eval([0, 0, 1]),
    }
    for message, call in cases.items():
        with pytest.raises(pbnn.Error, match=message):
            call()
    with pytest.raises(TypeError, match="Table"):
        psoann.train("table.pla")


def test_evaluation_matches_the_definition(monkeypatch):
    random = np.random.default_rng(1)
    layers = [(random.integers(-9, 10, s), random.integers(-9, 10, s[0])) for s in ((6, 9), (3, 6))]
    net, x = psoann.Network(layers), random.integers(0, 2, (4, 100, 9))
    y = x
    for weights, biases in layers:
        y = y @ weights.T + biases >= 0
    assert np.array_equal(net.eval(x), y)
    assert np.array_equal(net.eval(x[0, 0] == 1, plain=True), y[0, 0])
    monkeypatch.setattr(_convert, "FIRST_SLICE_WORK", 1)
    assert np.array_equal(copied(net).eval(x), y)
    assert (net.shape, net.hidden, net.hidden_count) == ((9, 6, 3), [6], 6)
    assert net.connections == sum(np.count_nonzero(weights) for weights, _ in layers)
    for layer, (weights, biases) in zip(net.layers, layers, strict=True):
        assert np.array_equal(layer.weights, weights)
        assert np.array_equal(layer.biases, biases)


def test_check_and_certify(xor, tmp_path):
    either = psoann.Table.from_function(lambda b, a: a | b, outputs="y")
    check = copied(xor.check(either))
    assert (check.exact, check.wrong_bits, check.wrong_rows, check.mse) == (False, 1, 1, 0.25)
    assert [a.tolist() for a in (check.inputs, check.expected, check.actual)] == [
        [[1, 1]],
        [[1]],
        [[0]],
    ]
    assert (xor.certify(XOR).exact, xor.certify(either).exact, xor.exact) == (True, False, None)
    xor.certify(XOR).save(tmp_path / "xor.json")
    loaded = psoann.Network.load(tmp_path / "xor.json")
    assert (loaded.exact, loaded.eval("10"), loaded.range, loaded.bias_range) == (True, "1", 1, 2)


def test_training_with_a_topology(alu):
    table = psoann.Table.load(alu / "part2.pla")
    result = copied(psoann.train(table, hidden=[3], range=3))
    assert (result.exact, result.goal_met, result.hidden, result.mse) == (True, True, [3], 0)
    assert np.array_equal(result.network.eval(table.x), table.y)
    assert (result.hidden_bound, result.minimal, result.trade_off) == (None, False, [])
    assert (
        psoann.train(table, start=result.network, range=3).network.to_json()
        == result.network.to_json()
    )
    assert psoann.train(XOR, hidden=(2, 2)).hidden == [2, 2]
    history = psoann.train(table, hidden=2, algorithm="paper", iterations=20).history
    assert len(history) == 20
    assert np.all(np.diff(history) <= 0)


def test_a_miss_is_reported():
    result = psoann.train(XOR, hidden=0, evaluations=2000)
    assert (result.exact, result.network.exact, result.wrong_bits) == (False, False, 1)
    assert result.obstacle
    assert "INEXACT" in repr(result)
    with pytest.raises(pbnn.ArgumentError, match="approximat"):
        result.network.netlist()


def test_training_without_a_topology(alu):
    table = psoann.Table.load(alu / "part5.pla")
    result = copied(psoann.train(table, trade_off=True, evaluations=100000))
    assert (result.exact, result.hidden, result.minimal, result.hidden_bound) == (True, [], True, 0)
    assert len(result.trade_off) > 1
    assert result.trade_off[0].range > result.trade_off[-1].range
    assert all(point.network.check(table).exact for point in result.trade_off)


def test_swarm():
    target = np.array([3, -70000, 12])

    def cost(position):
        return ((position - target) ** 2).sum(-1)

    options = {"low": -100000, "high": [100000] * 3, "goal": 0, "seed": 5}
    best = copied(psoann.minimize(cost, **options))
    assert (best.position.tolist(), best.cost, best.stop_reason) == (target.tolist(), 0, "target")
    assert psoann.minimize(cost, vectorized=True, **options).iterations == best.iterations
    swarm = psoann.Swarm(**options)
    while swarm.stop_reason == "running":
        swarm.tell(cost(swarm.ask()))
    assert swarm.iterations == best.iterations
    for objective in (lambda x: np.nan, lambda x: None, lambda x: x, lambda x: "1"):
        with pytest.raises(pbnn.ArgumentError):
            psoann.minimize(objective, [0, 0], 9)


def test_logic_and_feedback(xor):
    logic = copied(xor.netlist(style="paper"))
    assert (logic.exhaustive, logic.checked_vectors, logic.inputs) == (True, 4, ("a", "b"))
    assert logic.simulator().eval(ROWS).ravel().tolist() == [0, 1, 1, 0]
    swap = copied(psoann.Network([([[0, 1], [1, 0]], [-1, -1])], inputs=["p 1", "q"]).feedback())
    assert (swap.names, swap.analyze().orbits.periods.tolist()) == (("p 1", "q"), [2, 1, 1])


def test_the_alu_adds(alu):
    circuit = copied(psoann.Circuit.load(alu / "circuit.json"))
    a, b = np.divmod(np.arange(256), 16)
    bits = np.arange(3, -1, -1)
    x = np.hstack(
        [np.tile([1, 0, 0, 1, 0, 1], (256, 1)), a[:, None] >> bits & 1, b[:, None] >> bits & 1]
    )
    assert np.array_equal(circuit.eval(x)[:, :4] @ (1 << bits), (a + b) % 16)
    assert np.array_equal(circuit.netlist().simulator().eval(x), circuit.eval(x))
    part = circuit.parts[0]
    del circuit
    gc.collect()
    assert (part.name, part.uses, part.state, part.network.exact) == ("part1", 4, "loaded", True)


def test_a_circuit_trains_its_parts(tmp_path):
    (tmp_path / "xor.csv").write_text("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n")
    uses = [{"y": "t"}, {"a": "t", "b": "c", "y": "odd"}]
    parts = [{"name": "xor", "table": "xor.csv", "train": {"hidden": 2}, "uses": uses}]
    ports = {"name": "parity", "inputs": ["a", "b", "c"], "outputs": ["odd"]}
    text = json.dumps({"format": "psoann-circuit", "version": 1, **ports, "parts": parts})
    circuit = psoann.Circuit.parse(text, tmp_path)
    with pytest.raises(pbnn.StateError):
        circuit.eval([1, 1, 1])
    replaced = psoann.CircuitJob(circuit, seed=7)
    training = copied(circuit.train())
    with pytest.raises(pbnn.StateError, match="replaced"):
        replaced.advance()
    assert (training.exact, training.parts[0].state) == (True, "trained")
    assert copied(circuit).eval([[1, 1, 1], [1, 0, 1]]).tolist() == [[1], [0]]
    saved = pickle.dumps(circuit)
    (tmp_path / "xor.csv").write_text("a,b,y\n0,0,1\n0,1,0\n1,0,0\n1,1,1\n")
    with pytest.raises(pbnn.StateError, match="changed"):
        pickle.loads(saved)


def test_generator(tmp_path):
    rows = [[0, 0], [1, 0], [1, 0], [0, 0], [0, 1], [0, 1]]
    text = "t,hi,lo\n" + "".join(f"{t},{hi},{lo}\n" for t, (hi, lo) in enumerate(rows))
    wave = copied(psoann.Waveform.parse(text, columns=["hi", "lo"]))
    assert (wave.names, wave.values.tolist()) == (("hi", "lo"), rows)
    design = copied(psoann.generator(wave, safe=[0, 0], dead_time=2))
    assert (design.safe, design.dead_time, design.period % 6) == ("00", 2, 0)
    assert design.search.evaluations > 0
    states = design.network.simulate(design.start, 11)
    assert design.readout.eval(states).tolist() == rows * 2
    design.save(tmp_path / "design.json")
    netlist = copied(psoann.Generator.load(tmp_path / "design.json").netlist())
    netlist.verify()
    assert netlist.outputs == ("hi", "lo")
    network, period = design.network, design.period
    del design
    gc.collect()
    assert network.analyze().orbits[0].period == period

"""Networks, states and permutations."""

import copy
import pickle

import numpy as np
import pytest

import pbnn
from pbnn import _convert

BNET = "targets, factors\na, b\nb, a & !c\nc, c\n"


def plain_step(rule, perm, states):
    codes = 4 * np.roll(states, 1, -1) + 2 * states + np.roll(states, -1, -1)
    hidden = np.asarray(rule) >> codes & 1
    return hidden, hidden[..., np.asarray(perm) - 1]


@pytest.mark.parametrize("n", [3, 7, 63, 64, 65, 200])
def test_steps_match_the_definition(n):
    random = np.random.default_rng(n)
    rule, perm = random.integers(0, 256, n), random.permutation(n) + 1
    net, states = pbnn.Network(rule=rule, perm=perm), random.integers(0, 2, (3, 50, n))
    hidden, after = plain_step(rule, perm, states)
    assert np.array_equal(net.hidden(states), hidden)
    assert np.array_equal(net.step(states), after)
    assert np.array_equal(net.step(2 * states - 1, signed=True), 2 * after - 1)
    assert np.array_equal(net.step(states, 2), plain_step(rule, perm, after)[1])
    assert np.array_equal(net.step(states, 0), states)
    words = pbnn.pack(states)
    assert np.array_equal(pbnn.unpack(net.step_packed(words), n), after)
    assert np.array_equal(pbnn.unpack(words, n), states)
    assert (net.rule, net.perm, net.cn) == (tuple(rule), tuple(perm), None)


def test_slicing_does_not_change_results(net7, monkeypatch):
    states = pbnn.unpack(np.arange(128)[:, None], 7)
    whole = net7.step(states, 1000), net7.simulate(1, 1000)
    monkeypatch.setattr(_convert, "FIRST_SLICE_WORK", 1)
    assert np.array_equal(net7.step(states, 1000), whole[0])
    assert np.array_equal(net7.simulate(1, 1000), whole[1])


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


@pytest.mark.parametrize("dtype", [*"?bBhiIlLefdO", ">i4", ">f8"])
def test_any_dtype_order_and_strides(net7, dtype):
    states = np.random.default_rng(1).integers(0, 2, (20, 7))
    after = plain_step(43, net7.perm, states)[1]
    typed = states.astype(dtype)
    frozen = typed.copy()
    frozen.flags.writeable = False
    views = [np.asfortranarray(typed), np.repeat(typed, 2, 1)[:, ::2], typed[::-1].copy()[::-1]]
    for given in [typed, frozen, *views, *([] if dtype == "O" else [unaligned(typed)])]:
        assert np.array_equal(net7.step(given), after)
        assert np.array_equal(given, states)
    assert net7.step(typed[:0]).shape == (0, 7)


@pytest.mark.parametrize(
    "value", [2, -2, 255, 256, 257, 2**32 + 1, 2**70, 0.5, 1e30, np.nan, np.inf, None, "1", 1j]
)
def test_a_value_that_is_not_a_cell_is_an_error(net7, value):
    with pytest.raises(pbnn.ArgumentError):
        net7.step([1, 1, 1, value, 1, 1, 1])


def test_errors_name_the_cause(net7):
    states = np.ones((4, 7))
    states[2, 5] = 0.5
    cases = {
        r"state\[2, 5\] is 0.5": lambda: net7.step(states),
        "is 255": lambda: net7.step(np.full(7, 255, np.uint8)),
        "masked": lambda: net7.step(np.ma.masked_equal([0, 1, 1, 1, 1, 1, 1], 0)),
        "both 0 and -1": lambda: net7.step([0, -1, 1, 1, 1, 1, 1]),
        "rows of 7": lambda: net7.step([0, 1]),
        "one state": lambda: net7.simulate(np.ones((2, 7)), 1),
        "has 3 cells": lambda: net7.step("101"),
        "zero byte": lambda: net7.step("1010101\0"),
        r"below 2\^7": lambda: net7.step(128),
        "steps is -1": lambda: net7.simulate(1, -1),
        "cn is 4294967297": lambda: pbnn.Network(cn=2**32 + 1, n=7),
        "not both": lambda: pbnn.Network(cn=1, rule=30, n=7),
        "give perm": lambda: pbnn.Network(cn=1),
        "n is 8": lambda: pbnn.Network(cn=1, n=8, perm=[1, 2, 3]),
        r"perm\[1\] is 2.5": lambda: pbnn.Network(cn=1, perm=[1, 2.5, 3]),
        r"perm\[0\] is -1": lambda: pbnn.Network(cn=1, perm=[-1, 2, 3]),
    }
    for message, call in cases.items():
        with pytest.raises(ValueError, match=message):
            call()


def test_the_message_is_that_of_c(pbnn_cli):
    with pytest.raises(pbnn.ArgumentError) as caught:
        pbnn.Network(cn=1, perm=[0, 1, 2])
    assert str(caught.value) in pbnn_cli.error("analyze", "--cn", 1, "--perm", "0,1,2")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    with pytest.raises(OSError, match="missing"):
        pbnn.Network.load("missing.bnet")


def test_forms_of_a_state_agree():
    net = pbnn.Network(rule=30, n=70)
    cells = [int(i in (0, 2, 66)) for i in range(70)]
    text = "".join(map(str, cells))
    for state in (text, 5 + 2**66, cells, 2 * np.array(cells) - 1):
        assert net.simulate(state, 0).tolist() == [cells]
    assert pbnn.state_text(cells) == text


def test_permutations(net7):
    assert pbnn.Network(cn=1, perm="P1526374").perm == net7.perm
    assert pbnn.shift([2, 1, 3, 4]) == (1, 3, 2, 4)
    assert pbnn.shift([1, 3, 2, 4], -1) == (2, 1, 3, 4)
    assert pbnn.canonical([2, 1, 3, 4]) == (1, 2, 4, 3)
    assert pbnn.equivalent("2 1 4 3") == [(2, 1, 4, 3), (4, 3, 2, 1)]
    assert [pbnn.cn_rule(cn) for cn in range(8)] == [23, 43, 77, 142, 113, 178, 212, 232]
    assert (pbnn.rule_cn(43), pbnn.rule_cn(30)) == (1, None)
    assert eval(repr(net7), vars(pbnn)).text() == net7.text()


def test_boolean_networks_and_fixed_nodes(tmp_path):
    net = pbnn.Network.parse(BNET)
    assert (net.names, net.is_pbnn, net.perm, net.rule) == (("a", "b", "c"), False, None, None)
    held = net.fix(c=1)
    assert (held.fixed, held.free_cells, net.fixed) == ({"c": 1}, 2, {})
    assert [tuple(orbit[:3]) for orbit in held.analyze().orbits] == [(1, 4, "001")]
    assert held.analyze().gbpo is None
    net.save(tmp_path / "é.bnet")
    loaded = pbnn.Network.load(tmp_path / "é.bnet")
    assert loaded.text("dot") == net.text("dot")
    for original in (held, loaded.fix({"c": 1})):
        for twin in (pickle.loads(pickle.dumps(original)), copy.copy(original)):
            assert (twin.fixed, twin.text("dot")) == ({"c": 1}, held.text("dot"))
    with pytest.raises(pbnn.FormatError, match="line 2"):
        pbnn.Network.parse("a, a\nb, a &\n")


def test_options_come_from_c(net7):
    assert pbnn.options("search")["population"][:3] == ("population", "int", "50")
    assert pbnn.instruction_sets()[0] == "baseline"
    assert len(net7.analyze(top=np.int8(1), transients=np.True_, memory=None).orbits) == 1
    for options, message in (
        ({"tpo": 1}, "tpo"),
        ({"tpo": None}, "tpo"),
        ({"top": -1}, "top is -1"),
        ({"top": 2**64}, "top is"),
        ({"top": 1.5}, "whole number"),
        ({"method": "guess"}, "sweep"),
    ):
        with pytest.raises(pbnn.ArgumentError, match=message):
            net7.analyze(**options)
    with pytest.raises(pbnn.ArgumentError, match="analysis"):
        pbnn.options("analyze")

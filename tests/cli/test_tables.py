"""psoann info, check and eval."""

import json

import pytest

XOR = {
    "format": "psoann-network",
    "version": 1,
    "inputs": ["a", "b"],
    "outputs": ["y"],
    "layers": [
        {"weights": [[1, 1], [-1, -1]], "biases": [-1, 1]},
        {"weights": [[1, 1]], "biases": [-2]},
    ],
}


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "xor.json").write_text(json.dumps(XOR))
    (tmp_path / "xor.truth").write_text("0110\n")
    (tmp_path / "some.csv").write_text("y,b,a\n1,0,1\n1,1,0\n1,1,1\n")


def test_info_gives_names_and_counts(psoann_cli, source):
    info = psoann_cli.json("info", source / "hdl/alu74181/part4_dc.pla")
    assert info["inputs"] == ["D0", "E0", "D1", "E1", "D2", "E2", "Cn", "M"]
    assert info["outputs"] == ["F2"]
    assert (info["on"] + info["off"], info["dont_care"]) == (108, 148)


def test_a_table_with_rows_missing_asks_for_what_it_needs(psoann_cli):
    assert "--outputs" in psoann_cli.error("info", "some.csv")
    assert "--unlisted" in psoann_cli.error("info", "some.csv", "--outputs", "y")
    shown = psoann_cli.run("info", "some.csv", "--outputs", "y", "--unlisted", 0).stdout
    assert "b, a" in shown
    assert "3 on, 1 off" in shown


def test_check_passes_an_exact_network(psoann_cli):
    result = psoann_cli.json("check", "xor.json", "xor.truth")
    assert (result["exact"], result["wrong_bits"]) == (True, 0)


@pytest.mark.parametrize("evaluator", ["--plain", "--no-plain"])
def test_check_lists_wrong_rows_and_exits_1(psoann_cli, evaluator):
    arguments = ["check", "xor.json", "some.csv", "--outputs", "y", "--unlisted", 1, evaluator]
    result = psoann_cli.json(*arguments, status=1)
    assert (result["exact"], result["wrong_bits"], result["mse"]) == (False, 2, 0.5)
    assert result["listed"][1] == {"inputs": "11", "expected": "1", "actual": "0"}
    assert "and 1 more" in psoann_cli.run(*arguments, "--top", 1, status=1).stdout


def test_eval_gives_a_line_for_each_row(psoann_cli):
    assert psoann_cli.run("eval", "xor.json", "00", "01", "11").stdout == "0\n1\n0\n"
    assert psoann_cli.json("eval", "xor.json", "10") == {"outputs": ["1"]}
    assert '"011" must be 2 digits' in psoann_cli.error("eval", "xor.json", "00", "011")

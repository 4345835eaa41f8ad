"""`pbnn netlist`, under Icarus Verilog, Verilator, Yosys and Graphviz."""

import random
import subprocess

import pytest

FIG_1B = ("--cn", 1, "--perm", "P1526374")
FILES = ("-o", "core.v", "--module", "core", "--testbench", "core_tb.v")


def listed(numbers):
    return ",".join(map(str, numbers))


def random_pbnn(seed):
    """Rules for each cell, and a permutation. Some rules ignore cells, or are constant."""
    rng = random.Random(seed)
    n = (3, 8, 17, 65, 300)[seed % 5]
    pool = [0, 255, 204, 51, 170, 90, *(rng.randrange(256) for _ in range(20))]
    return [rng.choice(pool) for _ in range(n)], rng.sample(range(1, n + 1), n)


def step(rules, perm, x):
    n = len(perm)
    bit = lambda j: x >> j % n & 1  # noqa: E731
    hidden = [rules[j] >> (4 * bit(j - 1) + 2 * bit(j) + bit(j + 1)) & 1 for j in range(n)]
    return sum(hidden[source - 1] << i for i, source in enumerate(perm))


def drive(hdl, n, edges, *files, module="core"):
    """x at power-up, and after each edge of (rst, en, load, init)."""
    lines = "".join(
        f"{{rst, en, load}} = 3'b{rst}{en}{load}; init = {n}'h{init:x};"
        ' #1 clk = 1; #1 clk = 0; $display("%h", x);\n'
        for rst, en, load, init in edges
    )
    (hdl.folder / "drive.v").write_text(
        f"module drive; reg clk = 0, rst, en, load; reg [{n - 1}:0] init; wire [{n - 1}:0] x;\n"
        f"{module} dut (clk, rst, en, load, init, x);\n"
        f'initial begin #1 $display("%h", x);\n{lines}end endmodule\n'
    )
    return [int(word, 16) for word in hdl.simulate(*files, "drive.v").stdout.split()]


def check_against(hdl, n, model, reset, *files, module="core"):
    rng = random.Random(n)
    edges = [
        (*(int(rng.random() < odds) for odds in (0.1, 0.7, 0.3)), rng.getrandbits(n))
        for _ in range(200)
    ]
    expected = [reset]
    for rst, en, load, init in edges:
        x = expected[-1]
        expected.append(reset if rst else init if load else model(x) if en else x)
    assert drive(hdl, n, edges, *files, module=module) == expected


def reset_of(report):
    return int(report["reset"][::-1], 2)


@pytest.mark.parametrize("seed", range(5))
def test_random_pbnns_equal_their_model(pbnn_cli, hdl, seed):
    rules, perm = random_pbnn(seed)
    report = pbnn_cli.json("netlist", "--rule", listed(rules), "--perm", listed(perm), *FILES)
    assert report["registers"] == report["n"] == len(perm)
    assert report["reset_origin"] == ("analysis" if len(perm) <= 32 else "trajectory")
    check_against(hdl, len(perm), lambda x: step(rules, perm, x), reset_of(report), "core.v")
    assert hdl.run_testbench("core.v", "core_tb.v") > 300
    hdl.lint("core.v")
    hdl.synthesise("core.v")


def random_rule(rng, names, depth):
    """The same expression for .bnet and for Python."""
    if depth == 0:
        name = rng.choice([*names, *names, "0", "1"])
        return name, name
    parts = [random_rule(rng, names, rng.randrange(depth)) for _ in range(rng.randint(2, 5))]
    bnet, python = (", ".join(side) for side in zip(*parts, strict=True))
    bound = rng.randrange(len(parts))
    return rng.choice(
        [
            (f"all({bnet})", f"all([{python}])"),
            (f"!any({bnet})", f"(not any([{python}]))"),
            (f"maj({bnet})", f"(2 * sum([{python}]) > {len(parts)})"),
            (f"sumis({bnet}, {bound})", f"(sum([{python}]) == {bound})"),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_random_boolean_networks_equal_their_model_in_verilog_and_blif(pbnn_cli, hdl, seed):
    rng = random.Random(seed)
    names = ["clk", "x", "state", "wire", "n1", "a", "a_next", "unused", "rules", "core"]
    rules = [random_rule(rng, names[: -seed or None], rng.randrange(4)) for _ in names]
    lines = [f"{name}, {rule[0]}\n" for name, rule in zip(names, rules, strict=True)]
    (hdl.folder / "model.bnet").write_text("".join(lines))

    def model(x):
        values = {name: x >> i & 1 for i, name in enumerate(names)}
        return sum(int(eval(rule[1], values)) << i for i, rule in enumerate(rules))

    report = pbnn_cli.json("netlist", "model.bnet", *FILES)
    check_against(hdl, len(names), model, reset_of(report), "core.v")
    hdl.run_testbench("core.v", "core_tb.v")
    hdl.lint("core.v")
    hdl.synthesise("core.v")
    pbnn_cli.run("netlist", "model.bnet", "-o", "core.blif", "--module", "core")
    hdl.yosys("read_blif -sop -wideports core.blif; techmap; write_verilog -noattr from_blif.v")
    assert hdl.simulate("from_blif.v", "core_tb.v", strict=False).stdout.startswith("PASS")


def test_a_fixed_node_and_a_constant_keep_their_value_and_place(pbnn_cli, hdl):
    (hdl.folder / "model.bnet").write_text("a, 1\nb, !b\nc, b & a\nd, !d\n")
    pbnn_cli.run("netlist", "model.bnet", "--fix", "b=1", "--reset", "0100", *FILES)
    edges = [(0, 1, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0)]
    assert drive(hdl, 4, edges, "core.v") == [0b0010, 0b1011, 0b0111, 0b0010]
    assert "// x[1]: b, fixed at 1" in (hdl.folder / "core.v").read_text()
    hdl.run_testbench("core.v", "core_tb.v")
    hdl.lint("core.v")


def test_self_start_leaves_both_endpoints_for_the_orbit(pbnn_cli, hdl):
    reset = reset_of(pbnn_cli.json("netlist", *FIG_1B, "--self-start", *FILES))
    edges = [
        edge for x in (0, 127) for edge in ((0, 0, 1, x), (0, 1, 1, x), (0,) * 4, (0, 1, 0, 0))
    ]
    assert drive(hdl, 7, edges, "core.v") == [reset, 0, 0, 0, reset, 127, 127, 127, reset]
    hdl.run_testbench("core.v", "core_tb.v")
    hdl.lint("core.v")


@pytest.mark.parametrize(
    ("right", "wrong"),
    [(") | (", ") & ("), ("en | load", "en"), ("7'h", "~7'h"), ("~x[3]", "x[3]")],
)
def test_the_testbench_fails_on_one_wrong_gate(pbnn_cli, hdl, right, wrong):
    pbnn_cli.run("netlist", *FIG_1B, *FILES)
    design = hdl.folder / "core.v"
    assert right in design.read_text()
    design.write_text(design.read_text().replace(right, wrong, 1))
    done = hdl.simulate("core.v", "core_tb.v", check=False)
    assert done.returncode == 1
    assert done.stdout.splitlines()[-1].startswith("FAIL")


def test_the_testbench_dumps_waveforms_only_when_asked(pbnn_cli, hdl):
    pbnn_cli.run("netlist", *FIG_1B, *FILES)
    hdl.run_testbench("core.v", "core_tb.v")
    assert not list(hdl.folder.glob("*.vcd"))
    hdl.simulate("core.v", "core_tb.v", plusargs=["+vcd=asked.vcd"])
    pbnn_cli.run("netlist", *FIG_1B, *FILES, "--vcd", 'a "b" `c.vcd')
    hdl.run_testbench("core.v", "core_tb.v")
    for name in ("asked.vcd", 'a "b" `c.vcd'):
        assert "state [6:0]" in (hdl.folder / name).read_text()


def test_the_core_takes_n_registers_and_at_most_n_plus_2_luts(source, hdl):
    luts, registers = hdl.xilinx(source / "hdl/pbnn17_period100.v")
    assert registers == 17
    assert luts <= 19


def test_yosys_finds_the_top_module_of_a_file_on_its_command_line(source, hdl):
    command = ["yosys", "-p", "hierarchy -auto-top", source / "hdl/pbnn17_period50.v"]
    assert "Top module:  \\pbnn17_period50\n" in subprocess.check_output(command, text=True)


def test_the_template_equals_the_model(source, hdl):
    perm, reset = random.Random(1).sample(range(1, 21), 20), 0xBEEF
    entries = ", ".join(f"16'd{entry}" for entry in perm)
    module = f"pbnn_core #(20, 8'd110, {{{entries}}}, 20'd{reset})"
    template = source / "hdl/templates/pbnn_core.v"
    check_against(hdl, 20, lambda x: step([110] * 20, perm, x), reset, template, module=module)


def test_the_drawing_shows_both_layers(pbnn_cli, hdl):
    pbnn_cli.run("netlist", *FIG_1B, "-o", "core.dot")
    drawn = subprocess.run(
        ["dot", "-Tplain", hdl.folder / "core.dot"], capture_output=True, text=True
    )
    assert drawn.stderr == ""
    assert [drawn.stdout.count(word) for word in (" MAJ ", " MUX ", "starts at")] == [7, 7, 7]


def test_the_manuals_example_strobes_as_its_network_says(build, hdl):
    (hdl.folder / "example.v").write_bytes(subprocess.check_output([build / "example-netlist"]))
    (hdl.folder / "watch.v").write_text("""
        module watch;
            reg clk = 0;
            wire strobe;
            strobe_source source (clk, 1'b0, strobe);
            initial repeat (100) begin #1 clk = 1; #1 clk = 0; $write("%b", strobe); end
        endmodule""")
    x, expected = 1, ""
    for _ in range(100):
        expected += str(int(x & 7 == 7))
        x = step([43] * 7, [1, 5, 2, 6, 3, 7, 4], x)
    assert hdl.simulate("example.v", "watch.v").stdout == expected
    hdl.lint("example.v")

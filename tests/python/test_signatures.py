"""The ctypes declarations and constants against the public headers."""

import ctypes
import re

import pytest

import pbnn
import psoann
from pbnn import _errors, _ffi, _options
from psoann import _circuit, _network

SAME_TYPE = {"pbnn_signal": "uint32_t", "psoann_mark": "int32_t"}
SCALARS = {
    "int8_t": ctypes.c_int8,
    "uint8_t": ctypes.c_uint8,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
    "size_t": ctypes.c_size_t,
    "double": ctypes.c_double,
}

# Declared, but Python gets the same result in another way.
OTHERWISE = {
    "they run a job to its end, which would shut out Ctrl-C": """pbnn_job_run pbnn_net_analyze
        pbnn_net_period pbnn_net_netlist psoann_train psoann_network_netlist psoann_circuit_netlist
        psoann_generator_new""",
    "exceptions carry the status": "pbnn_error_status pbnn_error_set pbnn_status_text",
    "options are keywords, and go to C as text": """pbnn_options_copy pbnn_options_set_int
        pbnn_options_set_real pbnn_options_is_set pbnn_options_real pbnn_options_task""",
    "it is pbnn_cn_rule and pbnn_net_new": "pbnn_net_new_cn",
    "tables never change": "psoann_table_copy",
    "saving goes by the extension": "pbnn_netlist_format_of",
}


@pytest.fixture(scope="module")
def headers(source):
    paths = [path for path in source.glob("include/*/*.h") if path.name != "extend.h"]
    return re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in paths), flags=re.S)


def spelling(text):
    words = re.findall(r"\w+|\*", text)
    return "".join(SAME_TYPE.get(word, word) for word in words if word != "const")


def prototypes(text):
    found = re.findall(r"^P\w+_API\s+([^;(]*?)(\w+)\(([^;]*)\);", text, flags=re.M)
    assert len(found) == len(re.findall(r"^P\w+_API\b", text, flags=re.M))
    return {
        name: [spelling(result)]
        + [spelling(re.sub(r"\w+\s*$", "", one)) for one in arguments.split(",") if one != "void"]
        for result, name, arguments in found
    }


def differences(text):
    in_c = prototypes(text)
    in_python = {name: [t.spelling for t in types] for name, types in _ffi.SIGNATURES.items()}
    # The status that pbnn_status_text and pbnn_error_set take is a plain number.
    in_c = {
        name: [result, *("int32_t" if t == "pbnn_status" else t for t in arguments)]
        for name, (result, *arguments) in in_c.items()
    }
    return {
        name: {"C": in_c.get(name), "Python": in_python.get(name)}
        for name in in_c.keys() | in_python.keys()
        if in_c.get(name) != in_python.get(name)
    }


def test_every_public_function_is_declared_as_in_its_header(headers):
    assert differences(headers) == {}


def test_a_changed_or_new_function_is_noticed(headers):
    changed = headers.replace("pbnn_state_words(size_t cells)", "pbnn_state_words(uint32_t cells)")
    added = changed + "\nPBNN_API size_t pbnn_novelty(void);\n"
    assert differences(added).keys() - differences(headers) == {"pbnn_state_words", "pbnn_novelty"}


def test_types_are_passed_as_they_are_spelt(headers):
    for alias, original in {**SAME_TYPE, "pbnn_status": "int32_t"}.items():
        assert f"typedef {original} {alias};" in headers
    for kind in {kind for types in _ffi.SIGNATURES.values() for kind in types}:
        if kind.spelling in SCALARS:
            assert kind.argument is kind.result is SCALARS[kind.spelling]
        elif kind.spelling.removesuffix("*") in SCALARS:
            kind.argument.from_param(SCALARS[kind.spelling[:-1]]())


def test_every_function_is_reachable(source):
    def called(package):
        paths = (source / "bindings/python" / package).glob("*.py")
        text = "".join(path.read_text() for path in paths if path.name != "_c.py")
        names = set(re.findall(r"\b_?c\.(\w+)", text))
        builders = re.findall(r'self\._(?:change|gate|fill|place)\(\s*"(\w+)"', text)
        return {f"{package}_{name}" for name in names | {f"netlist_{b}" for b in builders}}

    reached = called("pbnn") | called("psoann") | {"pbnn_error_new", "pbnn_error_message"}
    left = {name for name in _ffi.SIGNATURES.keys() - reached if not name.endswith("_free")}
    assert left == set(" ".join(OTHERWISE.values()).split())


def test_constants_match(headers):
    def value(name):
        return int(re.search(rf"\b{name}\s*=?\s*(\d+)", headers)[1])

    def members(enumeration):
        body = re.search(rf"enum {enumeration} {{(.*?)}}", headers, flags=re.S)[1]
        return {int(number): name for name, number in re.findall(r"(\w+) = (\d+)", body)}

    def words(enumeration):
        return tuple(name.split("_")[-1].lower() for name in members(enumeration).values())

    assert (value("PBNN_LOW"), value("PBNN_HIGH")) == (pbnn.LOW, pbnn.HIGH)
    assert (value("PBNN_DONT_CARE"), value("PSOANN_DONT_CARE")) == (
        pbnn.DONT_CARE,
        psoann.DONT_CARE,
    )
    assert words("pbnn_option_kind") == _options.KINDS
    assert words("psoann_part_state") == _circuit.PART_STATES
    marks = {"unchecked": None, "exact": True, "inexact": False}
    assert tuple(marks[word] for word in words("psoann_mark_code")) == _network.MARKS
    assert {name: _errors.BY_STATUS.get(n) for n, name in members("pbnn_status_code").items()} == {
        "PBNN_OK": None,
        "PBNN_EINVAL": pbnn.ArgumentError,
        "PBNN_ERANGE": pbnn.RangeError,
        "PBNN_ENOMEM": pbnn.OutOfMemoryError,
        "PBNN_ELIMIT": pbnn.LimitError,
        "PBNN_EIO": pbnn.FileError,
        "PBNN_EFORMAT": pbnn.FormatError,
        "PBNN_ESTATE": pbnn.StateError,
        "PBNN_EIMPOSSIBLE": pbnn.ImpossibleError,
        "PBNN_EINTERNAL": pbnn.InternalError,
    }


def test_versions_match(source):
    version = re.search(r"AC_INIT\(\[pbnn\], \[(.*?)\]", (source / "configure.ac").read_text())[1]
    assert pbnn.__version__ == psoann.__version__ == version

# Sourced by each suite. PBNN_SOURCE and PBNN_BUILD name the two trees.
set -eu
PATH=$PBNN_SOURCE/.venv/bin:$PATH

# Automake reads 77 as a skip. With PBNN_NO_SKIP set, a skip is a failure.
skip() {
    echo "skipping the $(basename "$0") suite for want of $1 (make dev-deps installs it)"
    [ -z "${PBNN_NO_SKIP:-}" ] || exit 1
    exit 77
}

need() {
    for tool; do
        command -v "$tool" >/dev/null || skip "$tool"
    done
}

need_python() {
    need python3
    for module; do
        python3 -c "import $module" 2>/dev/null || skip "Python's $module"
    done
}

# run_pytest FOLDER: a folder under tests/.
run_pytest() {
    need_python pytest
    python3 -B -m pytest -q -p no:cacheprovider --import-mode=importlib "$PBNN_SOURCE/tests/$1"
}

"""Each feature through C, the command line, Python and Lua, on one thread.

The libraries' calls are timed in CPU seconds inside their process. The command line's time is the
wall time of the whole process, which also reads the input and prints the result.
"""

import statistics
import tempfile
from pathlib import Path

from harness import QUICK, duration, run, table
from interface_cases import command_line, large_cases, run_twin, small_cases, twins

SECONDS = 0.02 if QUICK else 0.1
# The twins take turns, so that a slow spell of the machine does not fall on one of them.
ROUNDS = 1 if QUICK else 2
LONG_CALL = 0.01
MOST_SHARE = 0.05
MOST_ADDED = 50e-6


def measure(case, folder):
    """The seconds of each interface. All must give the same answer."""
    times, answers = {}, {}
    for _ in range(ROUNDS):
        for name, command in twins().items():
            seconds, answers[name] = run_twin(command, case, SECONDS)
            times[name] = min(seconds, times.get(name, seconds))
    if command := command_line(case, folder):
        done = run(*command[0], repeats=2 * ROUNDS, statuses=(0, 1))
        times["Command"], answers["Command"] = done.seconds, command[1](done.output)
    if len({tuple(answer) for answer in answers.values()}) != 1:
        raise SystemExit(f"the interfaces disagree on {case}: {answers}")
    return times


def added(times, name):
    if name not in times:
        return ""
    extra = times[name] - times["C"]
    return f"{extra / times['C']:+.1%}" if times["C"] >= 1e-3 else f"{extra * 1e6:+.0f} µs"


def show(title, cases, folder, measured):
    def rows():
        for case in cases:
            times = measure(case, folder)
            measured.append((case, times))
            cells = [duration(times[name]) if name in times else "" for name in names]
            yield [case.feature, case.label, *cells, added(times, "Python"), added(times, "Lua")]

    names = ["C", "Command", "Python", "Lua"]
    table(title, ["Feature", "Input", *names, "Python adds", "Lua adds"], rows())


def verdict(target, extras, most, text):
    worst = max(extras, key=extras.get)
    met = f"{sum(extra <= most for extra in extras.values())} of {len(extras)}"
    return [
        target,
        met,
        text(statistics.median(extras.values())),
        f"{text(extras[worst])} ({worst})",
    ]


def verdicts(measured):
    long = [(case.feature, times) for case, times in measured if times["C"] >= LONG_CALL]
    for name in [name for name in twins() if name != "C"]:
        shares = {feature: times[name] / times["C"] - 1 for feature, times in long}
        target = f"{name} adds at most 5% to a call of 10 ms or more"
        yield verdict(target, shares, MOST_SHARE, "{:+.1%}".format)
    tiny = [(case.feature, times) for case, times in measured if case.label.startswith("7 cells")]
    extras = {feature: times["Python"] - times["C"] for feature, times in tiny}
    target = "Python adds under 50 µs on a 7-cell network"
    yield verdict(target, extras, MOST_ADDED, lambda extra: f"{extra * 1e6:+.0f} µs")


def main():
    if "Lua" not in twins():
        print("Lua is left out, for want of lua5.4 or its modules.")
    with tempfile.TemporaryDirectory() as name:
        folder, measured = Path(name), []
        show("Small inputs", small_cases(folder), folder, measured)
        show("Large inputs", large_cases(folder), folder, measured)
    table("What the bindings add", ["Target", "Met by", "Median", "Worst"], verdicts(measured))


if __name__ == "__main__":
    main()

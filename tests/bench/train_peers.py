"""The peers of bench_train.py. Each trains one hidden layer and one output, up to a deadline."""

import importlib
import logging
import time
from typing import NamedTuple

import numpy as np

INERTIA, PULL = 0.6, 1.7  # the paper's
CHUNK = 10  # iterations between looks at the result
PATIENCE = 100  # iterations with no improvement, before the next seed
BLOCK_SUMS = 1 << 17  # the objective works in blocks that stay in the cache


class Outcome(NamedTuple):
    exact: bool
    evaluations: int


class Objective:
    """The wrong rows of a whole swarm, by one matrix product for each block of particles."""

    def __init__(self, inputs, targets, hidden):
        self.rows = np.vstack([inputs.T, np.ones(len(inputs))]).astype(np.float32)
        self.targets, self.hidden = targets.astype(bool), hidden
        self.first_layer = hidden * len(self.rows)
        self.dimensions = self.first_layer + hidden + 1
        self.evaluations, self.best = 0, np.inf

    def block(self, weights):
        sums = weights[:, : self.first_layer].reshape(-1, len(self.rows)) @ self.rows
        fired = (sums >= 0).astype(np.float32).reshape(len(weights), self.hidden, -1)
        output = (weights[:, None, self.first_layer : -1] @ fired)[:, 0] >= -weights[:, -1:]
        return np.count_nonzero(output != self.targets, axis=1)

    def __call__(self, positions):
        weights = np.rint(positions).astype(np.float32).reshape(-1, self.dimensions)
        size = BLOCK_SUMS // (self.hidden * len(self.targets))
        costs = np.concatenate(
            [self.block(weights[i : i + size]) for i in range(0, len(weights), size)]
        )
        self.evaluations += len(costs)
        self.best = min(self.best, costs.min())
        return costs.astype(float)

    def drive(self, advance, deadline):
        stalled = 0
        while self.best > 0 and stalled < PATIENCE and time.process_time() < deadline:
            before = self.best
            advance()
            stalled = 0 if self.best < before else stalled + CHUNK
        return Outcome(bool(self.best == 0), self.evaluations)


def with_pyswarms(inputs, targets, problem, seed, deadline):
    """Its own loop over its backend, which spares it the history that optimize() keeps."""
    from pyswarms import backend

    np.random.seed(seed)
    objective = Objective(inputs, targets, problem.hidden)
    bound = np.full(objective.dimensions, problem.range + 0.49)
    options = {"w": INERTIA, "c1": PULL, "c2": PULL}
    swarm = backend.create_swarm(
        problem.particles, objective.dimensions, options=options, bounds=(-bound, bound)
    )
    swarm.pbest_cost = np.full(problem.particles, np.inf)
    star = backend.topology.Star()
    star.neighbor_idx = np.empty(0)  # or it builds a table of all pairs, which it never reads

    def advance():
        for _ in range(CHUNK):
            swarm.current_cost = objective(swarm.position)
            swarm.pbest_pos, swarm.pbest_cost = backend.compute_pbest(swarm)
            swarm.best_pos, swarm.best_cost = star.compute_gbest(swarm)
            swarm.velocity = star.compute_velocity(swarm)
            swarm.position = np.clip(star.compute_position(swarm), -bound, bound)

    return objective.drive(advance, deadline)


def with_pygmo(inputs, targets, problem, seed, deadline):
    import pygmo

    objective = Objective(inputs, targets, problem.hidden)
    bound = np.full(objective.dimensions, problem.range + 0.49)

    class Training:
        def fitness(self, position):
            return objective(position)

        def batch_fitness(self, positions):
            return objective(positions)

        def get_bounds(self):
            return -bound, bound

    batch = pygmo.bfe(pygmo.member_bfe())
    swarm = pygmo.pso_gen(
        CHUNK, INERTIA, PULL, PULL, variant=1, neighb_type=1, memory=True, seed=seed
    )
    swarm.set_bfe(batch)
    algorithm = pygmo.algorithm(swarm)
    population = pygmo.population(Training(), problem.particles, b=batch, seed=seed)

    def advance():
        nonlocal population
        population = algorithm.evolve(population)

    return objective.drive(advance, deadline)


def with_cp_sat(inputs, targets, problem, seed, deadline):
    from ortools.sat.python import cp_model

    model, bound = cp_model.CpModel(), problem.range

    def integers(count):
        return [model.new_int_var(-bound, bound, "") for _ in range(count)]

    first = [integers(inputs.shape[1] + 1) for _ in range(problem.hidden)]
    *second, bias = integers(problem.hidden + 1)
    for row, target in zip(inputs, targets, strict=True):
        terms = integers(problem.hidden)
        for weights, weight, term in zip(first, second, terms, strict=True):
            fires = model.new_bool_var("")
            net = weights[-1] + sum(weights[i] for i in np.flatnonzero(row))
            model.add(net >= 0).only_enforce_if(fires)
            model.add(net < 0).only_enforce_if(~fires)
            model.add(term == weight).only_enforce_if(fires)
            model.add(term == 0).only_enforce_if(~fires)
        model.add(sum(terms) + bias >= 0 if target else sum(terms) + bias < 0)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.random_seed = seed
    solver.parameters.max_time_in_seconds = max(deadline - time.process_time(), 0.001)
    return Outcome(solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE), 0)


def load(name):
    """Imports a peer before it is timed."""
    importlib.import_module("ortools.sat.python.cp_model" if name == "ortools" else name)
    logging.disable()


SWARMS = {"pyswarms": with_pyswarms, "pygmo": with_pygmo}
SOLVERS = {"ortools": with_cp_sat}

/*
 * The engine that both algorithms share. A generation is bred from its parents, judged in parallel,
 * and absorbed in order. Only what has been absorbed is state, so a run can stop after any
 * candidate.
 */
#ifndef SEARCH_SEARCH_H
#define SEARCH_SEARCH_H

#include "pbnn/search/archive.h"
#include "pbnn/search/proof.h"
#include "pbnn/search/request.h"

#include <pbnn/search.h>

/* Candidates that are bred together, from one random stream. */
enum { BROOD_SIZE = 64 };

struct individual {
    struct wiring wiring;
    uint64_t fitness; /* more is better; under 2^63 */
};

struct population {
    struct individual *members;
    size_t count;
};

/* With the archive and the job's evaluations, all that a checkpoint holds. */
struct lineage {
    struct population parents; /* of the generation in hand */
    struct population pool;    /* the fittest so far, from which the next parents come */
    uint64_t generation;
    uint64_t absorbed;  /* of its candidates */
    uint64_t bar;       /* for the goal `longest`, the period to beat */
    bool gathering;     /* the paper's Part 2 */
    uint64_t evaluated; /* candidates absorbed in all; a shard's job also counts those it passes */
};

struct pbnn_search {
    struct request request;
    pbnn_options *options;
    pbnn_job *job;
    const struct breeder *breeder;
    size_t capacity; /* of each population */
    struct archive archive;
    struct lineage lineage;
    uint64_t covered; /* of merged shards, the least evaluations; else UINT64_MAX */
    /* The generation in hand. It can be bred again from the lineage. */
    const struct level *level;
    struct question question;
    struct candidate *candidates;
    size_t size; /* 0 between generations */
    bool bred;
    struct judge judge;
    struct proof proof;
};

/* An algorithm. */
struct breeder {
    /* Sets `size` and `question`. Or it leaves `size` at 0, to pass over work or finish the job. */
    void (*open)(pbnn_search *search);
    /* On a worker: sets the wirings of `count` candidates from `first` on. It may reject some. */
    void (*breed)(const pbnn_search *search, size_t first, size_t count);
    /* Learns from a candidate that is accepted, or whose basin was asked for. */
    void (*absorb)(pbnn_search *search, const struct candidate *candidate, uint64_t evaluation);
    /* After the last candidate: chooses the next parents. */
    void (*close)(pbnn_search *search);
};

extern const struct breeder pbnni_paper_breeder, pbnni_default_breeder;

/* The most that the default algorithm keeps in a population. */
enum { MOST_ELITE = 256 };

static inline void pbnni_search_canonicalise(const pbnn_search *search, struct wiring *wiring)
{
    if (!search->request.family.mixed)
        pbnni_wiring_canonicalise(wiring);
}

/* search_file.c */
extern const struct job_hooks pbnni_search_hooks;

#endif

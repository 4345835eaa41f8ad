/* The frame that every command shares: arguments, help, errors, jobs and output. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include <jansson.h>
#include <pbnn.h>
#include <stdbool.h>

enum exit_code { EXIT_DONE = 0, EXIT_MISSED = 1, EXIT_BAD = 2, EXIT_INTERRUPTED = 130 };

enum { MOST_FLAG_LISTS = 4, MOST_OPTION_SETS = 3, ANY_OPERANDS = -1 };

/* A flag that is the command's own, not a library option. Lists end with {0}. */
struct flag {
    const char *name;  /* without dashes; "output" is also -o */
    const char *value; /* what --help calls its value, or NULL for a switch */
    const char *help;
    bool writes; /* it names a file to write, which must be writable and not an input */
};

struct cli;

struct command {
    const char *name, *usage, *summary;
    const char *details; /* the rest of --help, examples included */
    int least_operands, most_operands;
    const struct flag *flags[MOST_FLAG_LISTS];
    /* Each library option becomes a flag, and is set in every set that has it. */
    pbnn_status (*options[MOST_OPTION_SETS])(pbnn_options **, pbnn_error *);
    /* A failure is printed from cli->err. It exits 2, or 1 for PBNN_EIMPOSSIBLE. */
    pbnn_status (*run)(struct cli *cli);
};

struct program {
    const char *name, *summary;
    const struct command *const *commands; /* ends with NULL */
};

struct given_flag {
    const struct flag *flag;
    const char *value;
};

/* One run of a command. */
struct cli {
    const struct program *program;
    const struct command *command;
    pbnn_options *options[MOST_OPTION_SETS];
    pbnn_error *err;
    const char **operands;
    size_t operand_count;
    struct given_flag *given;
    size_t given_count;
    bool json, quiet, help;
    bool missed;      /* set by a command whose goal was not met */
    bool interrupted; /* set by cli_run_job() */
    /* Called by cli_run_job(), if they are set: after each slice, and when the job has stopped. */
    pbnn_status (*after_slice)(struct cli *cli, pbnn_job *job);
    pbnn_status (*after_job)(struct cli *cli, pbnn_job *job);
    void *watcher; /* for those two */
};

#define CLI_TRY(call)                                                                              \
    do {                                                                                           \
        pbnn_status tried_ = (call);                                                               \
        if (tried_ != PBNN_OK)                                                                     \
            return tried_;                                                                         \
    } while (0)

/* frame.c */

int cli_main(const struct program *program, int argc, char **argv);

__attribute__((format(printf, 2, 3))) void cli_report(struct cli *cli, const char *format, ...);
#define cli_fail(cli, ...) (cli_report(cli, __VA_ARGS__), (pbnn_status)PBNN_EINVAL)
#define cli_no_memory(cli) cli_fail(cli, "out of memory")

/* A line on stderr, unless --quiet. */
__attribute__((format(printf, 2, 3))) void cli_note(const struct cli *cli, const char *format, ...);

/* Prints `object` and takes it over. NULL is read as a failed allocation. */
pbnn_status cli_print_json(struct cli *cli, json_t *object);

/* Both take over `item`. If either is NULL, or memory is short, the container becomes NULL. */
void cli_json_append(json_t **array, json_t *item);
void cli_json_set(json_t **object, const char *key, json_t *item);

/* arguments.c */

extern const struct flag cli_common_flags[];

pbnn_status cli_parse(struct cli *cli, int argc, char **argv);

/* The value of a flag, "" for a switch, or NULL if it was not given. */
const char *cli_flag(const struct cli *cli, const char *name);

/* Reads a flag as a whole number. `*value` is left alone if the flag was not given. */
pbnn_status cli_flag_number(struct cli *cli, const char *name, uint64_t least, uint64_t most,
                            uint64_t *value);

/* Whether both paths lead to one regular file. */
bool cli_same_file(const char *path, const char *other);

/* help.c */

void cli_program_help(const struct program *program);
void cli_command_help(const struct cli *cli);

/* progress.c */

/* Writes a few words on a running job, for the progress line. */
typedef void (*cli_describe)(const void *subject, char *text, size_t size);

/* Runs a job to its end, or to SIGINT or SIGTERM, with a progress line. `describe` may be NULL. */
pbnn_status cli_run_job(struct cli *cli, pbnn_job *job, cli_describe describe, const void *subject);

#endif

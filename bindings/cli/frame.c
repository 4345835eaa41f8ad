#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_SIZE = 1024, REAL_DIGITS = 15 };

void cli_report(struct cli *cli, const char *format, ...)
{
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    pbnn_error_set(cli->err, PBNN_EINVAL, message);
}

void cli_note(const struct cli *cli, const char *format, ...)
{
    if (cli->quiet)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s %s: ", cli->program->name, cli->command->name);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

pbnn_status cli_print_json(struct cli *cli, json_t *object)
{
    char *text = object ? json_dumps(object, JSON_REAL_PRECISION(REAL_DIGITS)) : NULL;
    json_decref(object);
    if (!text)
        return cli_no_memory(cli);
    puts(text);
    free(text);
    return PBNN_OK;
}

static void drop(json_t **container)
{
    json_decref(*container);
    *container = NULL;
}

void cli_json_append(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) != 0)
        drop(array);
}

void cli_json_set(json_t **object, const char *key, json_t *item)
{
    if (json_object_set_new(*object, key, item) != 0)
        drop(object);
}

static int exit_code(const struct cli *cli, pbnn_status status)
{
    if (status != PBNN_OK) {
        fprintf(stderr, "%s %s: %s\n", cli->program->name, cli->command->name,
                cli->err ? pbnn_error_message(cli->err) : "out of memory");
        if (!cli->interrupted)
            return status == PBNN_EIMPOSSIBLE ? EXIT_MISSED : EXIT_BAD;
    }
    if (cli->interrupted)
        return EXIT_INTERRUPTED;
    return cli->missed ? EXIT_MISSED : EXIT_DONE;
}

static int run_command(const struct program *program, const struct command *command, int argc,
                       char **argv)
{
    struct cli cli = {.program = program, .command = command, .err = pbnn_error_new()};
    pbnn_status status = cli_parse(&cli, argc, argv);
    if (status == PBNN_OK && cli.help)
        cli_command_help(&cli);
    else if (status == PBNN_OK)
        status = command->run(&cli);
    int code = exit_code(&cli, status);
    for (size_t i = 0; i < MOST_OPTION_SETS; i++)
        pbnn_options_free(cli.options[i]);
    free(cli.operands);
    free(cli.given);
    pbnn_error_free(cli.err);
    return code;
}

static int dispatch(const struct program *program, int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : NULL;
    if (!word) {
        fprintf(stderr, "%s: a command is needed; see %s --help\n", program->name, program->name);
        return EXIT_BAD;
    }
    if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help")) {
        cli_program_help(program);
        return EXIT_DONE;
    }
    if (!strcmp(word, "--version")) {
        printf("%s %s\n", program->name, pbnn_version());
        return EXIT_DONE;
    }
    for (const struct command *const *command = program->commands; *command; command++)
        if (!strcmp(word, (*command)->name))
            return run_command(program, *command, argc - 2, argv + 2);
    fprintf(stderr, "%s: unknown command \"%s\"; the commands are", program->name, word);
    for (const struct command *const *command = program->commands; *command; command++)
        fprintf(stderr, " %s", (*command)->name);
    fputc('\n', stderr);
    return EXIT_BAD;
}

int cli_main(const struct program *program, int argc, char **argv)
{
    /* Both become write errors, so that files are still saved and temporary ones removed. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int code = dispatch(program, argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    if (errno != EPIPE)
        fprintf(stderr, "%s: cannot write the results: %s\n", program->name, strerror(errno));
    return EXIT_BAD;
}

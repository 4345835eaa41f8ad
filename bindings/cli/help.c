#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

enum { HELP_COLUMN = 28, LINE_WIDTH = 100, SENTENCE_SIZE = 1024 };

void cli_program_help(const struct program *program)
{
    printf("Usage: %s COMMAND [ARGUMENTS]\n%s\n\nCommands:\n", program->name, program->summary);
    for (const struct command *const *command = program->commands; *command; command++)
        printf("  %-12s%s\n", (*command)->name, (*command)->summary);
    printf("\nRun \"%s COMMAND --help\" for a command's options, or \"%s --version\".\n"
           "Exit status: 0 done; 1 the goal was not met; 2 bad usage, bad input, or a failed\n"
           "read or write; 130 interrupted, with the results so far written.\n",
           program->name, program->name);
}

static void print_wrapped(int column, const char *text)
{
    if (column + 2 > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    column += printf("%*s", HELP_COLUMN - column - 1, "");
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > LINE_WIDTH)
            column = printf("\n%*s", HELP_COLUMN - 1, "") - 1;
        column += printf(" %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    putchar('\n');
}

static void print_entry(const char *name, const char *value, const char *help)
{
    int column = printf("  %s--", strcmp(name, "output") ? "" : "-o, ");
    for (; *name; name++, column++)
        putchar(*name == '_' ? '-' : *name);
    if (value)
        column += printf(" %s", value);
    print_wrapped(column, help);
}

static void print_flags(const struct flag *flags)
{
    for (; flags && flags->name; flags++)
        print_entry(flags->name, flags->value, flags->help);
}

static void print_option(const pbnn_options *options, size_t index)
{
    const char *name = pbnn_options_name(options, index);
    const char *initial = strcmp(name, "threads") ? pbnn_options_default(options, index) : "0";
    const char *value = pbnn_options_range(options, index);
    int32_t kind = pbnn_options_kind(options, index);
    if (kind == PBNN_OPTION_INT || kind == PBNN_OPTION_REAL)
        value = kind == PBNN_OPTION_INT ? "N" : "X";
    char help[SENTENCE_SIZE];
    if (kind == PBNN_OPTION_BOOL) {
        value = strcmp(initial, "true") ? NULL : "[=false]";
        initial = value ? initial : "";
    }
    snprintf(help, sizeof help, *initial ? "%s (default %s)" : "%s%s",
             pbnn_options_help(options, index), initial);
    print_entry(name, value, help);
}

static bool listed_before(const struct cli *cli, size_t set, const char *name)
{
    for (size_t i = 0; i < set; i++)
        if (pbnn_options_text(cli->options[i], name))
            return true;
    return false;
}

void cli_command_help(const struct cli *cli)
{
    const struct command *command = cli->command;
    printf("Usage: %s %s %s\n%s\n\n", cli->program->name, command->name, command->usage,
           command->summary);
    if (command->details)
        printf("%s\n", command->details);
    puts("Options:");
    for (size_t i = 0; i < MOST_FLAG_LISTS; i++)
        print_flags(command->flags[i]);
    for (size_t set = 0; set < MOST_OPTION_SETS && cli->options[set]; set++)
        for (size_t i = 0; i < pbnn_options_count(cli->options[set]); i++)
            if (!listed_before(cli, set, pbnn_options_name(cli->options[set], i)))
                print_option(cli->options[set], i);
    print_flags(cli_common_flags);
}

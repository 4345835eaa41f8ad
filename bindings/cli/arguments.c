#include "cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_SIZE = 64 };

const struct flag cli_common_flags[] = {
    {"json", NULL, "print one JSON object", false},
    {"quiet", NULL, "print no progress or notes", false},
    {"help", NULL, "print this help", false},
    {0},
};

/* The arguments that are left to read. */
struct cursor {
    char **next, **end;
};

static const struct flag *find_in(const struct flag *flags, const char *name)
{
    for (; flags && flags->name; flags++)
        if (!strcmp(flags->name, name))
            return flags;
    return NULL;
}

static const struct flag *find_flag(const struct cli *cli, const char *name)
{
    const struct flag *flag = find_in(cli_common_flags, name);
    for (size_t i = 0; !flag && i < MOST_FLAG_LISTS; i++)
        flag = find_in(cli->command->flags[i], name);
    return flag;
}

static int32_t option_kind(const pbnn_options *options, const char *name)
{
    return options ? pbnn_options_kind(options, pbnn_options_find(options, name)) : -1;
}

static int32_t any_option_kind(const struct cli *cli, const char *name)
{
    int32_t kind = -1;
    for (size_t i = 0; kind < 0 && i < MOST_OPTION_SETS; i++)
        kind = option_kind(cli->options[i], name);
    return kind;
}

static pbnn_status set_option(struct cli *cli, const char *name, const char *value)
{
    for (size_t i = 0; i < MOST_OPTION_SETS; i++)
        if (option_kind(cli->options[i], name) >= 0)
            CLI_TRY(pbnn_options_set(cli->options[i], name, value, cli->err));
    return PBNN_OK;
}

static pbnn_status take_value(struct cli *cli, const char *name, struct cursor *cursor,
                              const char **value)
{
    if (*value)
        return PBNN_OK;
    if (cursor->next == cursor->end || !strncmp(*cursor->next, "--", 2))
        return cli_fail(cli, "--%s needs a value", name);
    *value = *cursor->next++;
    return PBNN_OK;
}

static pbnn_status take_flag(struct cli *cli, const struct flag *flag, const char *value,
                             struct cursor *cursor)
{
    if (!flag->value && value)
        return cli_fail(cli, "--%s takes no value", flag->name);
    if (flag->value && cli_flag(cli, flag->name))
        return cli_fail(cli, "--%s is given twice", flag->name);
    if (flag->value)
        CLI_TRY(take_value(cli, flag->name, cursor, &value));
    cli->given[cli->given_count++] = (struct given_flag){flag, value ? value : ""};
    return PBNN_OK;
}

/* `text` is NAME or NAME=VALUE. */
static pbnn_status take_named(struct cli *cli, const char *text, struct cursor *cursor)
{
    char name[NAME_SIZE];
    const char *value = strchr(text, '=');
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "="), text);
    if (value)
        value++;
    const struct flag *flag = find_flag(cli, name);
    if (flag)
        return take_flag(cli, flag, value, cursor);
    int32_t kind = any_option_kind(cli, name);
    if (kind == PBNN_OPTION_BOOL)
        return set_option(cli, name, value ? value : "true");
    if (kind >= 0) {
        CLI_TRY(take_value(cli, name, cursor, &value));
        return set_option(cli, name, value);
    }
    if (!value && !strncmp(name, "no-", 3) && any_option_kind(cli, name + 3) == PBNN_OPTION_BOOL)
        return set_option(cli, name + 3, "false");
    return cli_fail(cli, "unknown option --%s; see %s %s --help", name, cli->program->name,
                    cli->command->name);
}

static pbnn_status take_arguments(struct cli *cli, struct cursor cursor)
{
    bool only_operands = false;
    while (cursor.next < cursor.end) {
        const char *word = *cursor.next++;
        if (only_operands || word[0] != '-' || word[1] == '\0')
            cli->operands[cli->operand_count++] = word;
        else if (!strcmp(word, "--"))
            only_operands = true;
        else if (word[1] == '-')
            CLI_TRY(take_named(cli, word + 2, &cursor));
        else if (!strcmp(word, "-o"))
            CLI_TRY(take_named(cli, "output", &cursor));
        else if (!strcmp(word, "-h"))
            CLI_TRY(take_named(cli, "help", &cursor));
        else
            return cli_fail(cli, "unknown option %s; options start with two dashes", word);
    }
    return PBNN_OK;
}

static pbnn_status check_operands(struct cli *cli)
{
    const struct command *command = cli->command;
    if (cli->operand_count < (size_t)command->least_operands)
        return cli_fail(cli, "an argument is missing; usage: %s %s %s", cli->program->name,
                        command->name, command->usage);
    if (command->most_operands != ANY_OPERANDS &&
        cli->operand_count > (size_t)command->most_operands)
        return cli_fail(cli, "unexpected argument \"%s\"; quote a value that holds blanks",
                        cli->operands[command->most_operands]);
    return PBNN_OK;
}

bool cli_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return stat(path, &a) == 0 && S_ISREG(a.st_mode) && stat(other, &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* Fails now, not after a long run. */
static pbnn_status check_writable(struct cli *cli, const char *path)
{
    char folder[PATH_MAX];
    struct stat info;
    snprintf(folder, sizeof folder, "%s", path);
    bool exists = stat(path, &info) == 0;
    if (!*path)
        return cli_fail(cli, "the name of the file to write is empty");
    if (exists && S_ISDIR(info.st_mode))
        return cli_fail(cli, "cannot write %s: it is a folder", path);
    if (access(exists ? path : dirname(folder), W_OK) != 0)
        return cli_fail(cli, "cannot write %s: %s", path, strerror(errno));
    return PBNN_OK;
}

static pbnn_status check_output(struct cli *cli, const struct given_flag *output)
{
    for (size_t i = 0; i < cli->operand_count; i++)
        if (cli_same_file(output->value, cli->operands[i]))
            return cli_fail(cli, "--%s would overwrite the input file %s", output->flag->name,
                            cli->operands[i]);
    for (const struct given_flag *other = cli->given; other < cli->given + cli->given_count;
         other++)
        if (other != output && (cli_same_file(output->value, other->value) ||
                                (other->flag->writes && !strcmp(output->value, other->value))))
            return cli_fail(cli, "--%s would overwrite %s, the file of --%s", output->flag->name,
                            other->value, other->flag->name);
    return check_writable(cli, output->value);
}

pbnn_status cli_parse(struct cli *cli, int argc, char **argv)
{
    cli->operands = calloc((size_t)argc + 1, sizeof *cli->operands);
    cli->given = calloc((size_t)argc + 1, sizeof *cli->given);
    if (!cli->operands || !cli->given)
        return cli_no_memory(cli);
    for (size_t i = 0; i < MOST_OPTION_SETS && cli->command->options[i]; i++)
        CLI_TRY(cli->command->options[i](&cli->options[i], cli->err));
    CLI_TRY(set_option(cli, "threads", "0"));
    CLI_TRY(take_arguments(cli, (struct cursor){argv, argv + argc}));
    cli->json = cli_flag(cli, "json");
    cli->quiet = cli_flag(cli, "quiet");
    cli->help = cli_flag(cli, "help");
    if (cli->help)
        return PBNN_OK;
    for (size_t i = 0; i < cli->given_count; i++)
        if (cli->given[i].flag->writes)
            CLI_TRY(check_output(cli, &cli->given[i]));
    return check_operands(cli);
}

const char *cli_flag(const struct cli *cli, const char *name)
{
    for (size_t i = 0; i < cli->given_count; i++)
        if (!strcmp(cli->given[i].flag->name, name))
            return cli->given[i].value;
    return NULL;
}

pbnn_status cli_flag_number(struct cli *cli, const char *name, uint64_t least, uint64_t most,
                            uint64_t *value)
{
    const char *text = cli_flag(cli, name);
    if (!text)
        return PBNN_OK;
    char *end;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || number < least || number > most)
        return cli_fail(
            cli, "--%s is \"%s\", but it must be a whole number from %" PRIu64 " to %" PRIu64, name,
            text, least, most);
    *value = number;
    return PBNN_OK;
}

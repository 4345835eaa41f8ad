#include "cli/cli.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { PHRASE_SIZE = 96 };

#define REDRAW_SECONDS 0.2
/* Away from a terminal, a job that is this long gets one estimate, once it has a basis. */
#define ESTIMATE_AFTER_SECONDS 2.0
#define LONG_SECONDS 20.0

static volatile sig_atomic_t stop_requested;

static void request_stop(int number)
{
    (void)number;
    stop_requested = 1;
}

/* The handlers stay for the rest of the run, so that a late signal cannot cost the results. */
static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static void describe_time_left(const pbnn_job *job, char text[PHRASE_SIZE])
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"min", 60}, {"h", 3600}, {"days", 86400}};
    double left = pbnn_job_seconds_left(job);
    size_t unit = sizeof units / sizeof *units - 1;
    while (unit > 0 && left < 2 * units[unit].seconds)
        unit--;
    if (left < 0)
        snprintf(text, PHRASE_SIZE, "%.0f s so far", pbnn_job_seconds(job));
    else
        snprintf(text, PHRASE_SIZE, "about %.0f %s left", left / units[unit].seconds,
                 units[unit].name);
}

static void draw(const pbnn_job *job, cli_describe describe, const void *subject)
{
    char left[PHRASE_SIZE], detail[PHRASE_SIZE] = "";
    describe_time_left(job, left);
    if (describe)
        describe(subject, detail, sizeof detail);
    fprintf(stderr, "\r%3.0f%%, %s%s%s\033[K", 100 * pbnn_job_progress(job), left,
            *detail ? "; " : "", detail);
}

static void note_estimate(const struct cli *cli, const pbnn_job *job)
{
    char left[PHRASE_SIZE];
    describe_time_left(job, left);
    cli_note(cli, "%s, as an estimate", left);
}

pbnn_status cli_run_job(struct cli *cli, pbnn_job *job, cli_describe describe, const void *subject)
{
    bool terminal = !cli->quiet && isatty(STDERR_FILENO), estimated = false;
    double drawn_at = 0;
    pbnn_status status = PBNN_OK;
    catch_signals();
    while (status == PBNN_OK && pbnn_job_stop_reason(job) == PBNN_RUNNING) {
        double seconds = pbnn_job_seconds(job);
        if (terminal && seconds - drawn_at >= REDRAW_SECONDS) {
            draw(job, describe, subject);
            drawn_at = seconds;
        } else if (!terminal && !estimated && seconds >= ESTIMATE_AFTER_SECONDS &&
                   pbnn_job_seconds_left(job) >= LONG_SECONDS) {
            note_estimate(cli, job);
            estimated = true;
        }
        if (stop_requested)
            pbnn_job_cancel(job);
        status = pbnn_job_advance(job, cli->err);
        if (status == PBNN_OK && cli->after_slice)
            status = cli->after_slice(cli, job);
    }
    if (drawn_at > 0)
        fputs("\r\033[K", stderr);
    if (pbnn_job_stop_reason(job) == PBNN_STOP_CANCELLED) {
        cli->interrupted = true;
        cli_note(cli, "interrupted; the results so far follow");
    }
    return status == PBNN_OK && cli->after_job ? cli->after_job(cli, job) : status;
}

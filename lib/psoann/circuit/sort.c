/* The order of a circuit's uses, by a depth-first search that keeps its own stack. */
#include "psoann/circuit/wiring.h"

#include "base/memory.h"
#include "base/text.h"

enum { MOST_SHOWN_SIGNALS = 10 };
enum visit { UNSEEN, ON_STACK, PLACED };

/* A use, and the input pin whose driver is being placed. */
struct frame {
    size_t use, pin;
};

struct search {
    const struct wiring *wiring;
    const size_t *drivers;
    uint8_t *visits;
    struct frame *stack;
    size_t depth;
    struct use *sorted;
    size_t placed;
};

static size_t signal_at(const struct search *search, const struct frame *frame)
{
    return search->wiring->pins[search->wiring->uses[frame->use].first_pin + frame->pin];
}

/* The top frame reads a signal of `use`, which is on the stack. */
static pbnn_status refuse_loop(const struct search *search, size_t use, pbnn_error *err)
{
    const struct frame *top = &search->stack[search->depth - 1];
    struct text loop = {0};
    for (const struct frame *frame = top;; frame--) {
        if (top - frame == MOST_SHOWN_SIGNALS) {
            pbnni_text_put(&loop, "... -> ");
            break;
        }
        pbnni_text_printf(&loop, "\"%.80s\" -> ",
                          psoanni_signal_name(search->wiring, signal_at(search, frame)));
        if (frame->use == use)
            break;
    }
    char *text;
    TRY(pbnni_text_finish(&loop, &text, err));
    pbnni_report(err, PBNN_EFORMAT, "the signals form a loop: %s\"%.80s\"", text,
                 psoanni_signal_name(search->wiring, signal_at(search, top)));
    free(text);
    return PBNN_EFORMAT;
}

static void push(struct search *search, size_t use)
{
    search->visits[use] = ON_STACK;
    search->stack[search->depth++] = (struct frame){use, 0};
}

static pbnn_status place(struct search *search, size_t root, pbnn_error *err)
{
    for (push(search, root); search->depth > 0;) {
        struct frame *top = &search->stack[search->depth - 1];
        const struct use *use = &search->wiring->uses[top->use];
        if (top->pin == use->inputs) {
            search->visits[top->use] = PLACED;
            search->sorted[search->placed++] = *use;
            search->depth--;
            continue;
        }
        size_t driver = search->drivers[signal_at(search, top)];
        if (driver == NO_DRIVER || search->visits[driver] == PLACED)
            top->pin++;
        else if (search->visits[driver] == UNSEEN)
            push(search, driver);
        else
            return refuse_loop(search, driver, err);
    }
    return PBNN_OK;
}

pbnn_status psoanni_wiring_sort(struct wiring *wiring, const size_t *drivers, pbnn_error *err)
{
    size_t count = wiring->use_count;
    struct search search = {.wiring = wiring, .drivers = drivers};
    search.visits = pbnni_array(count, sizeof *search.visits);
    search.stack = pbnni_array(count, sizeof *search.stack);
    search.sorted = pbnni_array(count, sizeof *search.sorted);
    pbnn_status status =
        search.visits && search.stack && search.sorted ? PBNN_OK : pbnni_no_memory(err);
    for (size_t use = 0; status == PBNN_OK && use < count; use++)
        if (search.visits[use] == UNSEEN)
            status = place(&search, use, err);
    for (size_t use = 0; status == PBNN_OK && use < count; use++)
        wiring->uses[use] = search.sorted[use];
    free(search.visits);
    free(search.stack);
    free(search.sorted);
    return status;
}

#include "model/expander.h"

/* Large enough to hide the calls and to prefetch within, small enough for the first-level cache. */
enum { BATCH_WORDS = 1024, LEAST_BATCH = 16, GATED_BATCH = 128 };

static gs_word *flush(gs_outlet *outlet, gs_word *filled_to) {
    gs_expander *expander = (gs_expander *)outlet;
    size_t words = expander->model->words, count = (size_t)(filled_to - expander->batch);
    if (words > 1) count /= words;
    if (count) expander->take(expander->context, expander->batch, count, 1);
    return expander->batch;
}

static void take_weighted(gs_outlet *outlet, const gs_word *state, uint64_t cost) {
    gs_expander *expander = (gs_expander *)outlet;
    if (expander->starting) expander->fault = "a start state has a cost";
    else if (!(expander->model->space.flags & GS_WEIGHTED))
        expander->fault = "a step does not cost 1, but GS_WEIGHTED is not declared";
    else expander->take(expander->context, state, 1, cost);
}

static bool is_gate(gs_expander *expander, uint64_t gate) {
    if (gate < expander->model->space.gate_count) return true;
    expander->fault = "a gate's number is not below the declared gate_count";
    return false;
}

static gs_word *flush_gated(gs_outlet *outlet, gs_word *filled_to) {
    gs_expander *expander = (gs_expander *)outlet;
    const gs_word *step = expander->gated;
    if (expander->gates) step = gs_gates_queue(expander->gates, step, filled_to);
    for (; step < filled_to && is_gate(expander, *step); step += 1 + expander->model->words)
        expander->take(expander->context, step + 1, 1, 1);
    return expander->gated;
}

static void open_gate(gs_outlet *outlet, uint64_t gate) {
    gs_expander *expander = (gs_expander *)outlet;
    if (is_gate(expander, gate) && expander->gates) gs_gates_open(expander->gates, gate);
}

/* A case without gates has room for one gated step, so that emitting it is a fault and no crash. */
static size_t gated_words(const gs_model *model) {
    return (model->space.gate_count ? GATED_BATCH : 1) * (1 + model->words);
}

static size_t batch_bytes(const gs_expander *expander) {
    const gs_model *model = expander->model;
    return (expander->batch_size * model->words + gated_words(model)) * sizeof(gs_word);
}

bool gs_expander_open(gs_expander *expander, const gs_model *model, gs_budget *budget,
                      gs_consumer *take, void *context) {
    size_t fit = BATCH_WORDS / model->words;
    *expander = (gs_expander){
        .outlet = {sizeof(gs_outlet), flush, take_weighted, flush_gated, open_gate},
        .sink = {.words = model->words, .outlet = &expander->outlet},
        .model = model,
        .budget = budget,
        .batch_size = fit > LEAST_BATCH ? fit : LEAST_BATCH,
        .take = take,
        .context = context,
    };
    expander->batch = gs_budget_alloc(budget, batch_bytes(expander));
    if (!expander->batch) return false;
    expander->sink.next = expander->batch;
    expander->sink.end = expander->batch + expander->batch_size * model->words;
    expander->sink.next_gated = expander->gated = expander->sink.end;
    expander->sink.end_gated = expander->gated + gated_words(model);
    if (!model->space.scratch_size) return true;
    expander->sink.scratch = gs_budget_alloc(budget, model->space.scratch_size);
    return expander->sink.scratch != NULL;
}

void gs_expander_close(gs_expander *expander) {
    if (!expander->model) return;
    gs_budget_free(expander->budget, expander->batch, batch_bytes(expander));
    gs_budget_free(expander->budget, expander->sink.scratch, expander->model->space.scratch_size);
}

void gs_expander_start(gs_expander *expander) {
    expander->starting = true;
    expander->model->plugin->starts(expander->model->instance, &expander->sink);
    gs_expander_drain(expander);
    expander->starting = false;
}

void gs_expander_expand(gs_expander *expander, const gs_word *states, size_t count) {
    const gs_model *model = expander->model;
    if (model->plugin->expand_loop)
        model->plugin->expand_loop(model->instance, states, count, &expander->sink);
    else gs_expand_loop(model->plugin->expand, model->instance, states, count, &expander->sink);
}

void gs_expander_drain(gs_expander *expander) {
    expander->sink.next = flush(&expander->outlet, expander->sink.next);
    if (expander->sink.next_gated != expander->gated)
        expander->sink.next_gated = flush_gated(&expander->outlet, expander->sink.next_gated);
}

void gs_expander_pass(gs_expander *expander, const gs_word *states, size_t count) {
    for (size_t done = 0; done < count; done += expander->batch_size) {
        size_t some = count - done < expander->batch_size ? count - done : expander->batch_size;
        expander->take(expander->context, states + done * expander->model->words, some, 1);
    }
}

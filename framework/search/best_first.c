#include "search/best_first.h"

enum { CACHED_PLACES = 1 << 14, AHEAD = 16 };

static void push(gs_best_first *self, const gs_word *state, uint64_t g) {
    const gs_model *model = self->task->model;
    gs_monitor *monitor = self->task->monitor;
    gs_word *handle = gs_open_list_find(&self->open, state);
    uint64_t h = 0;
    if (*handle) {
        gs_priority waiting = gs_open_list_priority(&self->open, handle);
        if (waiting.g <= g) return;
        h = waiting.f - waiting.g;
    } else if (self->uses_bound)
        h = model->plugin->lower_bound(model->instance, state, self->scratch);
    if (h == GS_UNREACHABLE) return;
    gs_priority priority = {gs_saturated_sum(g, h), g};
    if (priority.f < self->priority.f)
        gs_monitor_fault(monitor, "lower_bound fell by more than a step cost");
    else if (priority.f > self->task->horizon) self->passed_horizon = true;
    else gs_monitor_allocated(monitor, gs_open_list_push(&self->open, handle, priority, state));
}

/* Closes the gaps that the visited states leave in the batch, and returns how many are left. */
static size_t keep_unvisited(gs_best_first *self, size_t count) {
    size_t words = self->task->model->words, kept = 0;
    for (size_t i = 0; i < count; i++) {
        gs_state_copy(self->states + kept * words, self->states + i * words, words);
        self->costs[kept] = self->costs[i];
        kept += !self->is_visited[i];
    }
    return kept;
}

static void push_batch(gs_best_first *self) {
    const gs_task *task = self->task;
    size_t count = self->count;
    self->count = 0;
    if (!count) return;
    const uint64_t *keys = gs_compute_keys(task, self->visited, self->states, count, self->keys);
    if (!keys || !gs_monitor_allocated(task->monitor, gs_open_list_reserve(&self->open, count)))
        return;
    self->visited->backend->contains(self->visited, keys, self->states, count, self->is_visited);
    count = keep_unvisited(self, count);
    size_t words = task->model->words,
           prefetched = self->open.places.capacity > CACHED_PLACES ? 0 : count;
    for (size_t i = 0; i < count && gs_monitor_ok(task->monitor); i++) {
        for (; prefetched < count && prefetched < i + AHEAD; prefetched++)
            gs_state_map_prefetch(&self->open.places, self->states + prefetched * words);
        push(self, self->states + i * words, self->costs[i]);
    }
}

static void consume(void *context, const gs_word *states, size_t count, uint64_t cost) {
    gs_best_first *self = context;
    size_t words = self->task->model->words;
    if (self->expander.starting) cost = 0;
    else self->transitions += count;
    uint64_t g = gs_saturated_sum(self->priority.g, cost);
    for (size_t i = 0; i < count && g <= self->highest_g; i++) {
        gs_state_copy(self->states + self->count * words, states + i * words, words);
        self->costs[self->count] = g;
        if (++self->count == self->capacity) push_batch(self);
    }
}

bool gs_best_first_expand(gs_best_first *self, uint64_t quota, gs_step *step) {
    if (!self->has_started) gs_expander_start(&self->expander);
    self->has_started = true;
    size_t left = self->layer.count - self->expanded, some = left < quota ? left : quota;
    if (some)
        gs_expander_expand_all(
            &self->expander,
            (gs_word *)self->layer.states.data + self->expanded * self->task->model->words, some);
    push_batch(self);
    self->expanded += some;
    step->work += some + 1;
    step->transitions += self->transitions;
    self->transitions = 0;
    return some == left;
}

/* `left` is the number of words in the bucket. */
static void visit_bucket(gs_best_first *self, const gs_word *states, size_t left, gs_step *step) {
    const gs_task *task = self->task;
    size_t words = task->model->words;
    if (words > 1) left /= words;
    gs_frontier_clear(&self->layer);
    self->expanded = 0;
    for (size_t some; left && gs_monitor_ok(task->monitor); left -= some, states += some * words) {
        some = left < self->capacity ? left : self->capacity;
        const uint64_t *keys = gs_compute_keys(task, self->visited, states, some, self->keys);
        if (keys) gs_frontier_insert(&self->layer, task, self->visited, keys, states, some, step);
    }
}

bool gs_best_first_advance(gs_best_first *self, gs_step *step) {
    const gs_word *states;
    size_t words;
    if (!gs_open_list_pop(&self->open, &self->priority, &states, &words)) return false;
    visit_bucket(self, states, words, step);
    if (self->layer.count)
        gs_publish_states(self->task, self->priority.g, true, self->layer.states.data,
                          self->layer.count);
    return true;
}

/* Goes as far as the next layer. Returns whether there is one. */
__attribute__((flatten)) static bool find_layer(gs_best_first *self, uint64_t quota,
                                                gs_step *step) {
    if (!gs_best_first_expand(self, quota, step) || !gs_monitor_ok(self->task->monitor))
        return false;
    step->exhausted = !gs_best_first_advance(self, step);
    step->passed_horizon = self->passed_horizon;
    if (step->exhausted) return false;
    step->g = step->next_g = self->priority.g;
    return self->layer.count;
}

static void step_best_first(void *search, uint64_t quota, gs_step *step) {
    gs_best_first *self = search;
    const gs_task *task = self->task;
    while ((step->layer_finished = find_layer(self, quota, step)) && step->work < quota &&
           gs_may_pass_layer(task, step, step->g))
        gs_pass_layer(step, self->layer.count, step->g);
    if (!step->layer_finished || !step->accepted || !gs_seeks_goal(task->query)) return;
    if (self->priority.f != step->g)
        gs_monitor_fault(task->monitor, "lower_bound is not 0 at a goal");
    gs_frontier_remove_goals(&self->layer, task->model);
}

/* With unit steps, A* must give the same route as breadth-first search. For that it has to visit
 * every state on any shortest route before the goal, so it breaks ties towards the lowest g. */
static bool visits_all_routes(const gs_task *task) {
    return task->store && !gs_model_is_weighted(task->model);
}

bool gs_best_first_open(gs_best_first *self, const gs_task *task, bool uses_bound) {
    const gs_model *model = task->model;
    *self = (gs_best_first){.task = task,
                            .arena.budget = task->budget,
                            .visited = task->backend->open(model, task->budget, 0, 1),
                            .open = gs_open_list_for(model, task->budget, visits_all_routes(task)),
                            .layer.states = gs_buffer_in(task->budget),
                            .highest_g = UINT64_MAX,
                            .uses_bound = uses_bound};
    if (!gs_expander_open(&self->expander, model, task->budget, task->monitor, consume, self))
        return false;
    self->capacity = self->expander.batch_size;
    self->scratch = gs_arena_alloc(&self->arena, uses_bound, model->space.scratch_size);
    self->states = gs_arena_alloc(&self->arena, self->capacity, gs_model_state_size(model));
    self->costs = gs_arena_alloc(&self->arena, self->capacity, sizeof *self->costs);
    self->keys = gs_arena_alloc(&self->arena, self->capacity, sizeof *self->keys);
    self->is_visited = gs_arena_alloc(&self->arena, self->capacity, sizeof *self->is_visited);
    return self->visited && self->scratch && self->states && self->costs && self->keys &&
           self->is_visited;
}

static void *open_best_first(const gs_task *task, bool uses_bound) {
    gs_best_first *self = gs_budget_alloc(task->budget, sizeof *self);
    gs_monitor_allocated(task->monitor, self && gs_best_first_open(self, task, uses_bound));
    return self;
}

void gs_best_first_close(gs_best_first *self) {
    if (self->visited) self->visited->backend->close(self->visited);
    gs_expander_close(&self->expander);
    gs_open_list_free(&self->open);
    gs_buffer_free(&self->layer.states);
    gs_arena_free(&self->arena);
}

static void close_best_first(void *search) {
    gs_best_first *self = search;
    /* A bound splits each depth into several layers. Sorting brings them together again. */
    if (visits_all_routes(self->task)) gs_layer_store_sort(self->task->store);
    gs_best_first_close(self);
    gs_budget_free(self->task->budget, self, sizeof *self);
}

static const char *uniform_cost_obstacle(const gs_model *model, const gs_query *query) {
    if (model->space.gate_count) return "its steps wait at gates";
    return query->cluster ? "it runs in one process" : NULL;
}

static const char *a_star_obstacle(const gs_model *model, const gs_query *query) {
    if (query->objective != GS_FIND_GOAL) return "this search must visit every state";
    if (query->cluster) return "it runs in one process";
    if (!gs_model_has_bound(model)) return "the plugin has no lower bound";
    return !query->algorithm && model->space.flags & GS_WEAK_BOUND ? "its bound is weak" : NULL;
}

static void *open_uniform_cost(const gs_task *task) { return open_best_first(task, false); }
static void *open_a_star(const gs_task *task) { return open_best_first(task, true); }

const gs_algorithm gs_uniform_cost = {"bfs",           uniform_cost_obstacle, open_uniform_cost,
                                      step_best_first, close_best_first,      NULL};
const gs_algorithm gs_a_star = {"astar",         a_star_obstacle,  open_a_star,
                                step_best_first, close_best_first, NULL};

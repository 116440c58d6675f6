#include "library/fatal.h"

#include "analysis/softlock.h"
#include "visited/state_map.h"

#include <stdlib.h>

typedef struct {
    gs_canvas canvas;
    const gs_model *model;
    gs_monitor *monitor;
    gs_buffer players; /* their cells, before a step and then after it */
    gs_state_map known;
    gs_buffer cells;
} finder;

/* A cell is its row in the high half of a word, and its column in the low. */
static void put_player(gs_canvas *canvas, size_t row, size_t column, uint32_t shape, uint32_t group,
                       const char *label) {
    (void)group, (void)label;
    finder *self = (finder *)canvas;
    gs_word cell = (gs_word)row << 32 | (uint32_t)column;
    if (shape == GS_PLAYER)
        gs_monitor_allocated(self->monitor, gs_buffer_append(&self->players, &cell, sizeof cell));
}

static void see_step(void *context, const gs_word *from, const gs_word *to) {
    finder *self = context;
    self->players.size = 0;
    self->model->plugin->draw_state(self->model->instance, from, &self->canvas);
    size_t count = GS_COUNT(self->players, gs_word), mover = 0;
    self->model->plugin->draw_state(self->model->instance, to, &self->canvas);
    if (!count || GS_COUNT(self->players, gs_word) != 2 * count ||
        !gs_monitor_allocated(self->monitor, gs_state_map_reserve(&self->known, 1)))
        return;
    const gs_word *before = self->players.data, *after = before + count;
    while (mover + 1 < count && before[mover] == after[mover]) mover++;
    gs_word *place = gs_state_map_find(&self->known, after + mover);
    if (!*place)
        gs_monitor_allocated(self->monitor,
                             gs_buffer_append(&self->cells, after + mover, sizeof *after));
    gs_state_map_put(&self->known, place, after + mover, 1);
}

static int compare_cells(const void *a, const void *b) { return gs_state_compare(a, b, 1); }

static void write_remarks(finder *self, gs_remarks *remarks) {
    size_t count = GS_COUNT(self->cells, gs_word);
    const gs_explainer *explainer = self->model->plugin->explainer;
    gs_writer writer = gs_writer_open(remarks);
    if (count) qsort(self->cells.data, count, sizeof(gs_word), compare_cells);
    for (const gs_word *cell = self->cells.data; count--; cell++) {
        size_t row = *cell >> 32, column = (uint32_t)*cell;
        gs_text *out = gs_tell(&writer.story, row, column);
        gs_print(out, "entering ");
        if (explainer->cell_text) explainer->cell_text(self->model->instance, row, column, out);
        else gs_print(out, "the cell at %zu,%zu", row + 1, column + 1);
        gs_print(out, " can leave the player stuck");
    }
    gs_monitor_allocated(self->monitor, gs_writer_close(&writer));
}

static void search(gs_job *job, const gs_model *model, uint64_t max_states) {
    gs_budget *budget = &job->found->budget;
    finder self = {gs_canvas_for(put_player),
                   model,
                   &job->monitor,
                   gs_buffer_in(budget),
                   {.budget = budget, .words = 1},
                   gs_buffer_in(budget)};
    gs_query query = gs_job_query(job, GS_VISIT_PLAYABLE, true);
    query.max_states = max_states;
    gs_searched searched;
    if (gs_job_search(job, model, query, &searched))
        gs_find_fatal_steps(&searched.analysis, see_step, &self);
    gs_searched_free(&searched);
    if (gs_job_is_going(job)) write_remarks(&self, &job->answer->fatal);
    gs_buffer_free(&self.players);
    gs_buffer_free(&self.cells);
    gs_state_map_free(&self.known);
}

void gs_find_fatal_cells(gs_job *job, uint64_t max_states) {
    gs_prepared prepared;
    gs_plugin plugin;
    const gs_model *model = &prepared.model;
    if (gs_job_prepare(job, GS_FOR_SOFTLOCKS, &prepared)) {
        bool can_reduce = gs_model_is_reducible(model) && model->space.flags & GS_KEEPS_SOFTLOCKS;
        gs_model searched = can_reduce ? gs_reduced_model(model, &plugin) : *model;
        search(job, &searched, max_states);
    }
    gs_arena_free(&prepared.arena);
}

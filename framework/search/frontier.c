#include "search/frontier.h"

void gs_frontier_remove_goals(gs_frontier *frontier, const gs_model *model) {
    gs_word *states = frontier->states.data;
    size_t kept = 0, words = model->words;
    for (size_t i = 0; i < frontier->count; i++)
        if (!model->plugin->is_goal(model->instance, states + i * words))
            gs_state_copy(states + kept++ * words, states + i * words, words);
    frontier->count = kept;
    frontier->states.size = kept * gs_model_state_size(model);
}

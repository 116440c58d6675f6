#include "search/algorithms.h"

/* They are in order of preference. */
static const gs_algorithm *const algorithms[] = {&gs_a_star, &gs_breadth_first, &gs_uniform_cost};

const gs_algorithm *gs_choose_algorithm(const gs_model *model, const gs_query *query) {
    for (size_t i = 0; i < GS_LENGTH(algorithms); i++)
        if (!algorithms[i]->obstacle(model, query)) return algorithms[i];
    return NULL;
}

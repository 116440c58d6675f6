#include "loader/puzzle.h"

#include "base/machine.h"

#include <inttypes.h>

static void *copy_instance(gs_services *services, const void *instance) {
    size_t size = services->plugin->instance_size;
    void *copy = gs_alloc(&services->host, 1, size);
    return copy && instance ? memcpy(copy, instance, size) : copy;
}

static bool is_well(const gs_services *services) { return services->error->status == GS_OK; }

bool gs_puzzle_open(gs_puzzle *puzzle, const gs_plugin *plugin, const gs_settings *settings,
                    gs_cluster *cluster, gs_error *error) {
    *puzzle = (gs_puzzle){.services = gs_services_for(plugin, settings, error),
                          .arena.budget = settings->arena.budget,
                          .cluster = cluster};
    gs_services *services = &puzzle->services;
    services->arena = &puzzle->arena;
    services->host.space = &puzzle->space;
    puzzle->configured = copy_instance(services, NULL);
    if (puzzle->configured && plugin->configure &&
        !plugin->configure(&services->host, puzzle->configured))
        gs_services_fault(services, "configure failed without saying why");
    return is_well(services);
}

void gs_puzzle_close(gs_puzzle *puzzle) { gs_arena_free(&puzzle->arena); }

static uint64_t lines_taken(const gs_reader *reader) {
    return reader->line.number - (reader->unread && !reader->at_end);
}

static void check_nothing_is_left(gs_services *services, const gs_case *found) {
    gs_reader *reader = services->reader;
    if (gs_next_case(&services->host))
        gs_reader_reject(reader, 0, "the end of the file, after the last case");
    else if (found->name.number == 1 && !reader->has_text)
        gs_error_at(services->error, (gs_position){found->name.file, 1, 1},
                    "there is no case in this file; `gridsearch -p %s --describe` shows the format",
                    services->plugin->name);
}

/* False at the end of the file too. */
static bool read_case(gs_puzzle *puzzle, gs_reader *reader, gs_case *found) {
    gs_services *services = &puzzle->services;
    services->arena = &found->arena;
    services->reader = reader;
    services->name = &found->name;
    services->host.space = &found->space;
    services->host.case_number = found->name.number;
    uint64_t before = lines_taken(reader);
    found->instance = copy_instance(services, puzzle->configured);
    bool read = found->instance && services->plugin->read(&services->host, found->instance);
    if (read && lines_taken(reader) == before)
        gs_services_fault(services, "read returned a case without reading a line");
    if (!read && is_well(services)) check_nothing_is_left(services, found);
    services->reader = NULL;
    return read && is_well(services);
}

bool gs_puzzle_read(gs_puzzle *puzzle, gs_reader *reader, gs_case_handler *handle, void *context) {
    gs_services *services = &puzzle->services;
    gs_arena file = {.budget = puzzle->arena.budget};
    services->arena = &file;
    services->host.file = gs_alloc(&services->host, 1, services->plugin->file_size);
    bool going = services->host.file != NULL;
    for (uint64_t number = 1; going; number++) {
        gs_case found = {
            .name = {reader->source.name, number, 0, gs_buffer_in(&found.budget)},
            .budget.neighbours = puzzle->cluster ? puzzle->cluster->neighbours : 0,
            .arena.budget = &found.budget,
            .space = puzzle->space,
        };
        /* A case that is given up halfway would leave the file unreadable, so the user's limit
         * applies only afterwards, though to all that was allocated. */
        going = read_case(puzzle, reader, &found);
        if (services->settings->memory_limit) found.budget.limit = services->settings->memory_limit;
        found.began = gs_now();
        going = going && handle(context, puzzle, &found);
        gs_arena_free(&found.arena);
        gs_buffer_free(&found.name.title);
    }
    gs_arena_free(&file);
    services->arena = NULL;
    services->name = NULL;
    services->host.space = NULL;
    return is_well(services);
}

static const char *space_fault(const gs_plugin *plugin, const gs_space *space) {
    if (!space->state_bits) return "it did not set state_bits";
    if ((uint32_t)space->flags >= 2 * GS_UNSOLVABLE) return "it set a flag unknown to this host";
    if (space->gate_count && (!plugin->counts || space->flags & GS_WEIGHTED))
        return "gates go only with counts, and not with GS_WEIGHTED";
    if (space->flags & GS_REVERSIBLE && space->flags & GS_WEIGHTED)
        return "GS_REVERSIBLE is for unit steps, not with GS_WEIGHTED";
    if (plugin->rank || !space->index_count || space->index_count == GS_TOO_MANY) return NULL;
    if (space->state_bits > 64) return "states wider than a word need a rank for index_count";
    if (gs_bits_for(space->index_count) > space->state_bits)
        return "index_count allows states that do not fit state_bits";
    return NULL;
}

bool gs_puzzle_prepare(gs_puzzle *puzzle, gs_case *found, bool every_state, double deadline,
                       gs_prepared *prepared) {
    gs_services *services = &puzzle->services;
    const gs_plugin *plugin = services->plugin;
    *prepared = (gs_prepared){.model = {.plugin = plugin, .space = found->space},
                              .arena.budget = &found->budget};
    gs_space *space = &prepared->model.space;
    services->arena = &prepared->arena;
    services->host.space = space;
    services->host.every_state = every_state;
    services->deadline = deadline;
    services->preparing = true;
    void *instance = copy_instance(services, found->instance);
    bool ready = instance && (!plugin->prepare || plugin->prepare(&services->host, instance));
    prepared->stopped = services->stopped;
    services->stopped = GS_NOT_STOPPED;
    services->preparing = false;
    if (prepared->stopped || !is_well(services)) return is_well(services);

    const char *fault = ready ? space_fault(plugin, space) : "prepare failed without saying why";
    if (fault) return gs_services_fault(services, fault);
    if (space->state_bits > GS_MAX_STATE_BITS)
        return gs_error_at(services->error, (gs_position){found->name.file, found->name.line, 1},
                           "this case's states need %" PRIu64 " bits; expected at most %d",
                           space->state_bits, GS_MAX_STATE_BITS);
    prepared->model.ignores_bound = every_state || puzzle->cluster;
    prepared->model.instance = instance;
    prepared->model.words = (space->state_bits + 63) / 64;
    return true;
}

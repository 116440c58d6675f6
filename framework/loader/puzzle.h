/* A plugin at work: configured once, then reading the cases of each file and preparing them. */
#ifndef GS_LOADER_PUZZLE_H
#define GS_LOADER_PUZZLE_H

#include "loader/services.h"

typedef struct {
    gs_services services;
    gs_arena arena;
    void *configured; /* the instance that each case begins as */
    gs_space space;
    gs_cluster *cluster;
} gs_puzzle;

/* A case as it was read. All that is held for it comes out of its budget. */
typedef struct {
    gs_case_name name;
    gs_budget budget;
    gs_arena arena;
    void *instance;
    gs_space space;
    double began; /* when the reading ended, by gs_now */
} gs_case;

typedef struct {
    gs_model model;
    gs_arena arena;
    gs_stop stopped; /* by a limit; the model is then not to be searched */
} gs_prepared;

/* Runs the plugin's check of its options. Close it even on failure. */
bool gs_puzzle_open(gs_puzzle *puzzle, const gs_plugin *plugin, const gs_settings *settings,
                    gs_cluster *cluster, gs_error *error);
void gs_puzzle_close(gs_puzzle *puzzle);

/* Returns false to stop, having set the error. The case lasts only for the call. */
typedef bool gs_case_handler(void *context, gs_puzzle *puzzle, gs_case *found);

/* Hands over each case as soon as it is complete. A file without any text is an error. */
bool gs_puzzle_read(gs_puzzle *puzzle, gs_reader *reader, gs_case_handler *handle, void *context);

/* False on an error. Free the arena either way. `deadline` is by gs_now, or 0. */
bool gs_puzzle_prepare(gs_puzzle *puzzle, gs_case *found, bool every_state, double deadline,
                       gs_prepared *prepared);

#endif

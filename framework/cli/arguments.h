/* The command line. One table gives both the parser and --help. */
#ifndef GS_CLI_ARGUMENTS_H
#define GS_CLI_ARGUMENTS_H

#include "report/report.h"

typedef enum {
    GS_DO_SOLVE,
    GS_DO_CHECK,
    GS_DO_DESCRIBE,
    GS_DO_LIST,
    GS_DO_SCAFFOLD,
    GS_DO_HELP,
    GS_DO_VERSION
} gs_action;

typedef struct {
    gs_action action;
    const char *plugin, *config, *new_name;
    bool example;
    gs_question question;
    gs_style style;
    char **files;
    int file_count;
} gs_arguments;

/* Parses everything. What overrides the config is added to `overrides`. */
bool gs_parse_arguments(int count, char **words, gs_arguments *arguments, gs_settings *overrides,
                        gs_error *error);

void gs_print_help(void);

#endif

#include "cli/program.h"

#include "cli/arguments.h"
#include "loader/config.h"
#include "loader/loader.h"
#include "report/catalogue.h"
#include "report/plain.h"
#include "tools/scaffold.h"

#include <signal.h>
#include <stdio.h>

typedef struct {
    gs_cluster *cluster;
    bool prints; /* of a cluster, only rank 0 does */
    gs_error error;
    gs_budget budget;
    gs_arguments arguments;
    gs_settings settings, overrides;
    gs_loaded loaded;
    gs_puzzle puzzle;
    gs_report report;
} program;

static bool solve_case(void *context, gs_puzzle *puzzle, gs_case *found) {
    program *self = context;
    gs_observer *observer =
        self->prints ? gs_report_begin_case(&self->report, &found->budget) : NULL;
    gs_answer answer;
    bool going = gs_solve(puzzle, found, &self->arguments.question, observer, &answer) &&
                 (!self->prints || gs_report_answer(&self->report, &answer));
    gs_answer_free(&answer);
    gs_report_end_case(&self->report);
    return going;
}

static bool check_case(void *context, gs_puzzle *puzzle, gs_case *found) {
    program *self = context;
    gs_findings findings;
    bool going = gs_check_case(puzzle, found, &findings) &&
                 gs_report_findings(&self->report, &found->name, &findings);
    gs_buffer_free(&findings.fault);
    return going;
}

/* NULL is the plugin's example. */
static bool read_file(program *self, const char *name) {
    const gs_plugin *plugin = &self->loaded.plugin;
    gs_source source;
    if (name) gs_source_open(&source, name, self->cluster, &self->budget, &self->error);
    else if (plugin->example)
        source = gs_source_of("example", plugin->example, strlen(plugin->example), &self->budget);
    else
        return gs_error_set(&self->error, GS_BAD_INPUT, "%s has no example; give a FILE",
                            plugin->name);
    if (gs_source_is_terminal(&source))
        gs_print_notice("waiting for input from the terminal; end it with Ctrl-D, or give a FILE");
    gs_reader reader = gs_reader_of(source, &self->error);
    bool read =
        self->error.status == GS_OK &&
        gs_puzzle_read(&self->puzzle, &reader,
                       self->arguments.action == GS_DO_CHECK ? check_case : solve_case, self);
    gs_reader_close(&reader);
    return read;
}

static void read_files(program *self) {
    const gs_arguments *arguments = &self->arguments;
    bool going = !self->prints || gs_report_open(&self->report, &arguments->question,
                                                 &arguments->style, &self->budget, &self->error);
    if (going && !arguments->file_count) read_file(self, arguments->example ? NULL : "-");
    for (int i = 0; going && i < arguments->file_count; i++)
        going = read_file(self, arguments->files[i]);
    if (self->prints) gs_report_close(&self->report);
}

static void use_plugin(program *self) {
    const gs_arguments *arguments = &self->arguments;
    const gs_plugin *plugin = &self->loaded.plugin;
    gs_error *error = &self->error;
    if ((arguments->config &&
         !gs_config_load(&self->settings, arguments->config, self->cluster, error)) ||
        !gs_settings_override(&self->settings, &self->overrides, error) ||
        !gs_load_chosen(&self->loaded, arguments->plugin, &self->settings, error) ||
        !gs_puzzle_open(&self->puzzle, plugin, &self->settings, self->cluster, error))
        return;
    if (arguments->action == GS_DO_DESCRIBE) gs_print_description(plugin, self->settings.values);
    else if (arguments->action == GS_DO_CHECK ||
             gs_question_fits(&arguments->question, &self->puzzle))
        read_files(self);
}

static void act(program *self) {
    const char *name = self->arguments.new_name;
    gs_action action = self->arguments.action;
    /* Only a search is shared; anything else is rank 0's alone. */
    if (action != GS_DO_SOLVE) self->cluster = NULL;
    if (action != GS_DO_SOLVE && !self->prints) return;
    switch (action) {
    case GS_DO_HELP: gs_print_help(); break;
    case GS_DO_VERSION:
        printf("gridsearch %s (plugin ABI %d)\n", PACKAGE_VERSION, GS_ABI_VERSION);
        break;
    case GS_DO_LIST: gs_print_catalogue(&self->budget, &self->error); break;
    case GS_DO_SCAFFOLD:
        if (gs_scaffold(name, &self->error))
            printf("Made %s/, with a working puzzle in %s.c. Next:\n  cd %s && make check\n", name,
                   name, name);
        break;
    default: use_plugin(self);
    }
}

int gs_program(int count, char **words, gs_cluster *cluster) {
    /* Output that cannot be written is an error like any other, not a silent death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);

    program self = {.cluster = cluster, .prints = gs_cluster_leads(cluster)};
    self.settings = self.overrides = gs_settings_in(&self.budget);
    if (gs_parse_arguments(count, words, &self.arguments, &self.overrides, &self.error)) act(&self);
    gs_flush_output(&self.error);
    if (cluster) cluster->finish(cluster, &self.error);
    if (self.error.status != GS_OK && self.prints) gs_print_notice(self.error.text);

    gs_puzzle_close(&self.puzzle);
    gs_unload(&self.loaded);
    gs_settings_free(&self.settings);
    gs_settings_free(&self.overrides);
    return (int)(self.error.status != GS_OK ? self.error.status : self.report.status);
}

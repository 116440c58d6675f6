#include "cli/arguments.h"

#include "library/solver.h"
#include "text/characters.h"

#include <getopt.h>
#include <strings.h>

/* The first five have short forms too. */
typedef enum {
    PLUGIN,
    CONFIG,
    SET,
    THREADS,
    HELP,
    EXAMPLE,
    ENCODING,
    KEEP_GOING,
    ALGORITHM,
    BACKEND,
    MEMORY_LIMIT,
    TIME_LIMIT,
    MAX_DEPTH,
    NO_FRONTIER,
    EXPLORE,
    VERDICT,
    ROUTE,
    SOFTLOCKS,
    EXPLAIN,
    REQUIRE,
    DRAW,
    JSON,
    STATS,
    PROGRESS,
    LIST,
    DESCRIBE,
    NEW_PLUGIN,
    CHECK_PLUGIN,
    SHOW_VERSION,
    OPTION_COUNT
} option_id;

static const char short_forms[] = "pcsjh";

static const struct {
    const char *name, *value, *help;
    const char *setting; /* the INI key that it stands for */
} options[OPTION_COUNT] = {
    [PLUGIN] = {"plugin", "NAME|PATH", "the puzzle; it overrides the config's", NULL},
    [CONFIG] = {"config", "NAME|PATH", "an INI file that selects a plugin and sets it up", NULL},
    [SET] = {"set", "SECTION.KEY=VALUE", "override one INI key", NULL},
    [THREADS] = {"threads", "N", "threads for large searches (default: all cores)",
                 "search.threads"},
    [EXAMPLE] = {"example", NULL, "use the plugin's own example as input", NULL},
    [ENCODING] = {"encoding", "NAME", "the input's encoding, such as CP949", "search.encoding"},
    [KEEP_GOING] = {"keep-going", NULL, "print ! for a case that is refused, and go on", NULL},
    [ALGORITHM] = {"algorithm", "auto|bfs|block|astar", "how to search", "search.algorithm"},
    [BACKEND] = {"backend", "auto|bitset|hash", "the visited set", "search.backend"},
    [MEMORY_LIMIT] = {"memory-limit", "SIZE", "such as 512M (default: most of what is free)",
                      "search.memory-limit"},
    [TIME_LIMIT] = {"time-limit", "DURATION", "for each case, such as 90, 1.5s or 10m",
                    "search.time-limit"},
    [MAX_DEPTH] = {"max-depth", "N", "go no deeper", NULL},
    [NO_FRONTIER] = {"no-frontier", NULL, "remember every state, even if moves reverse", NULL},
    [EXPLORE] = {"explore", NULL, "visit everything, and print DEPTH COUNT lines", NULL},
    [VERDICT] = {"verdict", NULL, "ask only whether, not in how few moves", NULL},
    [ROUTE] = {"route", NULL, "print one shortest solution", NULL},
    [SOFTLOCKS] = {"softlocks", NULL, "print the shortest way to get stuck, if any", NULL},
    [EXPLAIN] = {"explain", NULL, "say what happens on the route, or why there is none", NULL},
    [REQUIRE] = {"require", "solvable|no-softlock", "exit 1 unless every case is so", NULL},
    [DRAW] = {"draw", "FILE.svg|FILE.html", "draw each case, or make a page to step through", NULL},
    [JSON] = {"json", NULL, "print a JSON object for each case", NULL},
    [STATS] = {"stats", NULL, "report the effort on standard error", NULL},
    [PROGRESS] = {"progress", "auto|always|never", "show progress on standard error", NULL},
    [LIST] = {"list", NULL, "list the plugins and configs", NULL},
    [DESCRIBE] = {"describe", NULL, "show the plugin's input, options and defaults", NULL},
    [NEW_PLUGIN] = {"new-plugin", "NAME", "start a plugin in a new folder NAME", NULL},
    [CHECK_PLUGIN] = {"check-plugin", NULL, "test the plugin, on FILEs or its example", NULL},
    [HELP] = {"help", NULL, "show this help", NULL},
    [SHOW_VERSION] = {"version", NULL, "show the version", NULL},
};

void gs_print_help(void) {
    enum { HELP_COLUMN = 31 };
    puts("Usage: gridsearch [-p PLUGIN] [-c CONFIG] [OPTION]... [FILE]...\n"
         "Search a puzzle's states, and print one answer for each case.\n"
         "With no FILE, or -, read standard input.\n");
    for (size_t id = 0; id < OPTION_COUNT; id++) {
        int width = id <= HELP ? printf("  -%c, ", short_forms[id]) : printf("      ");
        width += printf("--%s %s", options[id].name, options[id].value ? options[id].value : "");
        if (width >= HELP_COLUMN) putchar('\n');
        printf("%*s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "",
               options[id].help);
    }
    puts("\nExit: 0 answered (-1 is an answer); 1 a requirement or check failed; 2 bad usage\n"
         "or input; 3 a limit stopped a case, which prints ?; 4 bad plugin; 5 system failure.\n\n"
         "Try:  gridsearch -c dungeon --example --route\n"
         "The manual: man gridsearch");
}

static bool refuse(option_id id, const char *value, const char *expected, gs_error *error) {
    return gs_error_set(error, GS_BAD_INPUT, "--%s cannot be '%.100s'; expected %s",
                        options[id].name, value, expected);
}

/* The position of a word among those that the option's help shows, or -1. */
static int choose(option_id id, const char *value, gs_error *error) {
    const char *choice = options[id].value;
    for (int position = 0; *choice; position++) {
        size_t length = strcspn(choice, "|");
        if (length == strlen(value) && strncasecmp(choice, value, length) == 0) return position;
        choice += length + (choice[length] == '|');
    }
    refuse(id, value, options[id].value, error);
    return -1;
}

static bool take_once(const char **place, option_id id, const char *value, gs_error *error) {
    if (*place)
        return gs_error_set(error, GS_BAD_INPUT, "--%s may be given only once", options[id].name);
    *place = value;
    return true;
}

static bool take_output(gs_output *output, option_id id, const char *path, gs_error *error) {
    char option[32];
    snprintf(option, sizeof option, "--%s", options[id].name);
    return take_once(&output->path, id, path, error) &&
           (output->format = gs_format_of(option, path, error));
}

static bool take_action(gs_arguments *arguments, gs_action action, gs_error *error) {
    if (arguments->action && arguments->action != action && action < GS_DO_HELP &&
        arguments->action < GS_DO_HELP)
        return gs_error_set(error, GS_BAD_INPUT,
                            "expected only one of --list, --describe, "
                            "--new-plugin and --check-plugin");
    if (action > arguments->action) arguments->action = action;
    return true;
}

static bool take_assignment(const char *assignment, gs_solver *solver, gs_error *error) {
    size_t length = strcspn(assignment, "=");
    if (!assignment[length] || !memchr(assignment, '.', length))
        return gs_error_at(error, (gs_position){.file = "--set"},
                           "cannot read '%.100s'; expected SECTION.KEY=VALUE", assignment);
    char key[512];
    snprintf(key, sizeof key, "%.*s", (int)length, assignment);
    return gs_call_succeeded(gs_solver_set_from(solver, key, assignment + length + 1, "--set"),
                             solver, error);
}

static bool take(option_id id, const char *value, gs_arguments *arguments, gs_solver *solver,
                 gs_error *error) {
    if (options[id].setting)
        return gs_call_succeeded(
            gs_solver_set_from(solver, options[id].setting, value, "the command line"), solver,
            error);
    arguments->asks_for_output |= (id >= EXPLORE && id <= JSON) || id == KEEP_GOING;
    switch (id) {
    case PLUGIN: arguments->plugin = value; break;
    case CONFIG: return take_once(&arguments->config, id, value, error);
    case SET: return take_assignment(value, solver, error);
    case EXAMPLE: arguments->example = true; break;
    case DRAW:
        if (!take_output(&arguments->style.picture, id, value, error)) return false;
        solver->question.page = strcmp(arguments->style.picture.format->suffix, ".html") == 0;
        return gs_call_succeeded(gs_solver_ask(solver, "draw", NULL), solver, error);
    case JSON: arguments->style.json = true; break;
    case STATS: arguments->style.stats = true; break;
    case PROGRESS: arguments->style.progress = (gs_progress_mode)choose(id, value, error); break;
    case LIST: return take_action(arguments, GS_DO_LIST, error);
    case DESCRIBE: return take_action(arguments, GS_DO_DESCRIBE, error);
    case NEW_PLUGIN:
        arguments->new_name = value;
        return take_action(arguments, GS_DO_SCAFFOLD, error);
    case CHECK_PLUGIN: return take_action(arguments, GS_DO_CHECK, error);
    case HELP: return take_action(arguments, GS_DO_HELP, error);
    case SHOW_VERSION: return take_action(arguments, GS_DO_VERSION, error);
    default:
        return gs_call_succeeded(gs_solver_ask(solver, options[id].name, value), solver, error);
    }
    return error->status == GS_OK;
}

/* What getopt gives for a long option, above every character. */
enum { LONG_FORM = 256 };

static bool refuse_option(int found, const char *word, gs_error *error) {
    if (found == ':')
        return gs_error_set(error, GS_BAD_INPUT, "%.100s needs a value; see --help", word);
    if (optopt >= LONG_FORM)
        return gs_error_set(error, GS_BAD_INPUT, "--%s takes no value",
                            options[optopt - LONG_FORM].name);
    if (optopt) return gs_error_set(error, GS_BAD_INPUT, "unknown option -%c; see --help", optopt);
    const char *nearest = options[0].name;
    for (size_t id = 1; id < OPTION_COUNT; id++)
        if (gs_edit_distance(word + 2, options[id].name) < gs_edit_distance(word + 2, nearest))
            nearest = options[id].name;
    return gs_error_set(error, GS_BAD_INPUT,
                        "unknown option %.100s; the nearest is --%s, or see --help", word, nearest);
}

static bool check_combination(const gs_arguments *arguments, gs_error *error) {
    if (arguments->action == GS_DO_CHECK && arguments->asks_for_output)
        return gs_error_set(error, GS_BAD_INPUT,
                            "--check-plugin prints its own findings, and cannot "
                            "go with an option that asks for other output");
    if (arguments->example && arguments->file_count)
        return gs_error_set(error, GS_BAD_INPUT, "--example cannot go with a FILE");
    return true;
}

bool gs_parse_arguments(int count, char **words, gs_arguments *arguments, gs_solver *solver,
                        gs_error *error) {
    struct option long_forms[OPTION_COUNT + 1] = {0};
    for (int id = 0; id < OPTION_COUNT; id++)
        long_forms[id] =
            (struct option){options[id].name, options[id].value != NULL, NULL, LONG_FORM + id};
    *arguments = (gs_arguments){0};
    for (int found; (found = getopt_long(count, words, ":p:c:s:j:h", long_forms, NULL)) != -1;) {
        if (found == '?' || found == ':') return refuse_option(found, words[optind - 1], error);
        long id = found >= LONG_FORM ? found - LONG_FORM : strchr(short_forms, found) - short_forms;
        if (!take((option_id)id, optarg, arguments, solver, error)) return false;
    }
    arguments->files = words + optind;
    arguments->file_count = count - optind;
    if (arguments->action == GS_DO_CHECK && !arguments->file_count) arguments->example = true;
    return check_combination(arguments, error);
}

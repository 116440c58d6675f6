/* The shipped plugins' words for a state, which only a fault would otherwise bring out. */
#include "loader/loader.h"
#include "loader/puzzle.h"
#include "model/expander.h"
#include "model/state_text.h"
#include "suites.h"

/* Each start has one successor, or none; the text is that of the last state emitted. */
static const struct {
    const char *plugin, *input, *text;
} cases[] = {{"keys9328", "1\n1 2\n*.\n0\n", "row 1, column 2"},
             {"moon1194", "1 3\n0b1\n", "row 1, column 2, key b"},
             {"keydoor", "@$>\n", "row 1, column 2, 1 of '$' taken"},
             {"tiles", "1 0\n", "0 1"},
             {"hanoi", "3 0\n", "pegs, smallest disc first:"},
             {"sokoban", "5#|#@$.#|5#\n", "player at row 2, column 3; box at row 2, column 4"}};

static void keep_last(void *context, const gs_word *states, size_t count, uint64_t cost) {
    (void)cost;
    *(gs_word *)context = states[count - 1];
}

static bool describe(void *text, gs_puzzle *puzzle, gs_case *found) {
    gs_prepared prepared;
    gs_expander expander;
    gs_word state = 0;
    ck_assert(gs_puzzle_prepare(puzzle, found, true, 0, &prepared));
    ck_assert(gs_expander_open(&expander, &prepared.model, &found->budget, keep_last, &state));
    gs_expander_start(&expander);
    gs_expander_expand(&expander, &(gs_word){state}, 1);
    gs_expander_drain(&expander);
    ck_assert(gs_print_state(text, &prepared.model, &state, true));
    gs_expander_close(&expander);
    gs_arena_free(&prepared.arena);
    return true;
}

START_TEST(a_state_in_words) {
    gs_budget budget = {0};
    gs_error error = {0};
    gs_settings settings = gs_settings_in(&budget);
    gs_buffer path = gs_buffer_in(&budget), text = path;
    gs_loaded loaded;
    gs_puzzle puzzle;
    gs_reader reader =
        gs_reader_of(gs_source_of("-", cases[_i].input, strlen(cases[_i].input), &budget), &error);
    ck_assert(gs_buffer_print(&path, "plugins/.libs/%s.so", cases[_i].plugin));
    bool described = gs_load_chosen(&loaded, path.data, &settings, &error) &&
                     gs_puzzle_open(&puzzle, &loaded.plugin, &settings, NULL, &error) &&
                     gs_puzzle_read(&puzzle, &reader, describe, &text);
    ck_assert_msg(described, "%s", error.text);
    ck_assert_msg(strstr(text.data, cases[_i].text) == text.data, "%s", (char *)text.data);
    gs_puzzle_close(&puzzle);
    gs_reader_close(&reader);
    gs_settings_free(&settings);
    gs_buffer_free(&path);
    gs_buffer_free(&text);
}
END_TEST

void add_state_text_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_state_in_words, 0, GS_LENGTH(cases));
}

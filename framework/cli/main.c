#include "cli/program.h"

int main(int count, char **words) { return gs_program(count, words, NULL); }

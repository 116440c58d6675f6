/* Writes the graph of the stored states in Graphviz's DOT. */
#ifndef GS_LIBRARY_GRAPH_TEXT_H
#define GS_LIBRARY_GRAPH_TEXT_H

#include "analysis/analysis.h"

enum { GS_MOST_GRAPH_STATES = 100000, GS_LARGEST_GRAPH = 64 << 20 /* bytes */ };

/* Appends one digraph. It stops once the text is larger than the limit. */
void gs_write_graph(const gs_analysis *analysis, const char *title, gs_buffer *text);

#endif

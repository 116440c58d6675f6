/* A case's board: with its route, or else the cells reached, and again with its soft-lock. */
#ifndef GS_REPORT_SVG_BOARD_H
#define GS_REPORT_SVG_BOARD_H

#include "library/answer.h"
#include "report/sheet.h"

void gs_draw_board(gs_sheet *sheet, const gs_answer *answer);

#endif

/* Draws a case's board with its route or, if it has none, with the cells that were reached. If the
 * case has a soft-lock, the board is drawn again to show it. */
#ifndef GS_REPORT_SVG_BOARD_H
#define GS_REPORT_SVG_BOARD_H

#include "library/answer.h"
#include "report/sheet.h"

void gs_draw_board(gs_sheet *sheet, const gs_answer *answer);

#endif

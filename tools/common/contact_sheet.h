/* The files of `floret mutate`, which the viewer reads. A contact sheet is a grid of pictures of
 * one size in reading order, with no gaps, and as many columns as make it about square in cells. */
#ifndef FLORET_COMMON_CONTACT_SHEET_H
#define FLORET_COMMON_CONTACT_SHEET_H

#include "paths.h"

#include <floret.h>

/* Returns the size of a sheet of `count` cells, each of which has the size `cell`, in pixels. */
floret_extent contact_sheet_size(size_t count, floret_extent cell);

/* Returns where cell `index`, counted from zero, lies in such a sheet. */
floret_rect contact_sheet_cell(size_t index, size_t count, floret_extent cell);

/* Returns the path of scene file `number`, counted from one, or for zero that of the sheet. */
file_name contact_sheet_path(const char *folder, size_t number);

#endif

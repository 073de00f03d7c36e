#include "contact_sheet.h"

#include <math.h>

static uint32_t columns_of(size_t count)
{
    return (uint32_t)ceil(sqrt((double)count));
}

floret_extent contact_sheet_size(size_t count, floret_extent cell)
{
    uint32_t columns = columns_of(count), rows = ((uint32_t)count + columns - 1) / columns;
    return (floret_extent){columns * cell.width, rows * cell.height};
}

floret_rect contact_sheet_cell(size_t index, size_t count, floret_extent cell)
{
    uint32_t columns = columns_of(count);
    return (floret_rect){.x = (uint32_t)(index % columns) * cell.width,
                         .y = (uint32_t)(index / columns) * cell.height,
                         .width = cell.width,
                         .height = cell.height};
}

file_name contact_sheet_path(const char *folder, size_t number)
{
    file_name path;
    if (number == 0)
        snprintf(path.text, sizeof path.text, "%s/sheet.png", folder);
    else
        snprintf(path.text, sizeof path.text, "%s/%zu.json", folder, number);
    return path;
}

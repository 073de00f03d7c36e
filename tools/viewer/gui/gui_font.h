/* The GUI's two fonts. A live view takes its font atlas only once, so all glyphs are rasterised at
 * the start. */
#ifndef FLORET_VIEWER_GUI_FONT_H
#define FLORET_VIEWER_GUI_FONT_H

#include <floret.h>

/* Loads the fonts for text that is `pixels` high. Returns their atlas, which ImGui's context
 * owns. */
floret_image gui_font_load(float pixels);

/* Changes to the fixed-width font, until ImGui::PopFont. */
void gui_font_push_fixed();

#endif

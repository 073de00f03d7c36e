/* The panel's two fonts, for gui.cpp. A live view takes one font image, once, so all glyphs are
 * drawn into it at the start. */
#ifndef FLORET_VIEWER_GUI_FONT_H
#define FLORET_VIEWER_GUI_FONT_H

#include <floret.h>

/* Loads the fonts for text that is `pixels` high. Returns their image, which ImGui's context owns.
 */
floret_image gui_font_load(float pixels);

/* Changes to the fixed-width font, until ImGui::PopFont. */
void gui_font_push_fixed();

#endif

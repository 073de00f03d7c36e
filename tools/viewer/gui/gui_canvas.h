/* Shapes, and areas that respond to the mouse, from which the viewer builds widgets of its own. */
#ifndef FLORET_VIEWER_GUI_CANVAS_H
#define FLORET_VIEWER_GUI_CANVAS_H

#include "gui.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Colours are sRGB, as 0xRRGGBBAA. */
#define GUI_WHITE 0xffffffffU
#define GUI_DIM 0x9e9ea8ffU
#define GUI_FIELD 0x38383cffU
#define GUI_SHADE 0x000000b0U
#define GUI_AMBER 0xe6a046ffU
#define GUI_RED 0xff5040ffU

uint32_t gui_pack_colour(const double srgb[3]);

/* Takes room in the present window, and returns it. A width of zero takes the rest of the line. */
gui_box gui_reserve(float width, float height);
/* Returns what is left of the window below the last widget. */
gui_box gui_available_box(void);
bool gui_is_visible(gui_box box);

typedef struct gui_interaction {
    bool is_hovered;
    bool is_pressed; /* The button went down in this frame. */
    bool is_held;
    bool is_dragged; /* It is held, and has moved further than a click does. */
    bool is_clicked;
    gui_point pointer;
} gui_interaction;

/* Makes a box respond to the mouse. Where two areas overlap, the one that was made first
 * responds. */
gui_interaction gui_area(const char *name, gui_box box);
/* Lists a place for gui_each_widget, for something that is drawn without a gui_area. */
void gui_record_place(const char *name, gui_point place);

/* Between these two, shapes go over the picture and under all windows, and are clipped to the box.
 * Otherwise they go into the present window. */
void gui_begin_overlay(gui_box clip);
void gui_end_overlay(void);

void gui_draw_line(gui_point from, gui_point to, uint32_t colour, float thickness);
void gui_fill_box(gui_box box, uint32_t colour);
void gui_outline_box(gui_box box, uint32_t colour, float thickness);
/* Fills a regular polygon. Four sides make a diamond, and zero a circle. */
void gui_fill_polygon(gui_point centre, float radius, int sides, uint32_t colour);
void gui_outline_circle(gui_point centre, float radius, uint32_t colour, float thickness);
/* The text starts at the box's left, and is clipped to it. */
void gui_draw_text(gui_box box, const char *text, uint32_t colour);
/* Returns the pixels that gui_draw_text needs to show all of the text. */
float gui_text_width(const char *text);
/* Fills the box with a gradient of evenly spaced colours, from left to right. */
void gui_draw_ramp(gui_box box, const double (*srgb)[3], size_t count);
/* Draws a part of the live view's atlas. `part` is in texture coordinates, from 0 to 1. */
void gui_draw_picture(gui_box box, gui_box part);

#ifdef __cplusplus
}
#endif

#endif

/* Dear ImGui, as far as the viewer uses it, for C. Sizes and places are in the window's pixels. */
#ifndef FLORET_VIEWER_GUI_H
#define FLORET_VIEWER_GUI_H

#include <SDL.h>
#include <floret.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Returns the font's image, which lives until gui_stop. */
floret_image gui_start(SDL_Window *window, float scale);
void gui_stop(void);
void gui_event(const SDL_Event *event);
bool gui_wants_mouse(void);
bool gui_wants_keyboard(void);
bool gui_is_in_use(void);

void gui_begin_frame(floret_extent pixels);
/* The triangles live until the next frame begins. */
size_t gui_end_frame(const floret_triangles **triangles);
/* The height of a line of text. */
float gui_em(void);

/* A window is pinned at `x` and `y`, which run from 0 to 1 over the screen. Its width is in ems,
 * and its height is what it needs, or the screen's with `is_tall`. It covers the windows that were
 * begun before it in this frame. Always end it. */
void gui_begin_window(const char *name, float x, float y, float width, bool is_tall);
/* The first such window of a frame is in the bottom right corner. Each later one stands above the
 * one before, and scrolls if it lacks room. ImGui fits a window to the contents of the last frame,
 * so they jump once when they change. Keep buttons out of a window whose text changes by itself. */
void gui_begin_stacked_window(const char *name, float width);
void gui_end_window(void);
bool gui_begin_tabs(void);
bool gui_begin_tab(const char *label);
void gui_end_tab(void);
void gui_end_tabs(void);
/* Tells apart widgets with the same label. */
void gui_push_id(const char *id);
void gui_pop_id(void);

/* Those that take a value return whether they changed it. */
bool gui_section(const char *label, bool starts_open);
/* A section that starts closed and indents what it holds. Its label is the user's text, and is no
 * part of its id. End it only if this returns true. */
bool gui_begin_item(const char *label);
void gui_end_item(void);
void gui_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* In a font whose letters are all as wide. */
void gui_fixed_text(const char *text);
void gui_alert(const char *text);
void gui_pair(const char *left, const char *right);
/* For figures that change: a line that wrapped would move the widgets below it. */
void gui_unwrapped_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void gui_unwrapped_pair(const char *title, const char *text);
void gui_tooltip(const char *text);
void gui_same_line(void);
bool gui_button(const char *label);
bool gui_list_item(const char *label, bool is_chosen);
bool gui_checkbox(const char *label, bool *value);
/* With `low` equal to `high`, the numbers are dragged without a range. */
bool gui_slider(const char *label, double *numbers, int count, double low, double high, bool whole);
bool gui_colour(const char *label, double srgb[3], bool only_swatch);
/* `names` ends in NULL. `shown` stands in the closed box. */
bool gui_choice(const char *label, const char *shown, const char *const *names, int *chosen);
/* True when Enter is pressed, or the field is left after an edit. */
bool gui_text_field(const char *label, char *text, size_t size);
void gui_plot(const char *caption, const float *values, int count, int first, bool as_bars);
void gui_progress(double done);
/* A strip of evenly spaced colours. */
void gui_colour_bar(const double (*srgb)[3], size_t count);
/* A ruler with a mark for each key and a cursor. Dragging moves the cursor, or the key that was
 * pressed: then *held is its index, else -1. Returns true while it is dragged, with *time set. */
bool gui_timeline(const double *keys, int count, double end, double *time, int *held);
void gui_vertical_line(float x);

/* Calls back with the middle of each widget of the last frame, so that tests can find them. */
void gui_each_widget(void (*visit)(void *user, const char *label, int x, int y), void *user);

#ifdef __cplusplus
}
#endif

#endif

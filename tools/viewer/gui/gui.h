/* A C interface to the parts of Dear ImGui that the viewer uses: frames, windows and menus. Sizes
 * and places are in the window's pixels. gui_widgets.h has the widgets, and gui_canvas.h draws
 * custom ones. */
#ifndef FLORET_VIEWER_GUI_H
#define FLORET_VIEWER_GUI_H

#include <SDL.h>
#include <floret.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gui_point {
    float x, y;
} gui_point;

typedef struct gui_box {
    float x, y, width, height;
} gui_box;

/* Creates ImGui's context. Returns the font atlas, which lives until gui_stop. */
floret_image gui_start(SDL_Window *window, float scale);
void gui_stop(void);
void gui_event(const SDL_Event *event);

/* These say whether the mouse is over the GUI, and whether a text field has the keyboard. */
bool gui_wants_mouse(void);
bool gui_wants_keyboard(void);
/* Whether a widget is active, as during a drag or while text is typed. */
bool gui_is_in_use(void);
/* Closes any menu, list or colour picker, and returns whether one was open. */
bool gui_close_popups(void);

void gui_begin_frame(floret_extent pixels);
/* Sets the overlay of `frame` to the GUI's triangles, which live until the next frame begins. */
void gui_end_frame(floret_live_frame *frame);
/* These return the height of a line of text, and that of a row of widgets with the gap below it. */
float gui_em(void);
float gui_row_height(void);
/* These return the height of a list's line with the gap below it, and the gap between widgets on a
 * line. */
float gui_line_height(void);
float gui_gap(void);

/* ---- Windows. Each covers those begun before it in this frame, and needs gui_end_window. ---- */

/* Begins a window that fills a box. With `is_clear`, it has no background. */
void gui_begin_pane(const char *name, gui_box box, bool is_clear);
/* Begins a window in the middle of a box, as high as its contents. `width` is in ems. */
void gui_begin_dialog(const char *name, gui_box within, float width);
/* Begins a window of a stack. The first of a frame is in the box's bottom right corner. Each later
 * one stands above the one before, and scrolls if it lacks room. ImGui fits a window to the
 * contents of the last frame, so they jump once when they change. Keep buttons out of a window
 * whose text changes by itself. */
void gui_begin_stacked_window(const char *name, gui_box within, float width);
void gui_end_window(void);

/* Begins a child window that scrolls by itself. A side of zero takes all the room that is left, and
 * a negative one leaves that much. It always needs gui_end_scrolling. */
void gui_begin_scrolling(const char *name, float width, float height, bool has_border);
void gui_end_scrolling(void);

/* End each of the following only if it returns true. */
bool gui_begin_tabs(void);
void gui_end_tabs(void);
bool gui_begin_tab(const char *label, bool comes_to_front);
void gui_end_tab(void);

/* ---- Menus ---- */

bool gui_begin_menu_bar(void);
/* Shows text at the right end of the bar, unless the menus need the room. */
void gui_menu_bar_text(const char *text);
void gui_end_menu_bar(void);
float gui_menu_bar_height(void);
bool gui_begin_menu(const char *label);
void gui_end_menu(void);
/* `keys` names the shortcut, or is NULL. */
bool gui_menu_item(const char *label, const char *keys, bool is_enabled);
bool gui_menu_switch(const char *label, const char *keys, bool *is_on);
/* These begin a menu that a right click on the last widget opens, and one that a button opens. If
 * they return true, call gui_end_popup. */
bool gui_begin_context_menu(void);
bool gui_begin_button_menu(const char *label);
void gui_end_popup(void);

/* ---- Names ---- */

/* An id tells apart widgets with the same label. gui_each_widget names a widget "ID/LABEL", with
 * the innermost id. */
void gui_push_id(const char *id);
void gui_pop_id(void);

/* Calls back with the middle of each widget of the last frame, so that tests can find them. */
void gui_each_widget(void (*visit)(void *user, const char *name, int x, int y), void *user);

#ifdef __cplusplus
}
#endif

#endif

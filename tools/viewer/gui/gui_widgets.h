/* Text and widgets, one below the other in the present window. Those that take a value return
 * whether they changed it. */
#ifndef FLORET_VIEWER_GUI_WIDGETS_H
#define FLORET_VIEWER_GUI_WIDGETS_H

#include "gui.h"

#ifdef __cplusplus
extern "C" {
#endif

void gui_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void gui_hint(const char *text); /* dimmer */
void gui_alert(const char *text);
/* In a font whose letters are all as wide. */
void gui_fixed_text(const char *text);
void gui_pair(const char *left, const char *right);
/* For figures that change: a line that wrapped would move the widgets below it. */
void gui_unwrapped_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void gui_unwrapped_pair(const char *title, const char *text);
void gui_unwrapped_alert(const char *text);
void gui_tooltip(const char *text);

void gui_same_line(void);
/* Stays on the line if a button with this label fits there. */
void gui_flow(const char *next_label);
void gui_separator(void);
/* A heading that folds. Returns whether it is open. */
bool gui_section(const char *label, bool starts_open);
/* The same in a lighter form, which starts open, and leaves room on its line for a button. */
bool gui_fold(const char *title, const char *remark, const char *next_label);

bool gui_button(const char *label);
/* A button that stays lit while it is the chosen one. */
bool gui_toggle(const char *label, bool is_chosen);
/* `remark` stands at the right end, dimmer. */
bool gui_list_item(const char *name, const char *remark, bool is_chosen);
bool gui_checkbox(const char *label, bool *value);
/* A field that edits `text` as it is typed, and returns true on Enter. A width of zero takes the
 * room that is left, and a negative one leaves that much. */
bool gui_entry(const char *hint, char *text, size_t size, float width);
/* The next field takes the keyboard. */
void gui_focus_next(void);
void gui_plot(const char *caption, const float *values, int count, int first, bool as_bars);
void gui_progress(double done, const char *caption);

/* ---- Rows, with a label on the left and a value on the right. Without a label the value
 * takes the whole line, and a label of one space only indents it. ---- */

typedef struct gui_range {
    double per_pixel; /* of a drag at scale one; with Shift it is a tenth */
    double low, high; /* where a drag stops; equal for nowhere. A typed number may lie beyond. */
    bool is_whole;
} gui_range;

/* The next row is no wider than this. Otherwise it takes the rest of the line. */
void gui_limit_row(float width);

/* The next row's label is amber. */
void gui_mark_row(void);

bool gui_drag(const char *label, double *numbers, int count, gui_range range);
bool gui_switch(const char *label, bool *value);
bool gui_row_button(const char *label, const char *shown);
bool gui_colour(const char *label, double srgb[3]);
/* `names` ends in NULL. `shown` stands in the closed box. */
bool gui_choice(const char *label, const char *shown, const char *const *names, int *chosen);
/* True when Enter is pressed, or the field is left after an edit. */
bool gui_text_field(const char *label, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif

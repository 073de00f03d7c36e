/* Text and widgets, one below the other in the present window. Those that take a value return
 * whether they changed it. */
#ifndef FLORET_VIEWER_GUI_WIDGETS_H
#define FLORET_VIEWER_GUI_WIDGETS_H

#include "gui.h"

#ifdef __cplusplus
extern "C" {
#endif

void gui_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void gui_hint(const char *text);  /* In a dimmer colour. */
void gui_alert(const char *text); /* In red. */
/* Shows text in the fixed-width font. */
void gui_fixed_text(const char *text);
/* Shows a dim title and its text, in two columns. */
void gui_pair(const char *left, const char *right);
/* These do not wrap. They are for numbers that change, where a wrapped line would move the widgets
 * below it. */
void gui_unwrapped_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void gui_unwrapped_pair(const char *title, const char *text);
void gui_unwrapped_alert(const char *text);
/* Gives the last widget a tooltip. */
void gui_tooltip(const char *text);

void gui_same_line(void);
/* Stays on the line if a button with this label fits there. */
void gui_same_line_if_fits(const char *next_label);
void gui_separator(void);
/* Shows a collapsing header, and returns whether it is open. */
bool gui_section(const char *label, bool starts_open);
/* Does the same in a lighter style. It starts open, and leaves room on its line for a button with
 * the label `next_label`. */
bool gui_fold(const char *title, const char *remark, const char *next_label);

bool gui_button(const char *label);
/* Shows a button that stays lit while `is_chosen` is true. */
bool gui_toggle(const char *label, bool is_chosen);
/* Shows a line of a list, with `remark` dimmed at its right end. Returns true on a click. */
bool gui_list_item(const char *name, const char *remark, bool is_chosen);
bool gui_checkbox(const char *label, bool *value);
/* Shows a field that edits `text` as it is typed, and returns true on Enter. A width of zero takes
 * the room that is left, and a negative one leaves that much. */
bool gui_entry(const char *hint, char *text, size_t size, float width);
/* The next field takes the keyboard. */
void gui_focus_next(void);
/* Plots a ring buffer of `count` values, starting at index `first`. */
void gui_plot(const char *caption, const float *values, int count, int first, bool as_bars);
void gui_progress(double done, const char *caption);

/* ---- Rows, with a label on the left and a value on the right. Without a label the value
 * takes the whole line, and a label of one space only indents it. ---- */

typedef struct gui_range {
    /* The change for each pixel of a drag at a GUI scale of 1. With Shift it is a tenth of this. */
    double per_pixel;
    /* A drag stops at these, unless they are equal. A typed number may lie beyond them. */
    double low, high;
    bool is_whole;
} gui_range;

/* The next row is no wider than this. Otherwise it takes the rest of the line. */
void gui_limit_row(float width);

/* The next row's label is amber. */
void gui_highlight_row(void);

bool gui_drag(const char *label, double *numbers, int count, gui_range range);
bool gui_switch(const char *label, bool *value);
bool gui_row_button(const char *label, const char *shown);
bool gui_colour(const char *label, double srgb[3]);
/* Shows a drop-down list of `names`, which ends in NULL. `shown` is the text of the closed box.
 * Returns true when the user picks one, and sets `*chosen` to its index. */
bool gui_choice(const char *label, const char *shown, const char *const *names, int *chosen);
/* Returns true when an edit ends, by Enter or by leaving the field. */
bool gui_text_field(const char *label, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif

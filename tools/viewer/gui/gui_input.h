/* Feeds Dear ImGui from SDL's events, for gui.cpp. ImGui's own SDL back end is missing from some
 * packages, and counts in points where the viewer draws in pixels. */
#ifndef FLORET_VIEWER_GUI_INPUT_H
#define FLORET_VIEWER_GUI_INPUT_H

#include <SDL.h>

/* These need ImGui's context. The window must last until gui_input_stop. */
void gui_input_start(SDL_Window *window);
void gui_input_stop();

/* A frame sees only the last state of each key and button, so the caller draws one after each press
 * and each release. */
void gui_input_event(const SDL_Event &event);

/* Call this before ImGui::NewFrame. */
void gui_input_begin_frame();

bool gui_input_enter_is_down();

#endif

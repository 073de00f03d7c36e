/* What the files that wrap Dear ImGui share. */
#ifndef FLORET_VIEWER_GUI_INTERNAL_H
#define FLORET_VIEWER_GUI_INTERNAL_H

#include <imgui.h>
#include <imgui_internal.h>

static_assert(IMGUI_VERSION_NUM >= 18600, "the viewer needs Dear ImGui 1.86 or later");

/* Lists a place for gui_each_widget. */
void gui_note_place(const char *label, ImVec2 middle);

/* Lists the last widget, if it can be seen, and returns `result`. */
bool gui_noted(const char *label, bool result);

/* What ImGui calls the texture of floret_live_set_atlas. */
ImTextureID gui_atlas_texture();

#endif

/* What the files that wrap Dear ImGui share. */
#ifndef FLORET_VIEWER_GUI_INTERNAL_H
#define FLORET_VIEWER_GUI_INTERNAL_H

#include <imgui.h>
#include <imgui_internal.h>

static_assert(IMGUI_VERSION_NUM >= 18600, "the viewer needs Dear ImGui 1.86 or later");

/* The height of text at a scale of 1, in pixels. */
const float unscaled_em = 15;

/* Lists a place for gui_each_widget. */
void gui_record_point(const char *label, ImVec2 middle);

/* Lists the last widget for gui_each_widget if it is visible. Returns `result`, so that it can wrap
 * the call that made the widget. */
bool gui_record_item(const char *label, bool result);

/* Returns ImGui's id for the texture of floret_live_set_atlas. */
ImTextureID gui_atlas_texture();

#endif

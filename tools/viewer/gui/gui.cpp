#include "gui.h"

#include "gui_font.h"
#include "gui_input.h"
#include "gui_internal.h"

#include <algorithm>
#include <string>
#include <vector>

static_assert(sizeof(ImDrawVert) == sizeof(floret_vertex) && sizeof(ImDrawIdx) == sizeof(uint16_t),
              "ImGui's triangles are drawn as they are");

namespace
{

struct widget {
    std::string name;
    ImVec2 middle;
};

/* This state is global, as ImGui's own context is. */
std::vector<floret_triangles> frame_triangles;
ImVector<bool> frame_uses_atlas;
std::vector<widget> frame_widgets;
std::vector<std::string> ids;
float stack_height; /* The total height of this frame's stacked windows so far, in pixels. */

/* Begins a window that the user cannot move or resize. The caller has set its position. A height of
 * zero fits the contents. */
void begin_pinned_window(const char *name, float width, float height, ImGuiWindowFlags flags)
{
    ImGui::SetNextWindowSize(ImVec2(std::max(width, 1.0F), height));
    /* A window that took the focus when it appeared would end the user's typing or dragging. */
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    /* ImGui's public interface raises a window only by focusing it. */
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
}

/* `width` is in ems. The border sets the window off from a pane beneath it. */
void begin_floating_window(const char *name, float width)
{
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    begin_pinned_window(name, width * gui_em(), 0, 0);
    ImGui::PopStyleVar();
}

/* The theme is grey, with amber for what is selected or active. ImGui's default blues are turned to
 * amber first, and then the greys are set. */
void set_colours(ImGuiStyle &style)
{
    for (ImVec4 &colour : style.Colors)
        if (colour.z > colour.x) {
            float blue = colour.z;
            colour = ImVec4(0.8F * blue, 0.56F * blue, 0.3F * blue, colour.w);
        }
    style.Colors[ImGuiCol_PlotHistogram] = ImVec4(0.66F, 0.45F, 0.22F, 1);
    const struct {
        ImGuiCol part;
        float grey;
    } greys[] = {{ImGuiCol_WindowBg, 0.14F},     {ImGuiCol_PopupBg, 0.09F},
                 {ImGuiCol_MenuBarBg, 0.07F},    {ImGuiCol_FrameBg, 0.22F},
                 {ImGuiCol_Button, 0.29F},       {ImGuiCol_Tab, 0.22F},
                 {ImGuiCol_Border, 0.27F},       {ImGuiCol_Separator, 0.27F},
                 {ImGuiCol_TextDisabled, 0.62F}, {ImGuiCol_ButtonHovered, 0.4F},
                 {ImGuiCol_HeaderHovered, 0.3F}, {ImGuiCol_FrameBgHovered, 0.3F}};
    for (const auto &entry : greys)
        style.Colors[entry.part] = ImVec4(entry.grey, entry.grey, 1.06F * entry.grey, 1);
}

} // namespace

void gui_record_point(const char *label, ImVec2 middle)
{
    std::string start = ids.empty() ? "" : ids.back();
    frame_widgets.push_back({start + (start.empty() || !label[0] ? "" : "/") + label, middle});
}

bool gui_record_item(const char *label, bool result)
{
    ImRect seen(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    seen.ClipWith(ImGui::GetCurrentWindow()->ClipRect);
    if (seen.GetWidth() > 2 && seen.GetHeight() > 2) gui_record_point(label, seen.GetCenter());
    return result;
}

ImTextureID gui_atlas_texture()
{
    /* Any id but the font's will do. It is a number or a pointer, depending on ImGui's version. */
    return (ImTextureID)2; // NOLINT(performance-no-int-to-ptr)
}

floret_image gui_start(SDL_Window *window, float scale)
{
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    /* Otherwise a window could have no more vertices than 16 bits can index. */
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    gui_input_start(window);
    ImGuiStyle &style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.WindowBorderSize = 0;
    style.FramePadding.x = 6;
    style.ItemSpacing.x = 6;
    style.AntiAliasedLinesUseTex = false; /* Textured lines would need a filtered font atlas. */
    style.ScaleAllSizes(scale);
    set_colours(style);
    return gui_font_load(unscaled_em * scale);
}

void gui_stop(void)
{
    gui_input_stop();
    ImGui::DestroyContext();
}

void gui_event(const SDL_Event *event)
{
    gui_input_event(*event);
}

bool gui_wants_mouse(void)
{
    return ImGui::GetIO().WantCaptureMouse;
}

bool gui_wants_keyboard(void)
{
    return ImGui::GetIO().WantTextInput;
}

bool gui_is_in_use(void)
{
    return ImGui::IsAnyItemActive();
}

bool gui_close_popups(void)
{
    bool was_open = !ImGui::GetCurrentContext()->OpenPopupStack.empty();
    if (was_open) ImGui::ClosePopupToLevel(0, true);
    return was_open;
}

void gui_begin_frame(floret_extent pixels)
{
    gui_input_begin_frame();
    ImGui::GetIO().DisplaySize = ImVec2(float(pixels.width), float(pixels.height));
    frame_widgets.clear();
    stack_height = 0;
    ImGui::NewFrame();
}

void gui_end_frame(floret_live_frame *frame)
{
    /* An open list or colour picker covers every pinned window. */
    for (const ImGuiPopupData &popup : ImGui::GetCurrentContext()->OpenPopupStack)
        if (popup.Window) ImGui::BringWindowToDisplayFront(popup.Window);
    ImGui::Render();
    frame_triangles.clear();
    frame_uses_atlas.clear();
    const ImDrawData *data = ImGui::GetDrawData();
#if IMGUI_VERSION_NUM < 18980
    int list_count = data->CmdListsCount;
#else
    int list_count = data->CmdLists.Size;
#endif
    for (int i = 0; i < list_count; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            auto side = [](float pixels) { return uint32_t(std::max(pixels, 0.0F)); };
            const ImVec4 &clip = command.ClipRect;
            frame_triangles.push_back(
                {reinterpret_cast<const floret_vertex *>(list->VtxBuffer.Data + command.VtxOffset),
                 list->IdxBuffer.Data + command.IdxOffset,
                 command.ElemCount,
                 {side(clip.x), side(clip.y), side(clip.z - clip.x), side(clip.w - clip.y)}});
            frame_uses_atlas.push_back(command.GetTexID() == gui_atlas_texture());
        }
    }
    frame->overlay = frame_triangles.data();
    frame->overlay_count = frame_triangles.size();
    frame->overlay_uses_atlas = frame_uses_atlas.Data;
}

float gui_em(void)
{
    return ImGui::GetFontSize();
}

float gui_row_height(void)
{
    return ImGui::GetFrameHeightWithSpacing();
}

float gui_line_height(void)
{
    return ImGui::GetTextLineHeightWithSpacing();
}

float gui_gap(void)
{
    return ImGui::GetStyle().ItemSpacing.x;
}

void gui_begin_pane(const char *name, gui_box box, bool is_clear)
{
    ImGui::SetNextWindowPos(ImVec2(box.x, box.y));
    begin_pinned_window(name, box.width, std::max(box.height, 1.0F),
                        ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                            (is_clear ? ImGuiWindowFlags_NoBackground : 0));
}

void gui_begin_dialog(const char *name, gui_box within, float width)
{
    ImVec2 middle(within.x + within.width / 2, within.y + within.height / 2);
    ImGui::SetNextWindowPos(middle, ImGuiCond_Always, ImVec2(0.5F, 0.5F));
    ImGui::SetNextWindowSizeConstraints(ImVec2(0, 0), ImVec2(within.width, within.height));
    begin_floating_window(name, width);
}

void gui_begin_stacked_window(const char *name, gui_box within, float width)
{
    float room = std::max(within.height - stack_height, 1.0F);
    ImGui::SetNextWindowPos(ImVec2(within.x + within.width, within.y + room), ImGuiCond_Always,
                            ImVec2(1, 1));
    ImGui::SetNextWindowSizeConstraints(ImVec2(0, 0), ImVec2(within.width, room));
    ImGui::SetNextWindowBgAlpha(0.9F);
    begin_floating_window(name, width);
    stack_height += ImGui::GetWindowHeight();
}

void gui_end_window(void)
{
    ImGui::End();
}

void gui_begin_scrolling(const char *name, float width, float height, bool has_border)
{
    ImGui::BeginChild(name, ImVec2(width, height), has_border);
}

void gui_end_scrolling(void)
{
    ImGui::EndChild();
}

bool gui_begin_tabs(void)
{
    return ImGui::BeginTabBar("tabs");
}

void gui_end_tabs(void)
{
    ImGui::EndTabBar();
}

bool gui_begin_tab(const char *label, bool comes_to_front)
{
    ImGuiTabItemFlags flags = comes_to_front ? ImGuiTabItemFlags_SetSelected : 0;
    return gui_record_item(label, ImGui::BeginTabItem(label, nullptr, flags));
}

void gui_end_tab(void)
{
    ImGui::EndTabItem();
}

bool gui_begin_menu_bar(void)
{
    return ImGui::BeginMainMenuBar();
}

void gui_menu_bar_text(const char *text)
{
    float x = ImGui::GetWindowWidth() - ImGui::CalcTextSize(text).x - gui_em();
    if (x < ImGui::GetCursorPosX()) return;
    ImGui::SetCursorPosX(x);
    ImGui::TextDisabled("%s", text);
}

void gui_end_menu_bar(void)
{
    ImGui::EndMainMenuBar();
}

float gui_menu_bar_height(void)
{
    return ImGui::GetFrameHeight();
}

bool gui_begin_menu(const char *label)
{
    /* Once the menu is open, its label is no longer the last widget. */
    ImVec2 corner = ImGui::GetCursorScreenPos();
    gui_record_point(label, ImVec2(corner.x + gui_em(), corner.y + gui_em() / 2));
    if (!ImGui::BeginMenu(label)) return false;
    ids.emplace_back(label);
    return true;
}

void gui_end_menu(void)
{
    ids.pop_back();
    ImGui::EndMenu();
}

bool gui_menu_item(const char *label, const char *keys, bool is_enabled)
{
    return gui_record_item(label, ImGui::MenuItem(label, keys, false, is_enabled));
}

bool gui_menu_switch(const char *label, const char *keys, bool *is_on)
{
    return gui_record_item(label, ImGui::MenuItem(label, keys, is_on));
}

bool gui_begin_context_menu(void)
{
    return ImGui::BeginPopupContextItem("context");
}

bool gui_begin_button_menu(const char *label)
{
    if (gui_record_item(label, ImGui::Button(label))) ImGui::OpenPopup(label);
    return ImGui::BeginPopup(label);
}

void gui_end_popup(void)
{
    ImGui::EndPopup();
}

void gui_push_id(const char *id)
{
    ImGui::PushID(id);
    ids.emplace_back(id);
}

void gui_pop_id(void)
{
    ImGui::PopID();
    ids.pop_back();
}

void gui_each_widget(void (*visit)(void *user, const char *name, int x, int y), void *user)
{
    for (const widget &w : frame_widgets)
        visit(user, w.name.c_str(), int(w.middle.x), int(w.middle.y));
}

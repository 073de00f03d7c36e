#include "gui.h"

#include "gui_font.h"
#include "gui_input.h"

#include <algorithm>
#include <cmath>
#include <imgui.h>
#include <imgui_internal.h>
#include <string>
#include <vector>

static_assert(IMGUI_VERSION_NUM >= 18600, "the viewer needs Dear ImGui 1.86 or later");
static_assert(sizeof(ImDrawVert) == sizeof(floret_vertex) && sizeof(ImDrawIdx) == sizeof(uint16_t),
              "ImGui's triangles are drawn as they are");

namespace
{

struct widget {
    std::string label;
    ImVec2 middle;
};

/* ImGui has one context, and so has this file. */
std::vector<floret_triangles> frame_triangles;
std::vector<widget> frame_widgets;
std::string id_prefix;
float stack_height; /* Of this frame's stacked windows so far, in pixels. */

bool noted(const char *label, bool result)
{
    ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    float right = std::min(high.x, low.x + ImGui::CalcItemWidth());
    if (ImGui::IsItemVisible())
        frame_widgets.push_back(
            {id_prefix + label, ImVec2((low.x + right) / 2, (low.y + high.y) / 2)});
    return result;
}

ImU32 packed(const double srgb[3])
{
    return ImGui::ColorConvertFloat4ToU32(
        ImVec4(float(srgb[0]), float(srgb[1]), float(srgb[2]), 1));
}

/* The caller has set its position. A height of zero fits the contents. */
void begin_pinned_window(const char *name, float ems_wide, float height)
{
    float width = std::min(ems_wide * gui_em(), ImGui::GetIO().DisplaySize.x);
    ImGui::SetNextWindowSize(ImVec2(std::max(width, 1.0F), height));
    /* A window that took the focus when it appeared would end the user's typing or dragging. */
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus);
    /* ImGui's public interface raises a window only by focusing it. */
    ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    ImGui::PushItemWidth(-8.5F * gui_em());
}

void show_title(const char *title)
{
    ImGui::TextDisabled("%s", title);
    ImGui::SameLine(10 * gui_em());
}

} // namespace

floret_image gui_start(SDL_Window *window, float scale)
{
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    gui_input_start(window);
    ImGuiStyle &style = ImGui::GetStyle();
    style.FrameRounding = style.GrabRounding = style.TabRounding = 3;
    style.WindowBorderSize = 0;
    style.AntiAliasedLinesUseTex = false; /* that needs a filtered texture */
    style.ScaleAllSizes(scale);
    for (ImVec4 &colour : style.Colors) /* from its blue to a warm grey and amber */
        if (colour.z > colour.x) {
            float blue = colour.z;
            colour = ImVec4(0.8F * blue, 0.56F * blue, 0.3F * blue, colour.w);
        }
    style.Colors[ImGuiCol_FrameBg] = ImVec4(0.2F, 0.2F, 0.22F, 0.8F);
    style.Colors[ImGuiCol_WindowBg] = ImVec4(0.07F, 0.07F, 0.08F, 0.93F);
    return gui_font_load(15 * scale);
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

void gui_begin_frame(floret_extent pixels)
{
    gui_input_begin_frame();
    ImGui::GetIO().DisplaySize = ImVec2(float(pixels.width), float(pixels.height));
    frame_widgets.clear();
    stack_height = 0;
    ImGui::NewFrame();
}

size_t gui_end_frame(const floret_triangles **triangles)
{
    /* An open list or colour picker covers every pinned window. */
    for (const ImGuiPopupData &popup : ImGui::GetCurrentContext()->OpenPopupStack)
        if (popup.Window) ImGui::BringWindowToDisplayFront(popup.Window);
    ImGui::Render();
    frame_triangles.clear();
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
                {reinterpret_cast<const floret_vertex *>(list->VtxBuffer.Data),
                 list->IdxBuffer.Data + command.IdxOffset,
                 command.ElemCount,
                 {side(clip.x), side(clip.y), side(clip.z - clip.x), side(clip.w - clip.y)}});
        }
    }
    *triangles = frame_triangles.data();
    return frame_triangles.size();
}

float gui_em(void)
{
    return ImGui::GetFontSize();
}

void gui_begin_window(const char *name, float x, float y, float width, bool is_tall)
{
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(ImVec2(x * screen.x, y * screen.y), ImGuiCond_Always, ImVec2(x, y));
    begin_pinned_window(name, width, is_tall ? screen.y : 0);
}

void gui_begin_stacked_window(const char *name, float width)
{
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImVec2 corner(screen.x, std::max(screen.y - stack_height, 1.0F));
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, ImVec2(1, 1));
    ImGui::SetNextWindowSizeConstraints(ImVec2(0, 0), corner);
    begin_pinned_window(name, width, 0);
    stack_height += ImGui::GetWindowHeight();
}

void gui_end_window(void)
{
    ImGui::PopItemWidth();
    ImGui::End();
}

bool gui_begin_tabs(void)
{
    return ImGui::BeginTabBar("tabs");
}

bool gui_begin_tab(const char *label)
{
    return noted(label, ImGui::BeginTabItem(label));
}

void gui_end_tab(void)
{
    ImGui::EndTabItem();
}

void gui_end_tabs(void)
{
    ImGui::EndTabBar();
}

void gui_push_id(const char *id)
{
    ImGui::PushID(id);
    id_prefix = std::string(id) + "/";
}

void gui_pop_id(void)
{
    ImGui::PopID();
    id_prefix.clear();
}

bool gui_section(const char *label, bool starts_open)
{
    return noted(label,
                 ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0));
}

bool gui_begin_item(const char *label)
{
    return noted(label, ImGui::TreeNodeEx("item", ImGuiTreeNodeFlags_Framed, "%s", label));
}

void gui_end_item(void)
{
    ImGui::TreePop();
}

void gui_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    ImGui::TextWrappedV(format, values);
    va_end(values);
}

void gui_fixed_text(const char *text)
{
    gui_font_push_fixed();
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

void gui_alert(const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, ImVec4(1, 0.6F, 0.5F, 1));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void gui_pair(const char *left, const char *right)
{
    show_title(left);
    ImGui::TextWrapped("%s", right);
}

void gui_unwrapped_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    ImGui::TextV(format, values);
    va_end(values);
}

void gui_unwrapped_pair(const char *title, const char *text)
{
    show_title(title);
    ImGui::TextUnformatted(text);
}

void gui_tooltip(const char *text)
{
    if (!text[0] || !ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(24 * gui_em());
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void gui_same_line(void)
{
    ImGui::SameLine();
}

bool gui_button(const char *label)
{
    return noted(label, ImGui::Button(label));
}

bool gui_list_item(const char *label, bool is_chosen)
{
    return noted(label, ImGui::Selectable(label, is_chosen));
}

bool gui_checkbox(const char *label, bool *value)
{
    return noted(label, ImGui::Checkbox(label, value));
}

bool gui_slider(const char *label, double *numbers, int count, double low, double high, bool whole)
{
    const char *format = whole ? "%.0f" : "%.4g";
    ImGuiSliderFlags flags = whole ? 0 : ImGuiSliderFlags_NoRoundToFormat;
    float speed = whole ? 0.1F : 0.01F;
    return noted(label, low < high ? ImGui::SliderScalarN(label, ImGuiDataType_Double, numbers,
                                                          count, &low, &high, format, flags)
                                   : ImGui::DragScalarN(label, ImGuiDataType_Double, numbers, count,
                                                        speed, nullptr, nullptr, format, flags));
}

bool gui_colour(const char *label, double srgb[3], bool only_swatch)
{
    float colour[3] = {float(srgb[0]), float(srgb[1]), float(srgb[2])};
    ImGuiColorEditFlags flags = only_swatch
                                    ? ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel
                                    : ImGuiColorEditFlags_DisplayHex;
    if (!noted(label, ImGui::ColorEdit3(label, colour, flags))) return false;
    for (int i = 0; i < 3; i++)
        srgb[i] = std::round(colour[i] * 255.0) / 255;
    return true;
}

bool gui_choice(const char *label, const char *shown, const char *const *names, int *chosen)
{
    if (!ImGui::BeginCombo(label, shown, ImGuiComboFlags_HeightLarge)) return noted(label, false);
    bool has_chosen = false;
    for (int i = 0; names[i]; i++) {
        if (!gui_list_item(names[i], strcmp(names[i], shown) == 0)) continue;
        *chosen = i;
        has_chosen = true;
    }
    ImGui::EndCombo();
    return has_chosen;
}

bool gui_text_field(const char *label, char *text, size_t size)
{
    /* The caller may hand the old text in again at every frame, so the edit is kept here. */
    static std::string edit;
    if (ImGui::InputText(label, text, size, ImGuiInputTextFlags_AutoSelectAll)) edit = text;
    if (!noted(label, ImGui::IsItemDeactivatedAfterEdit())) return false;
    snprintf(text, size, "%s", edit.c_str());
    return true;
}

void gui_plot(const char *caption, const float *values, int count, int first, bool as_bars)
{
    ImVec2 size(ImGui::GetContentRegionAvail().x, 3.5F * gui_em());
    if (as_bars)
        ImGui::PlotHistogram("##bars", values, count, first, caption, 0, FLT_MAX, size);
    else
        ImGui::PlotLines("##lines", values, count, first, caption, 0,
                         1.5F * *std::max_element(values, values + count), size);
}

void gui_progress(double done)
{
    ImGui::ProgressBar(float(done));
}

void gui_colour_bar(const double (*srgb)[3], size_t count)
{
    ImVec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::CalcItemWidth(), gui_em());
    size_t pieces = std::max<size_t>(count - 1, 1);
    for (size_t i = 0; i < pieces; i++) {
        ImU32 left = packed(srgb[i]), right = packed(srgb[std::min(i + 1, count - 1)]);
        float each = size.x / float(pieces), x = corner.x + each * float(i);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
            ImVec2(x, corner.y), ImVec2(x + each, corner.y + size.y), left, right, right, left);
    }
    ImGui::Dummy(size);
}

bool gui_timeline(const double *keys, int count, double end, double *time, int *held)
{
    float em = gui_em();
    ImVec2 corner = ImGui::GetCursorScreenPos(),
           size(std::max(ImGui::GetContentRegionAvail().x, 2 * em), 2.4F * em);
    noted("timeline", ImGui::InvisibleButton("timeline", size));
    auto x_of = [&](double t) { return corner.x + em / 2 + float(t / end) * (size.x - em); };
    ImVec2 mouse = ImGui::GetMousePos();
    if (ImGui::IsItemActivated()) *held = -1;
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(corner, ImVec2(corner.x + size.x, corner.y + size.y),
                        ImGui::GetColorU32(ImGuiCol_FrameBg));
    for (int i = 0; i < count; i++) {
        ImVec2 mark(x_of(keys[i]), corner.y + size.y - 0.6F * em);
        if (ImGui::IsItemActivated() && std::hypot(mouse.x - mark.x, mouse.y - mark.y) < 0.6F * em)
            *held = i;
        list->AddCircleFilled(mark, 0.45F * em,
                              i == *held ? IM_COL32_WHITE : IM_COL32(230, 160, 70, 255), 4);
        frame_widgets.push_back({"key " + std::to_string(i), mark});
    }
    list->AddLine(ImVec2(x_of(*time), corner.y), ImVec2(x_of(*time), corner.y + size.y),
                  IM_COL32_WHITE);
    if (!ImGui::IsItemActive() || (*held >= 0 && !ImGui::IsMouseDragging(ImGuiMouseButton_Left)))
        return false;
    *time = end * std::min(std::max((mouse.x - x_of(0)) / (size.x - em), 0.0F), 1.0F);
    return true;
}

void gui_vertical_line(float x)
{
    ImGui::GetBackgroundDrawList()->AddLine(ImVec2(x, 0), ImVec2(x, ImGui::GetIO().DisplaySize.y),
                                            IM_COL32_WHITE);
}

void gui_each_widget(void (*visit)(void *user, const char *label, int x, int y), void *user)
{
    for (const widget &w : frame_widgets)
        visit(user, w.label.c_str(), int(w.middle.x), int(w.middle.y));
}

#include "gui_widgets.h"

#include "gui_font.h"
#include "gui_input.h"
#include "gui_internal.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace
{

const ImVec4 alert_colour(1, 0.6F, 0.5F, 1);
const ImVec4 highlight_colour(0.95F, 0.7F, 0.3F, 1);

/* These apply to the next row, which resets them. */
float row_limit = FLT_MAX;
bool is_row_highlighted;

void show_title(const char *title)
{
    ImGui::TextDisabled("%s", title);
    ImGui::SameLine(10 * gui_em());
}

/* Starts a group with the label on its left, and returns the width that is left for the widget. */
float begin_row(const char *label)
{
    ImGui::PushID(label);
    ImGui::BeginGroup();
    float room = std::min(ImGui::GetContentRegionAvail().x, row_limit);
    row_limit = FLT_MAX;
    if (label[0]) {
        float width = std::min(0.4F * room, 9 * gui_em());
        ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::Dummy(ImVec2(width, ImGui::GetFrameHeight()));
        corner.y += ImGui::GetStyle().FramePadding.y;
        if (is_row_highlighted) ImGui::PushStyleColor(ImGuiCol_Text, highlight_colour);
        ImGui::RenderTextClipped(corner, ImGui::GetItemRectMax(), label, label + strlen(label),
                                 nullptr);
        if (is_row_highlighted) ImGui::PopStyleColor();
        ImGui::SameLine();
        room -= width + gui_gap();
    }
    is_row_highlighted = false;
    ImGui::SetNextItemWidth(room);
    return room;
}

bool end_row(bool result)
{
    ImGui::EndGroup();
    ImGui::PopID();
    return result;
}

/* Draws a line along the bottom of the last widget, which shows where its number lies in its
 * range. */
void draw_range_indicator(double share)
{
    ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
    high.x = low.x + (high.x - low.x) * float(std::min(std::max(share, 0.0), 1.0));
    low.y = high.y - std::round(gui_em() / 8);
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_SliderGrab));
}

} // namespace

void gui_text(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    ImGui::TextWrappedV(format, values);
    va_end(values);
}

void gui_hint(const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void gui_fixed_text(const char *text)
{
    gui_font_push_fixed();
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

void gui_alert(const char *text)
{
    ImGui::PushStyleColor(ImGuiCol_Text, alert_colour);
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

void gui_unwrapped_alert(const char *text)
{
    ImGui::TextColored(alert_colour, "%s", text);
}

void gui_tooltip(const char *text)
{
    if (!text[0] || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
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

void gui_same_line_if_fits(const char *next_label)
{
    float width = ImGui::CalcTextSize(next_label).x + 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) ImGui::NewLine();
}

void gui_separator(void)
{
    ImGui::Separator();
}

bool gui_section(const char *label, bool starts_open)
{
    ImGui::PushStyleColor(ImGuiCol_Header, ImVec4(0.19F, 0.19F, 0.2F, 1));
    bool is_open = ImGui::CollapsingHeader(label, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    ImGui::PopStyleColor();
    return gui_record_item(label, is_open);
}

bool gui_fold(const char *title, const char *remark, const char *next_label)
{
    const ImGuiStyle &style = ImGui::GetStyle();
    float kept = ImGui::CalcTextSize(next_label).x + 2 * style.FramePadding.x + gui_gap();
    ImVec2 corner = ImGui::GetCursorScreenPos();
    ImVec2 size(std::max(ImGui::GetContentRegionAvail().x - kept, 1.0F), ImGui::GetFrameHeight());
    bool *is_open = ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("is open"), true);
    if (gui_record_item("fold", ImGui::InvisibleButton("fold", size))) *is_open = !*is_open;
    ImVec2 start(corner.x, corner.y + style.FramePadding.y), end = ImGui::GetItemRectMax();
    ImGui::RenderArrow(ImGui::GetWindowDrawList(), start, ImGui::GetColorU32(ImGuiCol_Text),
                       *is_open ? ImGuiDir_Down : ImGuiDir_Right);
    start.x += gui_em() + gui_gap();
    ImGui::RenderTextClipped(start, end, title, title + strlen(title), nullptr);
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    ImGui::RenderTextClipped(start, end, remark, nullptr, nullptr, ImVec2(1, 0));
    ImGui::PopStyleColor();
    ImGui::SameLine();
    return *is_open;
}

bool gui_button(const char *label)
{
    return gui_record_item(label, ImGui::Button(label));
}

bool gui_toggle(const char *label, bool is_chosen)
{
    if (!is_chosen) return gui_button(label);
    ImVec4 lit = ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive);
    ImGui::PushStyleColor(ImGuiCol_Button, lit);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, lit);
    bool is_clicked = gui_button(label);
    ImGui::PopStyleColor(2);
    return is_clicked;
}

bool gui_list_item(const char *name, const char *remark, bool is_chosen)
{
    ImVec2 corner = ImGui::GetCursorScreenPos();
    float right = corner.x + ImGui::GetContentRegionAvail().x;
    ImGui::PushID(name);
    bool is_clicked = gui_record_item(name, ImGui::Selectable("", is_chosen));
    ImGui::PopID();
    /* The name is drawn by hand, because ImGui would cut a label off at "##". */
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), name);
    float x = std::max(right - ImGui::CalcTextSize(remark).x,
                       corner.x + ImGui::CalcTextSize(name).x + gui_em());
    list->AddText(ImVec2(x, corner.y), ImGui::GetColorU32(ImGuiCol_TextDisabled), remark);
    return is_clicked;
}

bool gui_checkbox(const char *label, bool *value)
{
    return gui_record_item(label, ImGui::Checkbox(label, value));
}

void gui_limit_row(float width)
{
    row_limit = width;
}

void gui_highlight_row(void)
{
    is_row_highlighted = true;
}

bool gui_switch(const char *label, bool *value)
{
    begin_row(label);
    return end_row(gui_record_item(label, ImGui::Checkbox("##value", value)));
}

bool gui_row_button(const char *label, const char *shown)
{
    float width = begin_row(label);
    ImVec2 corner = ImGui::GetCursorScreenPos(), padding = ImGui::GetStyle().FramePadding;
    bool has_label = label[strspn(label, " ")] != '\0';
    ImGui::PushID(shown);
    bool is_clicked =
        gui_record_item(has_label ? label : shown, ImGui::Button("##value", ImVec2(width, 0)));
    ImGui::PopID();
    ImGui::RenderTextClipped(ImVec2(corner.x + padding.x, corner.y + padding.y),
                             ImGui::GetItemRectMax(), shown, shown + strlen(shown), nullptr);
    return end_row(is_clicked);
}

bool gui_drag(const char *label, double *numbers, int count, gui_range range)
{
    const float finer = 0.1F, imgui_faster = 10; /* ImGui's own Shift speeds a drag up. */
    float speed = float(range.per_pixel) * unscaled_em / gui_em() *
                  (ImGui::GetIO().KeyShift ? finer / imgui_faster : 1);
    const char *format = range.is_whole ? "%.0f" : count > 1 ? "%.3g" : "%.4g";
    ImGuiSliderFlags flags = range.is_whole ? 0 : ImGuiSliderFlags_NoRoundToFormat;
    float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    float width = (begin_row(label) + gap) / float(count) - gap;
    bool has_range = range.low < range.high, has_changed = false;
    for (int i = 0; i < count; i++) {
        bool clamps = has_range && numbers[i] >= range.low && numbers[i] <= range.high;
        if (i > 0) ImGui::SameLine(0, gap);
        ImGui::PushID(i);
        ImGui::SetNextItemWidth(std::max(width, 1.0F));
        has_changed |= ImGui::DragScalar("##value", ImGuiDataType_Double, numbers + i, speed,
                                         clamps ? &range.low : nullptr,
                                         clamps ? &range.high : nullptr, format, flags);
        ImGui::PopID();
        if (i == 0) gui_record_item(label, false);
        if (has_range && count == 1)
            draw_range_indicator((numbers[i] - range.low) / (range.high - range.low));
    }
    return end_row(has_changed);
}

bool gui_colour(const char *label, double srgb[3])
{
    float colour[3] = {float(srgb[0]), float(srgb[1]), float(srgb[2])};
    ImVec2 size(begin_row(label), ImGui::GetFrameHeight());
    ImVec4 shown(colour[0], colour[1], colour[2], 1);
    ImGuiColorEditFlags quiet = ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoOptions;
    if (gui_record_item(label, ImGui::ColorButton("##value", shown,
                                                  quiet | ImGuiColorEditFlags_NoDragDrop, size)))
        ImGui::OpenPopup("picker");
    bool has_changed = false;
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(14 * gui_em());
        has_changed =
            gui_record_item("picker", ImGui::ColorPicker3("##picker", colour,
                                                          quiet | ImGuiColorEditFlags_DisplayHex |
                                                              ImGuiColorEditFlags_NoSidePreview |
                                                              ImGuiColorEditFlags_NoSmallPreview));
        ImGui::EndPopup();
    }
    for (int i = 0; has_changed && i < 3; i++)
        srgb[i] = std::round(colour[i] * 255.0) / 255;
    return end_row(has_changed);
}

bool gui_choice(const char *label, const char *shown, const char *const *names, int *chosen)
{
    begin_row(label);
    if (!ImGui::BeginCombo("##value", shown, ImGuiComboFlags_HeightLarge))
        return end_row(gui_record_item(label, false));
    bool has_chosen = false;
    for (int i = 0; names[i]; i++) {
        if (!gui_list_item(names[i], "", strcmp(names[i], shown) == 0)) continue;
        *chosen = i;
        has_chosen = true;
    }
    ImGui::EndCombo();
    return end_row(has_chosen);
}

bool gui_text_field(const char *label, char *text, size_t size)
{
    /* The caller may hand the old text in again at every frame, so the edit is kept here. */
    static std::string edit;
    begin_row(label);
    if (ImGui::InputText("##value", text, size, ImGuiInputTextFlags_AutoSelectAll)) edit = text;
    bool is_done = gui_record_item(label, ImGui::IsItemDeactivatedAfterEdit());
    if (is_done) snprintf(text, size, "%s", edit.c_str());
    return end_row(is_done);
}

bool gui_entry(const char *hint, char *text, size_t size, float width)
{
    ImGui::PushID(hint);
    ImGui::SetNextItemWidth(width != 0 ? width : -FLT_MIN);
    ImGui::InputTextWithHint("##value", hint, text, size, ImGuiInputTextFlags_AutoSelectAll);
    bool is_entered = ImGui::IsItemDeactivated() && gui_input_enter_is_down();
    ImGui::PopID();
    return gui_record_item(hint, is_entered);
}

void gui_focus_next(void)
{
    /* ImGui 1.91 finds no field for the request while another window has the focus. */
    ImGui::SetWindowFocus();
    ImGui::SetKeyboardFocusHere();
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

void gui_progress(double done, const char *caption)
{
    ImGui::ProgressBar(float(done), ImVec2(-FLT_MIN, 0), caption);
}

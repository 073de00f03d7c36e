#include "gui_canvas.h"

#include "gui_internal.h"

#include <algorithm>
#include <cmath>

namespace
{

bool draws_overlay;

ImDrawList &draw_list()
{
    return *(draws_overlay ? ImGui::GetBackgroundDrawList() : ImGui::GetWindowDrawList());
}

ImVec2 at(gui_point point)
{
    return ImVec2(point.x, point.y);
}

ImRect rect(gui_box box)
{
    return ImRect(box.x, box.y, box.x + box.width, box.y + box.height);
}

ImU32 to_imgui_colour(uint32_t rgba)
{
    return IM_COL32(rgba >> 24, (rgba >> 16) & 255, (rgba >> 8) & 255, rgba & 255);
}

} // namespace

uint32_t gui_pack_colour(const double srgb[3])
{
    uint32_t rgb = 0;
    for (int i = 0; i < 3; i++)
        rgb = (rgb << 8) | uint32_t(std::lround(255 * std::min(std::max(srgb[i], 0.0), 1.0)));
    return (rgb << 8) | 255;
}

gui_box gui_available_box(void)
{
    ImVec2 corner = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
    return {corner.x, corner.y, std::max(size.x, 1.0F), std::max(size.y, 1.0F)};
}

gui_box gui_reserve(float width, float height)
{
    gui_box box = gui_available_box();
    if (width > 0) box.width = width;
    box.height = height;
    ImGui::Dummy(ImVec2(box.width, box.height));
    return box;
}

bool gui_is_visible(gui_box box)
{
    return ImGui::IsRectVisible(rect(box).Min, rect(box).Max);
}

gui_interaction gui_area(const char *name, gui_box box)
{
    gui_interaction input = {};
    input.pointer = {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
    ImGui::PushID(name);
    ImGuiID id = ImGui::GetID("area");
    ImGui::PopID();
    if (!ImGui::ItemAdd(rect(box), id)) return input;
    input.is_clicked = ImGui::ButtonBehavior(rect(box), id, &input.is_hovered, &input.is_held);
    input.is_pressed = ImGui::IsItemActivated();
    input.is_dragged = input.is_held && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    gui_record_item(name, false);
    return input;
}

void gui_record_place(const char *name, gui_point place)
{
    gui_record_point(name, at(place));
}

void gui_begin_overlay(gui_box clip)
{
    draws_overlay = true;
    draw_list().PushClipRect(rect(clip).Min, rect(clip).Max);
}

void gui_end_overlay(void)
{
    draw_list().PopClipRect();
    draws_overlay = false;
}

void gui_draw_line(gui_point from, gui_point to, uint32_t colour, float thickness)
{
    draw_list().AddLine(at(from), at(to), to_imgui_colour(colour), thickness);
}

void gui_fill_box(gui_box box, uint32_t colour)
{
    draw_list().AddRectFilled(rect(box).Min, rect(box).Max, to_imgui_colour(colour));
}

void gui_outline_box(gui_box box, uint32_t colour, float thickness)
{
    ImRect r = rect(box);
    const ImVec2 corners[] = {r.GetTL(), r.GetTR(), r.GetBR(), r.GetBL(), r.GetTL()};
    for (int i = 0; i < 4; i++)
        draw_list().AddLine(corners[i], corners[i + 1], to_imgui_colour(colour), thickness);
}

void gui_fill_polygon(gui_point centre, float radius, int sides, uint32_t colour)
{
    draw_list().AddCircleFilled(at(centre), radius, to_imgui_colour(colour), sides);
}

void gui_outline_circle(gui_point centre, float radius, uint32_t colour, float thickness)
{
    draw_list().AddCircle(at(centre), radius, to_imgui_colour(colour), 0, thickness);
}

void gui_draw_text(gui_box box, const char *text, uint32_t colour)
{
    draw_list().PushClipRect(rect(box).Min, rect(box).Max, true);
    draw_list().AddText(ImVec2(box.x, box.y + (box.height - gui_em()) / 2), to_imgui_colour(colour),
                        text);
    draw_list().PopClipRect();
}

float gui_text_width(const char *text)
{
    return ImGui::CalcTextSize(text).x;
}

void gui_draw_ramp(gui_box box, const double (*srgb)[3], size_t count)
{
    float each = box.width / float(count - 1);
    for (size_t i = 0; i + 1 < count; i++) {
        ImU32 left = to_imgui_colour(gui_pack_colour(srgb[i])),
              right = to_imgui_colour(gui_pack_colour(srgb[i + 1]));
        ImRect piece = rect({box.x + each * float(i), box.y, each, box.height});
        draw_list().AddRectFilledMultiColor(piece.Min, piece.Max, left, right, right, left);
    }
}

void gui_draw_picture(gui_box box, gui_box part)
{
    draw_list().AddImage(gui_atlas_texture(), rect(box).Min, rect(box).Max, rect(part).Min,
                         rect(part).Max);
}

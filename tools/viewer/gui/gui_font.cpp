#include "gui_font.h"

extern "C" {
#include "sys_files.h"
}

#include <algorithm>
#include <cmath>
#include <imgui.h>

namespace
{

/* Adds DejaVu Sans for most text, and then ImGui's own font for fixed-width text. If DejaVu is not
 * installed, the second serves for both. */
void add_fonts(ImFontAtlas &atlas, float pixels)
{
    static const char *const paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"};
    ImFontConfig config;
    config.SizePixels = std::round(pixels);
    config.OversampleH = 1;
    config.PixelSnapH = true;
    for (const char *path : paths) {
        if (!sys_file_is_readable(path)) continue;
        if (atlas.AddFontFromFileTTF(path, config.SizePixels, &config)) break;
    }
    /* ImGui's own font is a bitmap of 13 pixels, so it is sharp only at multiples of that. */
    config.SizePixels = 13 * std::max(std::round(pixels / 15), 1.0F);
    atlas.AddFontDefault(&config);
}

#if IMGUI_VERSION_NUM < 19200

void push_font(ImFont *font)
{
    ImGui::PushFont(font);
}

floret_image build_image(ImFontAtlas &atlas)
{
    unsigned char *pixels;
    int width, height;
    atlas.GetTexDataAsAlpha8(&pixels, &width, &height);
    return floret_image{uint32_t(width), uint32_t(height), 1, false, size_t(width), pixels};
}

#else

void push_font(ImFont *font)
{
    ImGui::PushFont(font, font->LegacySize);
}

/* Loads Latin-1, as earlier releases of ImGui do. Other characters then show as the fallback. */
void load_glyphs(ImFont *font)
{
    push_font(font);
    ImFontBaked *baked = ImGui::GetFontBaked();
    for (ImWchar character = 0; character <= 0xFF; character++)
        baked->FindGlyph(character);
    baked->FindGlyph(font->FallbackChar);
    baked->FindGlyph(font->EllipsisChar);
    font->Flags |= ImFontFlags_NoLoadGlyphs | ImFontFlags_LockBakedSizes;
    ImGui::PopFont();
}

/* From 1.92, ImGui rasterises a glyph when a frame first uses it. So this runs one frame that uses
 * them all, and is never shown. */
floret_image build_image(ImFontAtlas &atlas)
{
    ImGuiIO &io = ImGui::GetIO();
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    io.DisplaySize = ImVec2(1, 1);
    ImGui::NewFrame();
    for (ImFont *font : atlas.Fonts)
        load_glyphs(font);
    ImGui::EndFrame();
    ImTextureData *texture = atlas.TexData;
    texture->SetTexID(ImTextureID(1)); /* Any value but zero marks it as uploaded. */
    texture->SetStatus(ImTextureStatus_OK);
    return floret_image{uint32_t(texture->Width),    uint32_t(texture->Height), 1, false,
                        size_t(texture->GetPitch()), texture->GetPixels()};
}

#endif

} // namespace

floret_image gui_font_load(float pixels)
{
    ImFontAtlas &atlas = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM >= 19200
    atlas.TexDesiredFormat = ImTextureFormat_Alpha8;
#endif
    add_fonts(atlas, pixels);
    return build_image(atlas);
}

void gui_font_push_fixed()
{
    push_font(ImGui::GetIO().Fonts->Fonts.back());
}

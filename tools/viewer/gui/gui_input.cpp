#include "gui_input.h"

#include <SDL_vulkan.h>
#include <algorithm>
#include <imgui.h>
#include <string>

namespace
{

/* The keys that text fields use. Letters go by what is printed on the key. */
const struct {
    SDL_Keycode sdl;
    ImGuiKey imgui;
} keys[] = {{SDLK_TAB, ImGuiKey_Tab},
            {SDLK_LEFT, ImGuiKey_LeftArrow},
            {SDLK_RIGHT, ImGuiKey_RightArrow},
            {SDLK_UP, ImGuiKey_UpArrow},
            {SDLK_DOWN, ImGuiKey_DownArrow},
            {SDLK_HOME, ImGuiKey_Home},
            {SDLK_END, ImGuiKey_End},
            {SDLK_INSERT, ImGuiKey_Insert},
            {SDLK_DELETE, ImGuiKey_Delete},
            {SDLK_BACKSPACE, ImGuiKey_Backspace},
            {SDLK_RETURN, ImGuiKey_Enter},
            {SDLK_KP_ENTER, ImGuiKey_Enter},
            {SDLK_ESCAPE, ImGuiKey_Escape},
            {SDLK_a, ImGuiKey_A},
            {SDLK_c, ImGuiKey_C},
            {SDLK_v, ImGuiKey_V},
            {SDLK_x, ImGuiKey_X},
            {SDLK_y, ImGuiKey_Y},
            {SDLK_z, ImGuiKey_Z}};

/* This state is global, as ImGui's own context is. */
SDL_Window *input_window;
SDL_Cursor *text_cursor;
bool shows_text_cursor;
Uint64 last_frame_ticks;

/* Up to 1.86, input is written to ImGuiIO's members. Later releases take it as events. */
#if IMGUI_VERSION_NUM < 18700

void prepare_input(ImGuiIO &io)
{
    for (const auto &key : keys)
        io.KeyMap[key.imgui] = key.imgui;
}

void set_pointer(ImGuiIO &io, ImVec2 pixels)
{
    io.MousePos = pixels;
}

void set_button(ImGuiIO &io, ImGuiMouseButton button, bool is_down)
{
    io.MouseDown[button] = is_down;
}

void add_wheel(ImGuiIO &io, ImVec2 clicks)
{
    io.MouseWheelH += clicks.x;
    io.MouseWheel += clicks.y;
}

void set_key(ImGuiIO &io, ImGuiKey key, bool is_down)
{
    io.KeysDown[key] = is_down;
}

void set_modifiers(ImGuiIO &io, Uint16 modifiers)
{
    io.KeyCtrl = modifiers & KMOD_CTRL;
    io.KeyShift = modifiers & KMOD_SHIFT;
    io.KeyAlt = modifiers & KMOD_ALT;
    io.KeySuper = modifiers & KMOD_GUI;
}

#else

void prepare_input(ImGuiIO &io)
{
    /* ImGui would hold events back for later frames, which a viewer at rest does not draw. */
    io.ConfigInputTrickleEventQueue = false;
}

void set_pointer(ImGuiIO &io, ImVec2 pixels)
{
    io.AddMousePosEvent(pixels.x, pixels.y);
}

void set_button(ImGuiIO &io, ImGuiMouseButton button, bool is_down)
{
    io.AddMouseButtonEvent(button, is_down);
}

void add_wheel(ImGuiIO &io, ImVec2 clicks)
{
    io.AddMouseWheelEvent(clicks.x, clicks.y);
}

void set_key(ImGuiIO &io, ImGuiKey key, bool is_down)
{
    io.AddKeyEvent(key, is_down);
}

void set_modifiers(ImGuiIO &io, Uint16 modifiers)
{
#if IMGUI_VERSION_NUM < 18900
    const ImGuiKey ctrl = ImGuiKey_ModCtrl, shift = ImGuiKey_ModShift, alt = ImGuiKey_ModAlt,
                   super = ImGuiKey_ModSuper;
#else
    const ImGuiKey ctrl = ImGuiMod_Ctrl, shift = ImGuiMod_Shift, alt = ImGuiMod_Alt,
                   super = ImGuiMod_Super;
#endif
    io.AddKeyEvent(ctrl, modifiers & KMOD_CTRL);
    io.AddKeyEvent(shift, modifiers & KMOD_SHIFT);
    io.AddKeyEvent(alt, modifiers & KMOD_ALT);
    io.AddKeyEvent(super, modifiers & KMOD_GUI);
}

#endif

/* The text lives until the next call. */
const char *read_clipboard()
{
    static std::string copy;
    char *text = SDL_GetClipboardText();
    copy = text ? text : "";
    SDL_free(text);
    return copy.c_str();
}

void connect_clipboard()
{
#if IMGUI_VERSION_NUM < 19110
    ImGuiIO &io = ImGui::GetIO();
    io.GetClipboardTextFn = [](void *) { return read_clipboard(); };
    io.SetClipboardTextFn = [](void *, const char *text) { SDL_SetClipboardText(text); };
#else
    ImGuiPlatformIO &io = ImGui::GetPlatformIO();
    io.Platform_GetClipboardTextFn = [](ImGuiContext *) { return read_clipboard(); };
    io.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) {
        SDL_SetClipboardText(text);
    };
#endif
}

/* SDL's events count in points, which on Wayland and macOS may be several pixels each. */
ImVec2 in_pixels(int x, int y)
{
    int points, pixels;
    SDL_GetWindowSize(input_window, &points, nullptr);
    SDL_Vulkan_GetDrawableSize(input_window, &pixels, nullptr);
    float pixels_per_point = float(pixels) / float(std::max(points, 1));
    return ImVec2(float(x) * pixels_per_point, float(y) * pixels_per_point);
}

void take_button(ImGuiIO &io, const SDL_MouseButtonEvent &click)
{
    bool is_down = click.state == SDL_PRESSED;
    set_pointer(io, in_pixels(click.x, click.y));
    if (click.button == SDL_BUTTON_LEFT) set_button(io, ImGuiMouseButton_Left, is_down);
    if (click.button == SDL_BUTTON_RIGHT) set_button(io, ImGuiMouseButton_Right, is_down);
    if (click.button == SDL_BUTTON_MIDDLE) set_button(io, ImGuiMouseButton_Middle, is_down);
}

void take_key(ImGuiIO &io, const SDL_KeyboardEvent &press)
{
    set_modifiers(io, press.keysym.mod);
    for (const auto &key : keys)
        if (key.sdl == press.keysym.sym) set_key(io, key.imgui, press.state == SDL_PRESSED);
}

} // namespace

void gui_input_start(SDL_Window *window)
{
    input_window = window;
    text_cursor = SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_IBEAM);
    shows_text_cursor = false;
    last_frame_ticks = SDL_GetPerformanceCounter();
    prepare_input(ImGui::GetIO());
    connect_clipboard();
}

void gui_input_stop()
{
    SDL_FreeCursor(text_cursor);
    text_cursor = nullptr;
}

void gui_input_event(const SDL_Event &event)
{
    ImGuiIO &io = ImGui::GetIO();
    switch (event.type) {
    case SDL_MOUSEMOTION: set_pointer(io, in_pixels(event.motion.x, event.motion.y)); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: take_button(io, event.button); break;
    case SDL_MOUSEWHEEL: add_wheel(io, ImVec2(float(-event.wheel.x), float(event.wheel.y))); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: take_key(io, event.key); break;
    case SDL_TEXTINPUT: io.AddInputCharactersUTF8(event.text.text); break;
    default: break;
    }
}

void gui_input_begin_frame()
{
    const float min_seconds = 1e-6F; /* ImGui requires that time has passed. */
    Uint64 ticks = SDL_GetPerformanceCounter();
    float seconds = float(ticks - last_frame_ticks) / float(SDL_GetPerformanceFrequency());
    ImGui::GetIO().DeltaTime = std::max(seconds, min_seconds);
    last_frame_ticks = ticks;

    bool is_over_text = ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput;
    if (is_over_text != shows_text_cursor)
        SDL_SetCursor(is_over_text ? text_cursor : SDL_GetDefaultCursor());
    shows_text_cursor = is_over_text;
}

bool gui_input_enter_is_down()
{
    return ImGui::IsKeyDown(ImGuiKey_Enter);
}

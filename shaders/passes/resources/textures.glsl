// The texels of all the scene's textures, for core/texture.glsl.
#ifndef FL_PASSES_RESOURCES_TEXTURES_GLSL
#define FL_PASSES_RESOURCES_TEXTURES_GLSL

#include "core/texture.glsl"

#ifdef FL_BINDING_TEXTURES
layout(binding = FL_BINDING_TEXTURES) restrict FL_ACCESS_TEXTURES buffer fl_texture_buffer {
    uint fl_texels[];
};

uint fl_load_texel(int index) { return fl_texels[index]; }
#else
uint fl_load_texel(int index) { return 0u; }
#endif

#endif

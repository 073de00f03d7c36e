// A fragment shader's colour attachment.
#ifndef FL_PASSES_RESOURCES_ATTACHMENT_GLSL
#define FL_PASSES_RESOURCES_ATTACHMENT_GLSL

// Shared code asks this whether to draw a pixel, or to store it in a buffer.
#ifdef GL_FRAGMENT_SHADER
const bool fl_has_attachment = true;
layout(location = 0) out vec4 fl_attachment;
#else
const bool fl_has_attachment = false;
vec4 fl_attachment;
#endif

bool fl_has_drawn = false;

void fl_draw(vec4 colour)
{
    fl_attachment = colour;
    fl_has_drawn = true;
}

#endif

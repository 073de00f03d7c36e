// A fragment shader's colour attachment.
#ifndef FL_PASSES_RESOURCES_ATTACHMENT_GLSL
#define FL_PASSES_RESOURCES_ATTACHMENT_GLSL

#if FL_FRAGMENT
layout(location = 0) out vec4 fl_attachment;
bool fl_has_written_attachment = false;

void fl_write_attachment(vec4 colour)
{
    fl_attachment = colour;
    fl_has_written_attachment = true;
}
#else
void fl_write_attachment(vec4 colour) {}
#endif

#endif

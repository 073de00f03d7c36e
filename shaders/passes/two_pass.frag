// The second pass of `fragment-two-pass`.
#include "passes/cone_spans.glsl"
#include "passes/fragment.glsl"

void main()
{
    if (!gl_HelperInvocation)
        fl_render_fragment(fl_cone_span(fl_fragment_pixel(), fl_tile.first_sample));
}

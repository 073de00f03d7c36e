// The cone pass of the fragment paths, with one fragment per block.
#include "passes/block.glsl"
#include "passes/resources/attachment.glsl"

void main()
{
    // A helper invocation only fills up a 2x2 quad, and its stores would be dropped.
    if (gl_HelperInvocation) return;
    ivec2 block = fl_tile.first_block + ivec2(gl_FragCoord.xy);
    fl_block_result result = {};
    if (fl_is_block_needed(block)) result = fl_trace_block(block, fl_tile.first_sample);
    fl_write_attachment(vec4(result.span, result.shadow));
    if (!FL_COUNTING) return;
    fl_blocks[fl_block_index(block, fl_tile.first_sample)].evaluations = result.evaluations;
    fl_end_counting();
}

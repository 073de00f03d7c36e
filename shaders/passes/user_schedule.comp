// A user's own path. schedule_prologue.glsl and the user's text stand before this, and the host has
// renamed the user's main().
void main()
{
    if (FL_COUNTING) fl_begin_counting_with_barriers(gl_WorkGroupSize);
    fl_schedule_main();
    if (FL_COUNTING) fl_end_counting();
}

// The events behind the host's warnings. They are reported whether or not the shader is counting.
// passes/diagnostics.glsl defines these functions.
#ifndef FL_CORE_DIAGNOSTICS_GLSL
#define FL_CORE_DIAGNOSTICS_GLSL

void fl_report_out_of_steps(ivec2 pixel);
void fl_report_nan_estimate(ivec2 pixel);
void fl_report_formula_hit();
void fl_report_colour(vec3 shown);
void fl_report_non_finite_sample(ivec2 pixel);

#endif

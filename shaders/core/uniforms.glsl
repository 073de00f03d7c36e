// How code outside passes/ reads the uniform block. passes/resources/uniforms.glsl defines these.
// Returning a whole struct costs nothing: the driver inlines the call and drops the unused loads.
#ifndef FL_CORE_UNIFORMS_GLSL
#define FL_CORE_UNIFORMS_GLSL

#include "core/interface/choices.glsl"
#include "core/interface/tables.glsl"
#include "core/interface/uniforms.glsl"

fl_camera_uniforms fl_camera();
fl_marching_uniforms fl_marching();
fl_light_uniforms fl_lights();
fl_sky_uniforms fl_sky();
fl_ground_uniforms fl_ground();
fl_medium_uniforms fl_medium();
fl_surface_fog_uniforms fl_surface_fog();
fl_film_uniforms fl_film();
fl_frame_uniforms fl_frame();

fl_lamp_uniforms fl_lamp(int index);
vec3 fl_gradient_colour(int index);
fl_sample_uniforms fl_sample_offsets(int sample_index);
ivec4 fl_parameter_row(int parameter, int row);

// These come from the tables, in a scene that has those. Material zero is the default one.
fl_material_uniforms fl_material_settings(int material);
vec4 fl_gradient_stop(int material, int index);
fl_listed_light fl_listed_light_at(int index);
int fl_cluster_count();
fl_light_cluster fl_cluster(int index);

#endif

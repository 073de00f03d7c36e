// The samples that a workgroup of `persistent` has in flight. They belong to no thread, and there
// are more of them than threads. Each is on a list by the kind of work that it needs next, so the
// workgroup can nearly always give all its threads work of one kind.
//
// Most of a sample is in a buffer, and so in the GPU's caches. In shared memory it would leave room
// for so few workgroups that a frame takes 2.5 times as long.
#ifndef FL_PASSES_SAMPLE_POOL_GLSL
#define FL_PASSES_SAMPLE_POOL_GLSL

#include "core/counting.glsl"
#include "core/interface/pool.glsl"
#include "passes/resources/pool.glsl"
#include "passes/workgroup.glsl"
#include "shading/path_tracer.glsl"
#include "trace/soft_shadow.glsl"

const int fl_pool_slots = FL_POOL_SLOTS;
const int fl_pool_lights = FL_POOL_LIGHTS(int(FL_HAS_ENVIRONMENT), int(FL_HAS_FIRST_LAMP),
                                          int(FL_HAS_SECOND_LAMP), int(FL_HAS_LISTED_LIGHTS));
const int fl_rows_per_slot = FL_POOL_ROWS(fl_pool_lights, int(FL_SUMS_EMISSION));

// ---- The rows

// A row of all the pool's slots lies together, so the threads that read it share cache lines.
int fl_row_index(int slot, int row)
{
    return (int(gl_WorkGroupID.x) * fl_rows_per_slot + row) * fl_pool_slots + slot;
}

vec4 fl_load_row(int slot, int row)
{
    return uintBitsToFloat(fl_pool_rows[fl_row_index(slot, row)]);
}

void fl_store_row(int slot, int row, vec3 xyz, float w)
{
    fl_pool_rows[fl_row_index(slot, row)] = floatBitsToUint(vec4(xyz, w));
}

// The rows have no room for a ray's `part`, so signs encode it. A negative cone spread marks a ray
// within glass, and a negative end of the span marks a shadow ray that passes glass.
fl_ray fl_load_ray(int slot)
{
    uvec4 origin = fl_pool_rows[fl_row_index(slot, FL_ROW_ORIGIN)];
    vec4 direction = fl_load_row(slot, FL_ROW_DIRECTION);
    fl_ray ray;
#if FL_DOUBLE
    uvec4 xy = fl_pool_rows[fl_row_index(slot, FL_ROW_ORIGIN_XY)];
    ray.origin = dvec3(FL_DOUBLES(xy), packDouble2x32(origin.xy));
#else
    ray.origin = uintBitsToFloat(origin.xyz);
#endif
    ray.cone_offset = uintBitsToFloat(origin.w);
    ray.direction = direction.xyz;
    ray.cone_spread = FL_HAS_GLASS ? abs(direction.w) : direction.w;
    ray.part = FL_HAS_GLASS && direction.w < 0.0 ? fl_glass : fl_everything;
    return ray;
}

void fl_store_ray(int slot, fl_ray ray)
{
#if FL_DOUBLE
    fl_pool_rows[fl_row_index(slot, FL_ROW_ORIGIN_XY)] =
        uvec4(unpackDouble2x32(ray.origin.x), unpackDouble2x32(ray.origin.y));
    fl_pool_rows[fl_row_index(slot, FL_ROW_ORIGIN)] =
        uvec4(unpackDouble2x32(ray.origin.z), 0u, floatBitsToUint(ray.cone_offset));
#else
    fl_store_row(slot, FL_ROW_ORIGIN, ray.origin, ray.cone_offset);
#endif
    fl_store_row(slot, FL_ROW_DIRECTION, ray.direction,
                 fl_is_in_glass(ray) ? -ray.cone_spread : ray.cone_spread);
}

fl_sampler fl_load_sampler(int slot)
{
    uvec4 row = fl_pool_rows[fl_row_index(slot, FL_ROW_SAMPLER)];
    return fl_sampler(ivec2(row.xy), int(row.z), row.w);
}

void fl_store_sampler(int slot, fl_sampler rng)
{
    fl_pool_rows[fl_row_index(slot, FL_ROW_SAMPLER)] =
        uvec4(rng.pixel, rng.sample_index, rng.dimension_seed);
}

// A path's small numbers share one float, which holds 24 bits exactly. From the lowest bit up they
// are: bounce, glass_bounces, medium, and the flags seeks_lights and met_glass. Most scenes need
// only `bounce`.
const bool fl_packs_path = FL_HAS_GLASS || FL_HAS_LISTED_LIGHTS || FL_HAS_ATMOSPHERE;
const int fl_path_bits = 7; // for each of the three numbers

fl_path fl_load_path(int slot)
{
    vec4 direct = fl_load_row(slot, FL_ROW_DIRECT), indirect = fl_load_row(slot, FL_ROW_INDIRECT);
    vec4 throughput = fl_load_row(slot, FL_ROW_THROUGHPUT);
    int bits = int(direct.w);
    fl_path path = fl_path(direct.rgb, bits, indirect.rgb, indirect.w, throughput.rgb,
                           throughput.w, 0, false, fl_air, false);
    if (fl_packs_path) {
        path.bounce = int(bitfieldExtract(uint(bits), 0, fl_path_bits));
        path.seeks_lights = ((bits >> (3 * fl_path_bits)) & 1) != 0;
    }
    if (FL_HAS_GLASS) {
        path.glass_bounces = int(bitfieldExtract(uint(bits), fl_path_bits, fl_path_bits));
        path.medium = int(bitfieldExtract(uint(bits), 2 * fl_path_bits, fl_path_bits)) + fl_air;
        path.met_glass = ((bits >> (3 * fl_path_bits)) & 2) != 0;
    }
    return path;
}

void fl_store_path(int slot, fl_path path)
{
    int bits = path.bounce, flags = int(path.seeks_lights) | (int(path.met_glass) << 1);
    if (fl_packs_path)
        bits |= (path.glass_bounces << fl_path_bits) |
                ((path.medium - fl_air) << (2 * fl_path_bits)) | (flags << (3 * fl_path_bits));
    fl_store_row(slot, FL_ROW_DIRECT, path.direct, float(bits));
    fl_store_row(slot, FL_ROW_INDIRECT, path.indirect, path.min_alpha);
    fl_store_row(slot, FL_ROW_THROUGHPUT, path.throughput, path.bsdf_pdf);
}

// A shadow ray that waits in the pool. It has the same origin as its sample's own ray.
struct fl_pooled_shadow_ray {
    vec3 direction;
    vec2 span;
    vec3 radiance; // what it adds if it reaches the light, times the throughput
    int part;
};

fl_pooled_shadow_ray fl_load_shadow_ray(int slot, int index)
{
    vec4 first = fl_load_row(slot, FL_ROW_SHADOW_RAYS + 2 * index);
    vec4 second = fl_load_row(slot, FL_ROW_SHADOW_RAYS + 2 * index + 1);
    bool passes_glass = FL_HAS_GLASS && second.w < 0.0;
    return fl_pooled_shadow_ray(first.xyz, vec2(first.w, passes_glass ? -second.w : second.w),
                                second.rgb, passes_glass ? fl_opaque : fl_everything);
}

void fl_store_shadow_ray(int slot, int index, fl_pooled_shadow_ray shadow)
{
    fl_store_row(slot, FL_ROW_SHADOW_RAYS + 2 * index, shadow.direction, shadow.span.x);
    fl_store_row(slot, FL_ROW_SHADOW_RAYS + 2 * index + 1, shadow.radiance,
                 shadow.part == fl_opaque ? -shadow.span.y : shadow.span.y);
}

// ---- What marching changes. This is in shared memory, so that marching writes to no buffer.

// The kinds of a sample's own ray.
const int fl_no_sample = 0; // the slot has had none yet
const int fl_camera_kind = 1;
const int fl_bounce_kind = 2;
const int fl_last_bounce_kind = 3; // it looks for the sky, and a hit is not shaded
const int fl_no_bounce_kind = 4;   // the path ends after its shadow rays, so its own ray is empty
const int fl_shaft_kind = 5;
const int fl_glow_kind = 6;

// A slot's status is its ray's kind, in the lowest bits, and these flags.
const uint fl_kind_mask = 7u;
const uint fl_found_bit = 1u << 3; // this and the next four are those of fl_hit
const uint fl_on_ground_bit = 1u << 4;
const uint fl_out_of_steps_bit = 1u << 5;
const uint fl_nan_bit = 1u << 6;
const uint fl_glass_exit_bit = 1u << 7;
// From here on, each shadow ray has a bit. It is cleared if the ray is blocked.
const int fl_first_shadow_bit = 8;

shared uint fl_statuses[fl_pool_slots];
// The span of a slot's ray. Once that has ended, x is the distance to its hit, or what it gathered.
shared vec2 fl_spans[fl_pool_slots];

int fl_kind_of(uint status)
{
    return int(status & fl_kind_mask);
}

// Whether the ray is for the shafts or the glow, which come after the path has ended.
bool fl_is_medium(int kind)
{
    return (FL_HAS_SHAFTS && kind == fl_shaft_kind) || (FL_HAS_GLOW && kind == fl_glow_kind);
}

// A shaft's ray needs no cone, so in the pool its cone_offset and cone_spread hold the other two
// members of its fl_shadow_ray.
fl_ray fl_pack_shaft_ray(fl_shadow_ray shadow)
{
    return fl_ray(shadow.ray.origin, shadow.ray.direction, shadow.threshold,
                  shadow.approximation_weight, fl_everything);
}

fl_shadow_ray fl_unpack_shaft_ray(fl_ray ray)
{
    return fl_shadow_ray(fl_make_ray(ray.origin, ray.direction), ray.cone_offset,
                         ray.cone_spread);
}

// Leaves the rays that a sample is to march next. Its shadow rays are stored already.
void fl_queue_rays(int slot, int kind, fl_ray ray, vec2 span, int shadow_rays)
{
    fl_store_ray(slot, ray);
    fl_spans[slot] = span;
    fl_statuses[slot] = uint(kind) | (((1u << shadow_rays) - 1u) << fl_first_shadow_bit);
}

fl_hit fl_load_hit(int slot)
{
    uint status = fl_statuses[slot];
    fl_hit hit = fl_hit_at(fl_spans[slot].x);
    hit.found = (status & fl_found_bit) != 0u;
    hit.on_ground = (status & fl_on_ground_bit) != 0u;
    hit.out_of_steps = (status & fl_out_of_steps_bit) != 0u;
    hit.is_nan = (status & fl_nan_bit) != 0u;
    if (FL_HAS_GLASS && fl_is_in_glass(fl_load_ray(slot)))
        hit.part = (status & fl_glass_exit_bit) != 0u ? fl_glass : fl_opaque;
    return hit;
}

void fl_store_hit(int slot, uint status, fl_hit hit)
{
    fl_spans[slot].x = hit.t;
    fl_statuses[slot] =
        status | (hit.found ? fl_found_bit : 0u) | (hit.on_ground ? fl_on_ground_bit : 0u) |
        (hit.out_of_steps ? fl_out_of_steps_bit : 0u) | (hit.is_nan ? fl_nan_bit : 0u) |
        (hit.part == fl_glass ? fl_glass_exit_bit : 0u);
}

// A thread that works on a sample counts for that sample's pixel.
#if FL_COUNTING
shared uint fl_slot_counts[fl_pool_slots][FL_COUNTS];

void fl_take_counts(int slot)
{
    fl_counts = fl_slot_counts[slot];
    fl_is_own_work = fl_is_own_pixel(fl_load_sampler(slot).pixel);
}

void fl_give_counts(int slot) { fl_slot_counts[slot] = fl_counts; }
#else
void fl_take_counts(int slot) {}
void fl_give_counts(int slot) {}
#endif

// ---- The lists. A barrier must stand between pushing to one and popping from it.

const int fl_marching_list = 0; // samples with a ray to march
const int fl_surface_list = 1;  // those whose ray has hit a surface that is to be shaded
const int fl_ending_list = 2;   // those whose path has ended
const int fl_finished_list = 3; // slots for which no pixel is left; only its length is used
const int fl_lists = 4;
const int fl_no_slot = -1;

shared int fl_list_lengths[fl_lists];
shared int fl_list_slots[fl_finished_list * fl_pool_slots];

void fl_push(int list, int slot)
{
    int place = atomicAdd(fl_list_lengths[list], 1);
    if (list != fl_finished_list) fl_list_slots[list * fl_pool_slots + place] = slot;
}

// Returns fl_no_slot if the list is empty.
int fl_pop(int list)
{
    int place = atomicAdd(fl_list_lengths[list], -1) - 1;
    if (place >= 0) return fl_list_slots[list * fl_pool_slots + place];
    // The list was empty, so undo the decrement.
    atomicMax(fl_list_lengths[list], 0);
    return fl_no_slot;
}

// Call this with the whole workgroup. An empty slot is treated as one whose sample has ended.
void fl_start_pool()
{
    int thread = int(gl_LocalInvocationID.x);
    if (thread < fl_lists) fl_list_lengths[thread] = 0;
    barrier();
    for (int slot = thread; slot < fl_pool_slots; slot += int(gl_WorkGroupSize.x)) {
        fl_statuses[slot] = uint(fl_no_sample);
        fl_push(fl_ending_list, slot);
    }
}

#endif

/* A build without the optional libraries. In every build, this test is linked with the files that
 * stand in for them. */
#include "contour/plan.h"
#include "image/read.h"
#include "support.h"

TEST(an_exr_output_is_refused_before_any_pixel_is_given)
{
    floret_format format;
    CHECK_REFUSED(floret_format_of("a.exr", &format, &err), "a.exr: this build of Floret has no");
    floret_writer_desc desc =
        FLORET_WRITER_DESC(.stream = stdout, .name = "b.exr", .format = FLORET_FORMAT_EXR,
                           .region = {0, 0, 4, 4});
    CHECK_REFUSED(floret_writer_create(&desc, &err), "b.exr: this build of Floret has no OpenEXR");
    OK(floret_format_of("a.pfm", &format, &err));
}

TEST(an_exr_environment_is_refused_and_not_called_damaged)
{
    write_text("sky.exr", "v/1\x01\x02");
    CHECK_REFUSED(image_read_hdr("sky.exr", NULL, &err), "sky.exr: this build of Floret has no");
}

TEST(a_3mf_file_and_simplifying_are_refused_before_any_work)
{
    floret_mesh_format format;
    CHECK_REFUSED(floret_mesh_format_of("a.3mf", &format, &err), "has no libzip");
    OK(floret_mesh_format_of("a.stl", &format, &err));
    floret_mesh_desc desc;
    CHECK_REFUSED(read_mesh_desc(&FLORET_MESH_DESC(.max_triangles = 100), &desc, &err),
                  "has no meshoptimizer");
    OK(read_mesh_desc(&FLORET_MESH_DESC(.size_mm = 100), &desc, &err));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exr_output_is_refused_before_any_pixel_is_given),
        cmocka_unit_test(an_exr_environment_is_refused_and_not_called_damaged),
        cmocka_unit_test(a_3mf_file_and_simplifying_are_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

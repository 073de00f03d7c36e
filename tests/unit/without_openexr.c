/* A build without OpenEXR. This test is linked with image/openexr_absent.c in every build. */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exr_output_is_refused_before_any_pixel_is_given),
        cmocka_unit_test(an_exr_environment_is_refused_and_not_called_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

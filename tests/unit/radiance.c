/* Reading Radiance files. */
#include "base/text.h"
#include "image/image.h"
#include "image/read.h"
#include "scene/environment.h"
#include "support.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#define HEADER "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

/* With this exponent a mantissa is its own value. */
enum { UNIT_EXPONENT = 136 };

static floret_image *read_file(const char *header, const void *pixels, size_t length)
{
    text file = {0};
    text_add(&file, header);
    text_append(&file, pixels, length);
    write_bytes("test.hdr", file.data, file.length);
    text_free(&file);
    return image_read_hdr("test.hdr", NULL, &err);
}

static void check_pixel(const floret_image *image, uint32_t x, uint32_t y, const double rgb[3],
                        double tolerance)
{
    const float *found = (const float *)image_row(image, y) + 3 * x;
    for (size_t i = 0; i < 3; i++)
        CHECK_NEAR(found[i], rgb[i], tolerance);
}

static void check_one_pixel(const char *header, const uint8_t mantissas[3], const double rgb[3],
                            double tolerance)
{
    const uint8_t pixel[4] = {mantissas[0], mantissas[1], mantissas[2], UNIT_EXPONENT};
    floret_image *image = read_file(header, pixel, sizeof pixel);
    OK(image);
    check_pixel(image, 0, 0, rgb, tolerance);
    floret_image_destroy(&image);
}

TEST(all_eight_axis_orders_give_the_same_upright_image)
{
    /* The image has the rows abc and def. */
    static const char *const orders[][2] = {
        {HEADER "-Y 2 +X 3\n", "abcdef"}, {HEADER "-Y 2 -X 3\n", "cbafed"},
        {HEADER "+Y 2 +X 3\n", "defabc"}, {HEADER "+Y 2 -X 3\n", "fedcba"},
        {HEADER "+X 3 -Y 2\n", "adbecf"}, {HEADER "+X 3 +Y 2\n", "daebfc"},
        {HEADER "-X 3 -Y 2\n", "cfbead"}, {HEADER "-X 3 +Y 2\n", "fcebda"}};
    for (size_t i = 0; i < LENGTH(orders); i++) {
        uint8_t pixels[6][4];
        for (size_t p = 0; p < 6; p++)
            memcpy(pixels[p], (uint8_t[]){(uint8_t)orders[i][1][p], 200, 7, UNIT_EXPONENT}, 4);
        floret_image *image = read_file(orders[i][0], pixels, sizeof pixels);
        OK(image);
        CHECK(image->width == 3 && image->height == 2, "wrong size for %s", orders[i][0]);
        for (uint32_t p = 0; p < 6; p++)
            check_pixel(image, p % 3, p / 3, (double[]){'a' + p, 200, 7}, 0);
        floret_image_destroy(&image);
    }
}

TEST(the_headers_that_programs_write_leave_the_pixels_as_they_are)
{
    static const char *const headers[] = {
        "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n",
        "#?AUTOPANO\n# a comment\nGAMMA=1\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n",
        "#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 1\r\n",
        "#?RADIANCE\n\n-Y     1 +X     1\n",
        "#?RADIANCE\nEXPOSURE=2.5\nFORMAT= 32-bit_rle_rgbe \n\n-Y 1 +X 1\n",
        "#?RADIANCE\nin.hdr:\n\tFORMAT=32-bit_rle_xyze\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n",
        "#?RADIANCE\nPRIMARIES=0 0 0 0 0 0 0 0\n\n-Y 1 +X 1\n",
        "#?RADIANCE\nPRIMARIES=0.64 0.33 0.3 0.6 0.15 0.06 0.3127 0.329\n\n-Y 1 +X 1\n",
        "#?RADIANCE\nPRIMARIES= 0.640 0.330 0.290 0.600 0.150 0.060 0.333 0.333\n\n-Y 1 +X 1\n"};
    for (size_t i = 0; i < LENGTH(headers); i++)
        check_one_pixel(headers[i], (uint8_t[]){200, 100, 50}, (double[]){200, 100, 50}, 0);
}

TEST(xyz_and_other_primaries_become_rec709)
{
    /* In Radiance, equal amounts of X, Y and Z are white. */
    const char *xyz = "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n";
    check_one_pixel(xyz, (uint8_t[]){200, 200, 200}, (double[]){200, 200, 200}, 0.01);
    /* This is the X column of Bradford's adaptation from E to D65, followed by XYZ to sRGB. */
    check_one_pixel(xyz, (uint8_t[]){200, 0, 0}, (double[]){629.4, -199.1, 12.7}, 1);
    /* This is the red column of the matrix in ITU-R BT.2407. */
    check_one_pixel("#?RADIANCE\nPRIMARIES=.708 .292 .170 .797 .131 .046 .3127 .3290\n\n"
                    "-Y 1 +X 1\n",
                    (uint8_t[]){200, 0, 0}, (double[]){332.10, -24.92, -3.64}, 0.02);
}

TEST(flat_and_both_run_length_encodings_mix_in_one_file)
{
    enum { E = UNIT_EXPONENT };
    /* The three rows have the older encoding, the newer one, and none. The older one repeats its
     * first pixel 43 + 256 times. */
    static const uint8_t repeated[] = {150, 20, 30, E, 1, 1, 1, 43, 1, 1, 1, 1};
    text pixels = {0};
    text_append(&pixels, (const char *)repeated, sizeof repeated);
    text_append(&pixels, (const char[]){2, 2, 1, 44}, 4);
    for (size_t channel = 0; channel < 4; channel++) {
        uint8_t v = repeated[channel];
        const uint8_t runs[] = {128 + 127, v, 2, v, v, 128 + 127, v, 128 + 44, v};
        text_append(&pixels, (const char *)runs, sizeof runs);
    }
    for (size_t x = 0; x < 300; x++)
        text_append(&pixels, (const char *)repeated, 4);

    floret_image *image = read_file(HEADER "-Y 3 +X 300\n", pixels.data, pixels.length);
    OK(image);
    for (uint32_t p = 0; p < 900; p++)
        check_pixel(image, p % 300, p / 300, (double[]){150, 20, 30}, 0);
    floret_image_destroy(&image);
    for (size_t length = 0; length < pixels.length; length += 7)
        CHECK_REFUSED(read_file(HEADER "-Y 3 +X 300\n", pixels.data, length), "cut short");
    text_free(&pixels);
}

static void write_random_file(const char *path, int width, int height)
{
    size_t count = 3 * (size_t)width * (size_t)height;
    float *values = malloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] =
            i >= 3 && random_below(8) ? values[i - 3] : (float)exp2(random_between(-40, 40));
    assert_true(stbi_write_hdr(path, width, height, 3, values));
    free(values);
}

/* Release 0.1 decoded with stb_image. */
TEST(random_files_decode_to_the_same_bits_as_with_stb_image)
{
    for (int round = 0; round < 40; round++) {
        int width = 1 + (int)random_below(round % 2 ? 12 : 600), height = 1 + (int)random_below(9);
        write_random_file("test.hdr", width, height);
        int channels;
        float *expected = stbi_loadf("test.hdr", &width, &height, &channels, 3);
        floret_image *image = image_read_hdr("test.hdr", NULL, &err);
        OK(image && expected);
        assert_memory_equal(image->pixels, expected, image->row_bytes * image->height);
        stbi_image_free(expected);
        floret_image_destroy(&image);
    }
}

/* Checkpoints of release 0.1 hold this checksum, and frames hold the hash. */
TEST(the_tables_and_the_hash_of_an_environment_never_change)
{
    text file = {0};
    text_add(&file, HEADER "-Y 150 +X 310\n");
    for (uint32_t p = 0; p < 150 * 310; p++) {
        const uint8_t pixel[4] = {(uint8_t)(128 + p % 127), (uint8_t)(p * 7), (uint8_t)(p / 300),
                                  (uint8_t)(p % 1000 ? 120 + p % 13 : 170)};
        text_append(&file, (const char *)pixel, sizeof pixel);
    }
    write_bytes("pinned.hdr", file.data, file.length);
    environment *sky = environment_load("pinned.hdr", &err);
    OK(sky);
    assert_int_equal(sky->file_hash, XXH3_64bits(file.data, file.length));
    assert_int_equal(crc32_z(0, (const Bytef *)sky->words, sky->word_count * 4), 0x3260e2db);
    environment_release(&sky);
    text_free(&file);
}

/* The file repeats each row's first pixel, and so has only 96 KiB. Its floats take 1.5 GiB. */
TEST(an_image_of_16384x8192_opens)
{
    static uint8_t rows[8192][12];
    for (size_t y = 0; y < LENGTH(rows); y++)
        memcpy(rows[y], (uint8_t[]){200, (uint8_t)y, 0, UNIT_EXPONENT, 1, 1, 1, 255, 1, 1, 1, 63},
               sizeof rows[y]);
    floret_image *image = read_file(HEADER "-Y 8192 +X 16384\n", rows, sizeof rows);
    OK(image);
    check_pixel(image, 16383, 8191, (double[]){200, 255, 0}, 0);
    floret_image_destroy(&image);
}

TEST(what_is_wrong_with_a_file_is_named)
{
    static const char *const cases[][2] = {
        {"#?RADIANCE\nFORMAT=32-bit", "cut short within its header"},
        {"#?RADIANCE\nFORMAT=Radiance_spectra\n\n-Y 1 +X 1\n", "FORMAT=Radiance_spectra"},
        {"#?RADIANCE\nPRIMARIES=0.64 0.33\n\n-Y 1 +X 1\n", "eight numbers"},
        {"#?RADIANCE\nPRIMARIES=.3 .3 .3 .3 .3 .3 .3 .3\n\n-Y 1 +X 1\nabcd", "triangle"},
        {HEADER "-Y 1 +Y 1\n", "expected a resolution"},
        {HEADER "1 1\n", "expected a resolution"},
        {HEADER "-Y 0 +X 4\n", "4x0"},
        {HEADER "-Y 8193 +X 16384\n", "16384x8193, but the limit"},
        {HEADER "-Y 99999999999999999999 +X 2\n", "limit"},
        {HEADER "-Y 1 +X 2\nabcd\x01\x01\x01\x02", "scanline 1 of 1"},
        {HEADER "-Y 1 +X 257\n\x02\x02\x01\x01\xff.\xff.\xff.", "scanline 1 of 1"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        CHECK_REFUSED(read_file(cases[i][0], "", 0), cases[i][1]);
        CHECK_CONTAINS(err.message, "test.hdr");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_eight_axis_orders_give_the_same_upright_image),
        cmocka_unit_test(the_headers_that_programs_write_leave_the_pixels_as_they_are),
        cmocka_unit_test(xyz_and_other_primaries_become_rec709),
        cmocka_unit_test(flat_and_both_run_length_encodings_mix_in_one_file),
        cmocka_unit_test(random_files_decode_to_the_same_bits_as_with_stb_image),
        cmocka_unit_test(the_tables_and_the_hash_of_an_environment_never_change),
        cmocka_unit_test(an_image_of_16384x8192_opens),
        cmocka_unit_test(what_is_wrong_with_a_file_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

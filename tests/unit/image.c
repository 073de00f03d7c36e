/* Image files and heatmaps. */
#include "image/image.h"
#include "base/colour.h"
#include "image/stb_write.h"
#include "support.h"

#include <stb_image.h>
#include <zlib.h>

static floret_writer *writer_for(FILE *stream, floret_format format, floret_extent size)
{
    return floret_writer_create(&FLORET_WRITER_DESC(.stream = stream, .name = "test",
                                                    .format = format,
                                                    .region = {0, 0, size.width, size.height}),
                                &err);
}

typedef struct encoded {
    char *bytes;
    size_t length;
} encoded;

/* Writes an image to memory, in bands of random heights. The caller frees the bytes. */
static encoded encode_in_bands(const floret_image *image, floret_format format, uint32_t max_rows)
{
    encoded file = {0};
    FILE *stream = open_memstream(&file.bytes, &file.length);
    floret_writer *writer = writer_for(stream, format, image_size(image));
    OK(writer);
    for (uint32_t top = 0; top < image->height;) {
        floret_image band = *image;
        band.pixels = image_row(image, top);
        band.height = 1 + random_below(max_rows);
        if (band.height > image->height - top) band.height = image->height - top;
        OK(floret_writer_add_rows(writer, &band, &err));
        top += band.height;
    }
    floret_writer_destroy(&writer);
    fclose(stream);
    return file;
}

static uint32_t big_endian_at(const uint8_t *bytes)
{
    return ((uint32_t)bytes[0] << 24) | ((uint32_t)bytes[1] << 16) | ((uint32_t)bytes[2] << 8) |
           bytes[3];
}

/* Checks the checksums of a PNG's chunks and of its zlib stream, both of which stb_image
 * ignores. */
static void check_checksums(encoded file, floret_extent size)
{
    uLongf expected = (1 + 3UL * size.width) * size.height, found = expected;
    uint8_t *joined = malloc(file.length), *inflated = malloc(expected);
    size_t joined_length = 0;
    for (size_t at = 8; at < file.length;) {
        const uint8_t *chunk = (const uint8_t *)file.bytes + at;
        uint32_t length = big_endian_at(chunk);
        assert_int_equal(crc32(0, chunk + 4, length + 4), big_endian_at(chunk + 8 + length));
        if (memcmp(chunk + 4, "IDAT", 4) == 0) {
            memcpy(joined + joined_length, chunk + 8, length);
            joined_length += length;
        }
        at += 12 + length;
    }
    assert_int_equal(uncompress(inflated, &found, joined, joined_length), Z_OK);
    assert_int_equal(found, expected);
    free(joined);
    free(inflated);
}

TEST(a_png_decodes_to_its_pixels_and_its_bytes_do_not_depend_on_the_bands)
{
    static const floret_extent sizes[] = {{1, 1}, {3, 700}, {517, 400}, {9000, 37}, {4096, 32}};
    for (size_t s = 0; s < LENGTH(sizes); s++) {
        floret_image *image = image_create(sizes[s], 4, false, &err);
        uint8_t *pixels = image->pixels;
        size_t count = (size_t)image->width * image->height;
        for (size_t i = 0; i < 4 * count; i++)
            pixels[i] = (uint8_t)(i / 5000 % 2 ? random_below(256) : i / 64);
        encoded whole = encode_in_bands(image, FLORET_FORMAT_PNG, 1 << 30);
        encoded banded = encode_in_bands(image, FLORET_FORMAT_PNG, image->height / 2 + 1);
        assert_int_equal(whole.length, banded.length);
        assert_memory_equal(whole.bytes, banded.bytes, whole.length);
        check_checksums(whole, sizes[s]);
        int width, height, channels;
        uint8_t *decoded = stbi_load_from_memory((uint8_t *)whole.bytes, (int)whole.length, &width,
                                                 &height, &channels, 3);
        CHECK(decoded && width == (int)image->width && height == (int)image->height, "not decoded");
        for (size_t i = 0; i < count; i++)
            assert_memory_equal(decoded + 3 * i, pixels + 4 * i, 3);
        stbi_image_free(decoded);
        free(whole.bytes);
        free(banded.bytes);
        floret_image_destroy(&image);
    }
}

TEST(a_plain_png_is_the_rgb_of_its_image_whatever_the_channels_and_the_gaps)
{
    for (uint32_t channels = 3; channels <= 4; channels++) {
        floret_image *wide = image_create((floret_extent){40, 9}, channels, false, &err);
        OK(wide);
        for (size_t i = 0; i < wide->row_bytes * wide->height; i++)
            ((uint8_t *)wide->pixels)[i] = (uint8_t)random_below(256);
        floret_image part = *wide;
        part.width = 31;
        assert_true(stb_can_write_png(&part));
        OK(floret_image_save(&part, "plain.png", &err));
        int width, height, found_channels;
        uint8_t *decoded = stbi_load("plain.png", &width, &height, &found_channels, 0);
        CHECK(decoded && width == 31 && height == 9 && found_channels == 3, "not decoded");
        for (uint32_t y = 0; y < part.height; y++)
            for (size_t x = 0; x < part.width; x++)
                assert_memory_equal(decoded + 3 * (y * part.width + x),
                                    (uint8_t *)image_row(&part, y) + channels * x, 3);
        stbi_image_free(decoded);
        floret_image_destroy(&wide);
    }
}

TEST(a_plain_png_reports_a_full_stream_and_keeps_within_stbs_sizes)
{
    uint8_t rgb[3] = {0};
    floret_image image = {.width = 1, .height = 1, .channels = 3, .row_bytes = 3, .pixels = rgb};
    char room[16];
    FILE *full = fmemopen(room, sizeof room, "w");
    assert_false(floret_image_write(&image, full, "full.png", FLORET_FORMAT_PNG, &err));
    CHECK_CONTAINS(err.message, "cannot write full.png");
    fclose(full);
    image.width = 0;
    CHECK_REFUSED(floret_image_save(&image, "empty.png", &err), "0x1");
    assert_false(
        stb_can_write_png(&(floret_image){.width = 32768, .height = 16384, .channels = 4}));
}

TEST(a_pfm_runs_from_the_bottom)
{
    float rows[] = {1, 2, 3, INFINITY}, expected[] = {3, INFINITY, 1, 2};
    floret_image image = {
        .width = 2, .height = 2, .channels = 1, .is_float = true, .row_bytes = 8, .pixels = rows};
    encoded file = encode_in_bands(&image, FLORET_FORMAT_PFM, 1);
    assert_int_equal(file.length, 12 + sizeof rows);
    assert_memory_equal(file.bytes, "Pf\n2 2\n-1.0\n", 12);
    assert_memory_equal(file.bytes + 12, expected, sizeof expected);
    free(file.bytes);
}

TEST(an_unknown_format_or_a_size_beyond_its_limits_is_refused_at_the_start)
{
    CHECK_REFUSED(writer_for(stdout, (floret_format)9, (floret_extent){8, 8}),
                  "unknown image format");
    CHECK_REFUSED(writer_for(stdout, FLORET_FORMAT_JPEG, (floret_extent){70000, 8}), "65535");
    CHECK_REFUSED(writer_for(stdout, FLORET_FORMAT_JPEG, (floret_extent){32768, 16384}), "limit");
}

static double luminance(const uint8_t *rgb)
{
    return 0.2126 * srgb_decode(rgb[0] / 255.0) + 0.7152 * srgb_decode(rgb[1] / 255.0) +
           0.0722 * srgb_decode(rgb[2] / 255.0);
}

TEST(a_heatmap_brightens_with_its_value_and_a_fixed_scale_ignores_the_data)
{
    float ramp[33], marks[33] = {[32] = 1};
    for (size_t i = 0; i < LENGTH(ramp); i++)
        ramp[i] = (float)i;
    floret_image values = {.width = 33,
                           .height = 1,
                           .channels = 1,
                           .is_float = true,
                           .row_bytes = sizeof ramp,
                           .pixels = ramp};
    floret_image marked = values, first_half = values;
    marked.pixels = marks;
    first_half.width = 16;
    assert_true(floret_heatmap_max(&values) == 32 && floret_heatmap_max(&first_half) == 16);
    floret_image *plain = floret_heatmap(&FLORET_HEATMAP_DESC(.values = &values), &err);
    floret_image *half =
        floret_heatmap(&FLORET_HEATMAP_DESC(.values = &first_half, .max = 32), &err);
    floret_image *full = floret_heatmap(
        &FLORET_HEATMAP_DESC(.values = &values, .marks = &marked, .legend = "Steps"), &err);
    OK(plain && half && full);
    /* Only the last pixel is marked, and it starts at byte 96. */
    const uint8_t *colours = plain->pixels, *mark = (const uint8_t *)full->pixels + 96;
    for (size_t i = 1; i < LENGTH(ramp); i++) {
        assert_true(luminance(colours + 3 * i) > luminance(colours + 3 * (i - 1)));
        assert_memory_not_equal(mark, colours + 3 * i, 3);
    }
    assert_memory_equal(half->pixels, colours, half->row_bytes);
    assert_memory_equal(full->pixels, colours, 96);
    assert_true(full->height > 30);
    floret_image_destroy(&plain);
    floret_image_destroy(&half);
    floret_image_destroy(&full);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_decodes_to_its_pixels_and_its_bytes_do_not_depend_on_the_bands),
        cmocka_unit_test(a_plain_png_is_the_rgb_of_its_image_whatever_the_channels_and_the_gaps),
        cmocka_unit_test(a_plain_png_reports_a_full_stream_and_keeps_within_stbs_sizes),
        cmocka_unit_test(a_pfm_runs_from_the_bottom),
        cmocka_unit_test(an_unknown_format_or_a_size_beyond_its_limits_is_refused_at_the_start),
        cmocka_unit_test(a_heatmap_brightens_with_its_value_and_a_fixed_scale_ignores_the_data),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

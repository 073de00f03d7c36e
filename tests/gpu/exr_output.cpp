/* The OpenEXR files that Floret writes, as OpenEXR reads them back. */
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfThreading.h>

#include <fstream>
#include <iterator>
#include <string>
#include <thread>
#include <vector>

#include <unistd.h>

#include "support_cxx.h"

namespace
{

using Imath::Box2i;

const char *const path = "test.exr";
constexpr uint32_t all_layers = LAYER(LINEAR) | LAYER(ALPHA) | LAYER(DEPTH) | LAYER(NORMAL) |
                                LAYER(POSITION) | LAYER(ALBEDO) | LAYER(MEAN_NORMAL);

const floret_result *render_sphere(const char *keys, const char *settings)
{
    return render(scene_of("sphere", "samples=4 %s", keys), settings_of("size=40x36 %s", settings),
                  all_layers);
}

void save(const floret_result *result)
{
    FILE *stream = fopen(path, "wb");
    OK(floret_result_write_exr(result, stream, path, &err));
    fclose(stream);
}

std::vector<float> read_channel(const char *name)
{
    Imf::InputFile file(path);
    CHECK(file.header().channels().findChannel(name), "there is no channel %s", name);
    const Box2i &window = file.header().dataWindow();
    std::vector<float> values(static_cast<size_t>((window.size().x + 1) * (window.size().y + 1)));
    Imf::FrameBuffer buffer;
    buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), window));
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
    return values;
}

void check_channel(const char *name, const floret_result *result, floret_layer layer, size_t index)
{
    std::vector<float> found = read_channel(name);
    assert_int_equal(found.size(), pixel_count(result));
    size_t channels = floret_result_layer(result, layer)->channels;
    for (size_t i = 0; i < found.size(); i++)
        CHECK(found[i] == floats_of(result, layer)[i * channels + index], "%s differs", name);
}

void check_windows(const Box2i &data, const Box2i &display)
{
    Imf::InputFile file(path);
    assert_true(file.header().dataWindow() == data);
    assert_true(file.header().displayWindow() == display);
}

TEST(a_region_keeps_its_place_and_every_layer_its_values)
{
    const floret_result *result = render_sphere("", "region=8,5,20,19");
    save(result);
    check_windows({{8, 5}, {27, 23}}, {{0, 0}, {39, 35}});
    check_channel("Z", result, FLORET_LAYER_DEPTH, 0);
    for (size_t i = 0; i < 3; i++) {
        std::string axis(1, "XYZ"[i]), colour(1, "RGB"[i]);
        check_channel(colour.c_str(), result, FLORET_LAYER_LINEAR, i);
        check_channel(("normal." + axis).c_str(), result, FLORET_LAYER_NORMAL, i);
        check_channel(("position." + axis).c_str(), result, FLORET_LAYER_POSITION, i);
        check_channel(("albedo." + colour).c_str(), result, FLORET_LAYER_ALBEDO, i);
        check_channel(("mean_normal." + axis).c_str(), result, FLORET_LAYER_MEAN_NORMAL, i);
    }
}

TEST(a_white_unit_balls_albedo_is_its_coverage_and_its_mean_normal_is_its_position)
{
    save(render_sphere("colour.gradient=white", ""));
    std::vector<float> coverage = read_channel("coverage");
    for (const char *name : {"albedo.R", "albedo.G", "albedo.B"}) {
        std::vector<float> albedo = read_channel(name);
        for (size_t i = 0; i < albedo.size(); i++)
            CHECK_NEAR(albedo[i], coverage[i], 1e-5);
    }
    /* On a unit ball the normal is the position. It turns by under 0.3 within a covered pixel. */
    size_t covered = 0;
    for (std::string axis : {"X", "Y", "Z"}) {
        std::vector<float> normal = read_channel(("mean_normal." + axis).c_str());
        std::vector<float> position = read_channel(("position." + axis).c_str());
        for (size_t i = 0; i < normal.size(); i++) {
            if (coverage[i] == 0) CHECK_NEAR(normal[i], 0, 0);
            if (coverage[i] < 1) continue;
            CHECK_NEAR(normal[i], position[i], 0.3);
            covered++;
        }
    }
    CHECK(covered > 300, "the ball covers too few pixels");
}

TEST(an_opaque_render_has_an_alpha_of_one_and_its_coverage_apart)
{
    const floret_result *result = render_sphere("", "region=1,2,30,33");
    save(result);
    CHECK(floats_of(result, FLORET_LAYER_ALPHA)[0] == 0, "the first pixel should show the sky");
    for (float alpha : read_channel("A"))
        CHECK_NEAR(alpha, 1, 0);
    check_channel("coverage", result, FLORET_LAYER_ALPHA, 0);
}

TEST(a_transparent_render_is_premultiplied_by_its_coverage)
{
    const floret_result *result = render_sphere("film.transparent=true", "");
    save(result);
    check_windows({{0, 0}, {39, 35}}, {{0, 0}, {39, 35}});
    check_channel("A", result, FLORET_LAYER_ALPHA, 0);
    CHECK_NEAR(read_channel("A")[0], 0, 0);
    CHECK_NEAR(read_channel("B")[0], 0, 0);
}

/* Writes one float for each pixel through a writer, with no render. Returns whether the writer
 * accepted it. */
bool write_region(floret_rect region, floret_extent full_size, std::vector<float> values)
{
    floret_writer_desc desc = {};
    desc.size = sizeof desc;
    desc.stream = fopen(path, "wb");
    desc.name = path;
    desc.format = FLORET_FORMAT_EXR;
    desc.region = region;
    desc.full_size = full_size;
    floret_writer *writer = floret_writer_create(&desc, &err);
    size_t row_bytes = region.width * sizeof(float);
    floret_image rows = {region.width, region.height, 1, true, row_bytes, values.data()};
    bool ok = writer && floret_writer_add_rows(writer, &rows, &err);
    floret_writer_destroy(&writer);
    fclose(desc.stream);
    return ok;
}

TEST(a_writer_places_its_region_in_the_full_size)
{
    const std::vector<float> values = {1, 2, 3, 4, 5, INFINITY};
    OK(write_region({7, 8, 3, 2}, {10, 20}, values));
    check_windows({{7, 8}, {9, 9}}, {{0, 0}, {9, 19}});
    assert_true(read_channel("Y") == values);
    OK(write_region({7, 8, 3, 2}, {0, 0}, values));
    check_windows({{0, 0}, {2, 1}}, {{0, 0}, {2, 1}});
    CHECK_REFUSED(write_region({8, 8, 3, 2}, {10, 20}, values), "within the full size 10x20");
}

/* The thread pool belongs to the host program, which may set it as it likes. */
TEST(a_pipe_gets_the_same_bytes_whatever_threads_openexr_has)
{
    const floret_result *result = render_sphere("", "");
    save(result);
    assert_int_equal(Imf::globalThreadCount(), 0);
    std::ifstream saved(path, std::ios::binary);
    const std::string expected(std::istreambuf_iterator<char>(saved), {});

    int ends[2];
    assert_int_equal(pipe(ends), 0);
    std::string found;
    std::thread reader([&] {
        char bytes[4096];
        for (ssize_t count; (count = read(ends[0], bytes, sizeof bytes)) > 0;)
            found.append(bytes, static_cast<size_t>(count));
    });
    Imf::setGlobalThreadCount(3);
    FILE *stream = fdopen(ends[1], "wb");
    bool ok = floret_result_write_exr(result, stream, "pipe", &err);
    fclose(stream);
    reader.join();
    close(ends[0]);
    Imf::setGlobalThreadCount(0);
    OK(ok);
    assert_true(found == expected);
}

/* One pixel fits in the stream's buffer, so its error shows only when that is flushed. */
TEST(a_full_disk_is_reported)
{
    for (const char *settings : {"", "region=0,0,1,1"}) {
        FILE *stream = fopen("/dev/full", "wb");
        assert_false(floret_result_write_exr(render_sphere("", settings), stream, "a.exr", &err));
        assert_string_equal(err.message, "cannot write a.exr: No space left on device");
        fclose(stream);
    }
}

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_region_keeps_its_place_and_every_layer_its_values),
        cmocka_unit_test(
            a_white_unit_balls_albedo_is_its_coverage_and_its_mean_normal_is_its_position),
        cmocka_unit_test(an_opaque_render_has_an_alpha_of_one_and_its_coverage_apart),
        cmocka_unit_test(a_transparent_render_is_premultiplied_by_its_coverage),
        cmocka_unit_test(a_writer_places_its_region_in_the_full_size),
        cmocka_unit_test(a_pipe_gets_the_same_bytes_whatever_threads_openexr_has),
        cmocka_unit_test(a_full_disk_is_reported),
    };
    return RUN_GPU_TESTS(tests);
}

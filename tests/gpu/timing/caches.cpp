#include "timed_rig.hpp"

namespace vaquita::test {
namespace {

/// Each position is a line of its own, and positions 32 apart share a set.
struct VertexCacheRig : TimedRig {
  VertexCacheRig() {
    set(cp::ArrayStride{line_size});
    set(cp::VcdLow{.position = AttributeMode::index16});
  }

  u64 misses(const std::vector<int>& indices) {
    return last_draw([&] {
             begin_draw(Primitive::points, 0, static_cast<u16>(indices.size()));
             for (const int index : indices) put(static_cast<u16>(index));
           })
        .vertex_misses;
  }
};

TEST_CASE_METHOD(VertexCacheRig, "The vertex cache holds 8 KB until it is invalidated") {
  const std::vector<int> fitting = sweep(Sweep::full, 0, 255, 0);
  CHECK(misses(fitting) == 256);
  CHECK(misses(fitting) == 0);
  invalidate_vertex_cache();
  CHECK(misses(fitting) == 256);
  CHECK(misses(sweep(Sweep::full, 0, 511, 0)) == 256);
  CHECK(misses(fitting) == 256);
}

TEST_CASE_METHOD(VertexCacheRig,
                 "Each set of the vertex cache drops its least recently used line") {
  CHECK(misses({0, 32, 64, 96, 128, 160, 192, 224, 0, 256}) == 9);
  CHECK(misses({0, 64}) == 0);
  CHECK(misses({32}) == 1);
}

TEST_CASE_METHOD(VertexCacheRig,
                 "An attribute may straddle two lines, and a skipped one reads none") {
  set(cp::ArrayBase{24});
  CHECK(misses({0, 0xFFFF}) == 2);
}

struct TextureCacheRig : TimedRig {
  TextureCacheRig() { show_texture(); }

  u64 misses(TextureShape shape, u32 address = texture_address(0)) {
    bind_texture(0, shape, address);
    const Window all{0, 0, static_cast<float>(shape.width), static_cast<float>(shape.height)};
    return last_draw([&] { fill({0, 0, 512, 256}, white, all); }).texture_misses;
  }
};

TEST_CASE_METHOD(TextureCacheRig,
                 "A texture that fits its region misses once, whatever its shape") {
  const TextureShape shape = GENERATE(TextureShape{TextureFormat::rgb565, 128, 128},
                                      TextureShape{TextureFormat::i4, 1024, 32},
                                      TextureShape{TextureFormat::rgba8, 32, 256});
  CHECK(misses(shape) == shape.size() / line_size);
  CHECK(misses(shape) == 0);

  SECTION("until its own region is invalidated") {
    set(bp::TextureInvalidate{.start = 16, .log2_size = 4});
    CHECK(misses(shape) == 0);
    set(bp::TextureInvalidate{.log2_size = 4});
  }
  SECTION("until another takes its place") { misses(shape, texture_address(1)); }
  CHECK(misses(shape) == shape.size() / line_size);
}

TEST_CASE_METHOD(TextureCacheRig, "A texture that does not fit misses every time") {
  const TextureShape shape{TextureFormat::rgb565, 256, 256};
  misses(shape);
  CHECK(misses(shape) >= shape.size() / line_size * 3 / 4);
  set(bp::TextureEvenRegion{.width_code = 4, .height_code = 4});
  misses(shape);
  CHECK(misses(shape) == 0);
}

TEST_CASE_METHOD(TextureCacheRig, "A shrunken texture costs every tile that a pixel lands in") {
  // Four texels to a pixel, down the screen, put each row of pixels in a row of tiles of its own.
  const TextureShape shape{TextureFormat::rgb565, 1024, 1024};
  CHECK(misses(shape) == within_percent(5, shape.size() / line_size));
}

TEST_CASE_METHOD(TextureCacheRig, "A small draw's misses are exact, and a large one's are close") {
  // At one texel to a pixel, each 4x4 pixels are a tile. No row of them is a whole number of runs.
  bind_texture(0, {TextureFormat::rgb565, 512, 256}, texture_address(0));
  const auto misses_of = [&](int width, int height) {
    invalidate_textures();
    const Window window{0, 0, static_cast<float>(width), static_cast<float>(height)};
    return last_draw([&] { fill({0, 0, width, height}, white, window); }).texture_misses;
  };
  CHECK(misses_of(20, 12) == 5 * 3);
  CHECK(misses_of(204, 200) == within_percent(2, 51 * 50));
}

TEST_CASE_METHOD(TextureCacheRig, "Layers of a shrunken texture are reported a part at a time") {
  struct LargestPart : Observer {
    std::size_t size = 0;
    Watch watch() const override { return {.texture_tiles = true}; }
    void on_texture_tiles(u64, std::span<const TextureTile> tiles) override {
      size = std::max(size, tiles.size());
    }
  } largest;
  const ObserverHandle observing = gpu().observe(largest);

  // Each of the 128x32 pixels has a tile to itself, and a screen tile's do not fit the cache.
  constexpr u64 layers = 60;
  constexpr u64 tiles_per_layer = 128 * 32;
  bind_texture(0, {TextureFormat::rgb565, 512, 128}, texture_address(0));
  set(bp::TextureEvenRegion{.width_code = 1, .height_code = 1});
  const std::vector<Vertex> layer{{0, 0, 0.5F, white, 0, 0},
                                  {128, 0, 0.5F, white, 512, 0},
                                  {128, 32, 0.5F, white, 512, 128},
                                  {0, 32, 0.5F, white, 0, 128}};
  std::vector<Vertex> all;
  for (u64 count = 0; count < layers; ++count) {
    draw(Primitive::quads, layer);
    all.insert(all.end(), layer.begin(), layer.end());
  }
  draw(Primitive::quads, all);
  const std::vector<DrawTiming> draws = end_frame().draws;

  REQUIRE(draws.size() == layers + 1);
  CHECK(std::all_of(draws.begin(), draws.end() - 1, [](const DrawTiming& one) {
    return one.texture_misses == within_percent(5, tiles_per_layer);
  }));
  CHECK(draws.back().texture_misses == within_percent(5, layers * tiles_per_layer));
  CHECK(draws.back().pixels_shaded == layers * tiles_per_layer);
  CHECK(largest.size < 40'000);
}

TEST_CASE_METHOD(TextureCacheRig, "An invalidation between queued draws empties the cache there") {
  const TextureShape shape{TextureFormat::rgb565, 64, 64};
  bind_texture(0, shape, texture_address(0));
  for (int draw = 0; draw < 4; ++draw) {
    if (draw == 2) invalidate_textures();
    fill({0, 0, 64, 64}, white, {0, 0, 64, 64});
  }
  std::vector<u64> lines;
  for (const DrawTiming& draw : end_frame().draws) lines.push_back(draw.texture_misses);
  CHECK(lines == std::vector<u64>{256, 0, 256, 0});
}

TEST_CASE_METHOD(TextureCacheRig, "A preloaded texture never misses") {
  change(&bp::TextureEvenRegion::preloaded, true);
  CHECK(misses({TextureFormat::rgb565, 256, 256}) == 0);
}

TEST_CASE("A Wii reads MEM2 more slowly than MEM1") {
  TimedRig rig(Console::wii);
  const auto preload_from = [&](u32 address) {
    rig.set(bp::PreloadSource{address / line_size});
    return rig.time([&] { rig.set(bp::Preload{.tiles = 10'000}); });
  };
  CHECK(preload_from(0) == within_percent(2, 20'000));
  CHECK(preload_from(Memory::mem2_address) == within_percent(2, 60'000));
}

}  // namespace
}  // namespace vaquita::test

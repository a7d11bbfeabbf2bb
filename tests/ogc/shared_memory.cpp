// The rules for memory that a program shares with the GPU.
#include <sys/mman.h>

#include "ogc/bench.hpp"

namespace vaquita::test {
namespace {

void draw_with(const void* texels, u16 size = 8, u8 format = GX_TF_I8) {
  GXTexObj texture;
  GX_InitTexObj(&texture, texels, size, size, format, GX_CLAMP, GX_CLAMP, GX_FALSE);
  GX_InitTexObjFilterMode(&texture, GX_NEAR, GX_NEAR);
  GX_InvalidateTexAll();
  Bench::textured_square(texture);
}

constexpr u32 copy_size = 16 * 16 * 4;

void copy_to(void* target) {
  GX_SetTexCopySrc(0, 0, 16, 16);
  GX_SetTexCopyDst(16, 16, GX_TF_RGBA8, GX_FALSE);
  GX_CopyTex(target, GX_FALSE);
}

/// Stands for each thing that a program does with a buffer, by a letter.
void act(char step, GpuBytes& buffer) {
  u8* bytes = buffer.data();
  if (step == 'c') copy_to(bytes);
  if (step == 'd') GX_DrawDone();
  if (step == 'f') DCFlushRange(bytes, copy_size);
  if (step == 'i') DCInvalidateRange(bytes, copy_size);
  if (step == 'k') std::ignore = MEM_K0_TO_K1(bytes);
  if (step == 'n') GX_SetDrawDone();
  if (step == 'p') GX_PixModeSync();
  if (step == 'r') CHECK(*static_cast<volatile u8*>(&bytes[1]) == 200);
  if (step == 's') DCStoreRange(bytes, copy_size);
  if (step == 't') draw_with(bytes, 16, GX_TF_RGBA8);
  if (step == 'v') VIDEO_WaitVSync();
  if (step == 'w') GX_WaitDrawDone();
  if (step == 'z') std::ranges::fill(buffer, 0);
  if (step == 'o') {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
    std::setbuf(file.get(), nullptr);
    CHECK(std::fwrite(bytes, 1, copy_size, file.get()) == copy_size);
  }
  if (step == 'l') {
    GX_BeginDispList(bytes, copy_size);
    GX_InvVtxCache();
    GX_EndDispList();
  }
}

}  // namespace

TEST_CASE_METHOD(Bench, "what the GPU writes needs a wait, and a cache that holds none of it") {
  const std::string early = "copy-read-before-draw-done";
  const auto [steps, rule] = GENERATE_COPY(table<std::string, std::string>({
      {"icdr icdr", ""},
      {"cdir cdir", ""},
      {"cvr", ""},
      {"cdo", ""},
      {"cnwr", ""},
      {"cpftt cpft dr", ""},
      {"k cdr cdr", ""},
      {"zic", ""},
      {"zfc", ""},
      {"zil", ""},
      {"cpir", early},
      {"cpto", early},
      {"ncwr", early},
      {"icdr cdr", "copy-read-from-cache"},
      {"cdrs cdr", "copy-read-from-cache"},
      {"zc", "copy-over-cached-data"},
      {"zl", "copy-over-cached-data"},
      {"zit", "unflushed-data"},
  }));
  INFO(steps);
  use_flat_color();
  square(16, 0xC80000FF);
  GpuBytes buffer(copy_size, std::nullopt);
  for (const char step : steps + "d") act(step, buffer);
  CHECK(rules() == (rule.empty() ? Rules{} : Rules{rule}));
}

TEST_CASE_METHOD(Bench, "a misaligned texture is read from the start of its line") {
  GpuBytes texels(96, 0);
  std::fill_n(&texels[8], 64, 200);
  DCFlushRange(texels.data(), 96);
  draw_with(&texels[8]);
  CHECK(std::array{pixel(0, 0).r, pixel(0, 2).r} == std::array<u8, 2>{0, 200});
  CHECK(rules() == Rules{"misaligned-buffer"});
}

TEST_CASE_METHOD(Bench, "a texture from malloc is reported even if it happens to be aligned") {
  std::vector<std::unique_ptr<u8[]>> blocks;
  do {
    blocks.push_back(std::make_unique<u8[]>(64));
  } while (ogc::address_of(blocks.back().get()) % 32 != 0 && blocks.size() < 100);
  DCFlushRange(blocks.back().get(), 64);
  draw_with(blocks.back().get());
  CHECK(rules() == Rules{"misaligned-buffer"});
}

TEST_CASE_METHOD(Bench, "the GPU stays inside a buffer that is too short") {
  alignas(32) static std::array<u8, 32> variable;
  GpuBytes block(32, 200);
  u8* buffer = GENERATE(false, true) ? variable.data() : block.data();
  std::fill_n(buffer, 32, 200);
  DCFlushRange(buffer, 64);
  const auto what_follows = [&] {
    std::array<u8, 64> bytes{};
    ogc::copy_unowned(buffer + 32, bytes);
    return bytes;
  };
  SECTION("a texture") {
    draw_with(buffer);
    CHECK(std::array{pixel(0, 0).r, pixel(0, 15).r} == std::array<u8, 2>{200, 0});
  }
  SECTION("an array") {
    GX_SetArray(GX_POSMTXARRAY, buffer, 48);
    GX_LoadPosMtxIdx(0, GX_PNMTX1);
  }
  SECTION("a copy, a display copy or a list") {
    const int kind = GENERATE(0, 1, 2);
    const auto before = what_follows();
    if (kind == 0) copy_to(buffer);
    if (kind == 1) GX_CopyDisp(buffer, GX_FALSE);
    if (kind == 2) {
      GX_BeginDispList(buffer, 256);
      square(16, 0);
      GX_EndDispList();
    }
    GX_DrawDone();
    DCInvalidateRange(buffer, 32);
    CHECK(*static_cast<volatile u8*>(buffer) != 200);
    // What follows a variable is another, which may change by itself, but not into the copy's
    // alpha.
    CHECK(std::ranges::count(what_follows(), 255) <= std::ranges::count(before, 255) + 4);
    if (buffer == block.data()) CHECK(what_follows() == before);
  }
  CHECK(std::ranges::count(rules(), "buffer-overrun") == 1);
}

TEST_CASE_METHOD(Bench, "a texture is not read once it is freed, or if its draw has no size") {
  GXTexObj texture;
  const bool freed = GENERATE(false, true);
  auto texels = std::make_unique<GpuBytes>(32, 0);
  GX_InitTexObj(&texture, texels->data(), 1024, 1024, GX_TF_I8, GX_CLAMP, GX_CLAMP, GX_FALSE);
  textured_square(GXTexObj{});
  GX_LoadTexObj(&texture, GX_TEXMAP0);
  if (freed) texels.reset();
  square(freed ? 16 : 0, 0);
  CHECK(rules() == (freed ? Rules{"freed-buffer"} : Rules{}));
}

TEST_CASE_METHOD(Bench, "a mipmap is read to its last level, which stands for any beyond it") {
  const std::size_t page = ogc::host_page_size();
  auto* pages = static_cast<u8*>(
      mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  mprotect(pages + page, page, PROT_NONE);
  // The levels of 8, 4, 2 and 1 texels take two tiles, and then one each.
  const bool whole = GENERATE(true, false);
  const u32 size = whole ? 5 * 32 : 4 * 32;
  u8* texels = pages + page - size;
  std::fill_n(pages + page - 32, 32, 200);
  DCFlushRange(texels, size);
  GXTexObj texture;
  GX_InitTexObj(&texture, texels, 8, 8, GX_TF_I8, GX_CLAMP, GX_CLAMP, GX_TRUE);
  GX_InitTexObjLOD(&texture, GX_NEAR_MIP_NEAR, GX_NEAR, 6, 10, 0, GX_FALSE, GX_FALSE, GX_ANISO_1);
  textured_square(texture);
  CHECK(pixel().r == (whole ? 200 : 0));
  CHECK(rules() == (whole ? Rules{} : Rules{"buffer-overrun"}));
  show();
  munmap(pages, 2 * page);
}

// NOLINTBEGIN(performance-no-int-to-ptr): that is what the macros are for.
TEST_CASE_METHOD(Bench, "a physical address can be added to and given to GX, but is no pointer") {
  GpuBytes texels(128, 0);
  std::fill_n(&texels[64], 64, 200);
  DCFlushRange(texels.data(), 128);
  const std::uintptr_t address = MEM_VIRTUAL_TO_PHYSICAL(texels.data());
  CHECK(MEM_VIRTUAL_TO_PHYSICAL(&texels[65]) == address + 65);
  CHECK(MEM_PHYSICAL_TO_K0(address + 65) == &texels[65]);
  draw_with(reinterpret_cast<void*>(address + 64));
  CHECK(pixel().r == 200);
  CHECK(printed.empty());

  GXTexObj texture;
  GX_InitTexObjData(&texture, texels.data());
  DCFlushRange(GX_GetTexObjData(&texture), 128);
  GX_Flush();
  std::ignore = MEM_PHYSICAL_TO_K0(texels.data());
  CHECK(rules() == Rules{"physical-address", "physical-address"});
}
// NOLINTEND(performance-no-int-to-ptr)

TEST_CASE_METHOD(Bench, "a clear of the XFB on the screen tears, unless it is at the retrace") {
  VIDEO_SetNextFramebuffer(framebuffer.get());
  VIDEO_SetBlack(false);
  VIDEO_Flush();
  const bool late = GENERATE(false, true);
  for (int frame = 0; frame < 3; ++frame) {
    CHECK(printed.empty());  // The first two clears are forgiven.
    VIDEO_WaitVSync();
    if (late) console.scheduler.sleep(ogc::ticks_per_second / 200);
    GX_CopyDisp(framebuffer.get(), GX_TRUE);
  }
  CHECK(rules() == (late ? Rules{"copy-to-displayed-xfb"} : Rules{}));
}

}  // namespace vaquita::test

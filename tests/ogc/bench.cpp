#include "ogc/bench.hpp"

#include <malloc.h>

#include <vaquita/stream/player.hpp>

namespace vaquita::test {
namespace {

alignas(32) std::array<u8, GX_FIFO_MINSIZE> fifo_memory;

}  // namespace

GpuBytes::GpuBytes(std::size_t size, std::optional<u8> fill)
    : std::span<u8>(static_cast<u8*>(memalign(32, size)), size), block_(data(), std::free) {
  if (fill) std::ranges::fill(*this, *fill);
}

GpuBytes::GpuBytes(const std::vector<u8>& bytes) : GpuBytes(bytes.size(), std::nullopt) {
  std::ranges::copy(bytes, begin());
  DCFlushRange(data(), static_cast<u32>(size()));
}

Bench::Bench(const ogc::Settings& settings)
    : console(ogc::restart_runtime(settings, {.threads = 1})),
      framebuffer(SYS_AllocateFramebuffer(VIDEO_GetPreferredMode(nullptr)), std::free) {
  console.print = [this](const std::string& line) { printed.push_back(line); };
  console.on_stop = [this](Feed::Stop stop, const Frame& pass) {
    if (stop == Feed::Stop::display_copy) frames.push_back(pass);
  };
  VIDEO_Init();
  GX_Init(fifo_memory.data(), fifo_memory.size());
}

Bench::~Bench() { ogc::restart_runtime({}, {.threads = 1}); }

std::string Bench::sent(const std::function<void()>& calls) {
  const GpuBytes list(4096, std::nullopt);
  GX_BeginDispList(list.data(), static_cast<u32>(list.size()));
  Decoder decoder(ogc::gx().gpu().registers());
  calls();
  const ByteSpan commands = list.first(GX_EndDispList());
  std::string text;
  decoder.scan(commands, [&](const Command& command, std::size_t, bool) {
    if (command.as<command::Nop>()) return;
    if (!text.empty()) text += ' ';
    for (const u8 byte : command.bytes) text += fmt::format("{:02x}", byte);
  });
  return text;
}

const Registers& Bench::registers() {
  GX_Flush();
  return console.gx.gpu().registers();
}

std::vector<float> Bench::xf_floats(u32 address, u32 count) {
  std::vector<float> values(count);
  for (float& value : values) value = registers().xf_float(address++);
  return values;
}

void Bench::use_flat_color() {
  Mtx44 projection;
  guOrtho(projection, 0, 480, 0, 640, -1, 1);
  GX_LoadProjectionMtx(projection, GX_ORTHOGRAPHIC);
  GX_SetCullMode(GX_CULL_NONE);
  GX_ClearVtxDesc();
  GX_SetVtxDesc(GX_VA_POS, GX_DIRECT);
  GX_SetVtxDesc(GX_VA_CLR0, GX_DIRECT);
  GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XY, GX_F32, 0);
  GX_SetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
  GX_SetNumChans(1);
  GX_SetNumTexGens(0);
  GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORDNULL, GX_TEXMAP_NULL, GX_COLOR0A0);
  GX_SetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
}

void Bench::square(f32 size, u32 color) {
  GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
  for (const int corner : {0, 1, 3, 2}) {
    GX_Position2f32(corner % 2 == 0 ? 0 : size, corner < 2 ? 0 : size);
    GX_Color1u32(color);
  }
  GX_End();
}

void Bench::textured_square(const GXTexObj& texture) {
  use_flat_color();
  if (GX_GetTexObjData(&texture)) GX_LoadTexObj(&texture, GX_TEXMAP0);
  Mtx sixteenth;
  guMtxScale(sixteenth, 1 / 16.0F, 1 / 16.0F, 1);
  GX_LoadTexMtxImm(sixteenth, GX_TEXMTX0, GX_MTX2x4);
  GX_SetNumTexGens(1);
  GX_SetTexCoordGen(GX_TEXCOORD0, GX_TG_MTX2x4, GX_TG_POS, GX_TEXMTX0);
  GX_SetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
  GX_SetTevOp(GX_TEVSTAGE0, GX_REPLACE);
  square(16, 0);
}

Rgba8 Bench::pixel(u16 x, u16 y) {
  GXColor color{};
  GX_PeekARGB(x, y, &color);
  return {color.r, color.g, color.b, color.a};
}

void Bench::show() {
  GX_CopyDisp(framebuffer.get(), GX_FALSE);
  Player player({.console = Console::wii, .memory_size = {}, .tmem = {}}, {.threads = 1});
  for (const Frame& frame : frames) player.play(frame);
  CHECK(hash(*player.picture()) == hash(*console.gx.bridge.player().picture()));
}

std::vector<std::string> Bench::rules() const {
  std::vector<std::string> names;
  for (const std::string& line : printed) {
    const std::size_t start = line.rfind('[') + 1;
    names.push_back(line.substr(start, line.size() - start - 1));
  }
  return names;
}

}  // namespace vaquita::test

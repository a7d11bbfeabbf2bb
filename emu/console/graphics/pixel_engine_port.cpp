#include "console/graphics/pixel_engine_port.hpp"

#include "gx/alpha_test.hpp"
#include "gx/depth.hpp"

namespace vaquita::console {
namespace {

namespace pe_register {
constexpr u32 interrupts = 0x0A;
constexpr u32 token = 0x0E;
constexpr u32 bounding_box = 0x10;
constexpr u32 counters = 0x18;
constexpr u32 end = 0x30;
}  // namespace pe_register

namespace pe_interrupts {
constexpr u32 token_enable = 1 << 0;
constexpr u32 draw_done_enable = 1 << 1;
constexpr u32 clear_token = 1 << 2;
constexpr u32 clear_draw_done = 1 << 3;
}  // namespace pe_interrupts

enum class PeekedAlpha : u8 { zero, opaque, stored };

/// An address in the EFB's window holds x in bits 11:2 and y in 21:12, and bit 22 chooses depth.
struct EfbAddress {
  Point pixel;
  bool is_depth;

  explicit EfbAddress(u32 offset)
      : pixel{static_cast<int>(offset >> 2 & 0x3FF), static_cast<int>(offset >> 12 & 0x3FF)},
        is_depth((offset >> 22 & 1) != 0) {}
  bool exists() const { return Rect{0, 0, efb_width, efb_height}.contains(pixel); }
};

}  // namespace

PixelEnginePort::PixelEnginePort(Board& board, GpuLink& link)
    : Device(Width::bits16), board_(board), link_(link) {
  const PokeMode plain;
  settings_ = {pack(plain.depth), pack(plain.blend), pack(plain.constant_alpha),
               static_cast<u32>(Compare::always) << 8, static_cast<u32>(PeekedAlpha::opaque)};
  link.on_signal = [this](const Signal& signal) { take(signal); };
}

void PixelEnginePort::take(const Signal& signal) {
  if (signal.kind != SignalKind::draw_done) token_ = signal.token;
  token_came_ |= signal.kind == SignalKind::token_interrupt;
  draw_done_came_ |= signal.kind == SignalKind::draw_done;
  update_interrupts();
}

void PixelEnginePort::update_interrupts() {
  board_.interrupts.set(Interrupt::token,
                        token_came_ && (interrupt_enables_ & pe_interrupts::token_enable) != 0);
  board_.interrupts.set(
      Interrupt::draw_done,
      draw_done_came_ && (interrupt_enables_ & pe_interrupts::draw_done_enable) != 0);
}

u32 PixelEnginePort::read(u32 offset) {
  if (offset < pe_register::interrupts) return settings_[offset / 2];
  // The two flags read as 0. libogc clears one by reading, setting its bit and writing, which would
  // otherwise clear the other too.
  if (offset == pe_register::interrupts) return interrupt_enables_;
  if (offset == pe_register::token) return token_;
  if (offset < pe_register::bounding_box || offset >= pe_register::end) return 0;
  if (offset < pe_register::counters) {
    const BoundingBox box = link_.finished_gpu().bounding_box();
    return std::array{box.left, box.right, box.top,
                      box.bottom}[(offset - pe_register::bounding_box) / 2];
  }
  const u32 count = link_.timing().counters().pixel[(offset - pe_register::counters) / 4];
  return (offset % 4 == 0 ? count : count >> 16) & 0xFFFF;
}

void PixelEnginePort::write(u32 offset, u32 value) {
  if (offset < pe_register::interrupts) settings_[offset / 2] = value;
  if (offset != pe_register::interrupts) return;
  interrupt_enables_ = value & (pe_interrupts::token_enable | pe_interrupts::draw_done_enable);
  token_came_ &= (value & pe_interrupts::clear_token) == 0;
  draw_done_came_ &= (value & pe_interrupts::clear_draw_done) == 0;
  update_interrupts();
}

u32 PixelEnginePort::peek(u32 offset) {
  const EfbAddress address(offset);
  if (!address.exists()) return 0;
  Gpu& gpu = link_.finished_gpu();
  if (address.is_depth) return gpu.peek_depth(address.pixel);
  const Rgba8 color = gpu.peek_color(address.pixel);
  const auto choice = static_cast<PeekedAlpha>(settings_[peeked_alpha] % 4);
  const u32 alpha = choice == PeekedAlpha::zero     ? 0
                    : choice == PeekedAlpha::opaque ? 0xFF
                                                    : color.a;
  return alpha << 24 | u32{color.r} << 16 | u32{color.g} << 8 | color.b;
}

void PixelEnginePort::poke(u32 offset, u32 value) {
  const EfbAddress address(offset);
  if (!address.exists()) return;
  poked_ = true;
  const PokeMode mode{unpack<bp::ZMode>(settings_[depth_mode]),
                      unpack<bp::BlendMode>(settings_[blend_mode]),
                      unpack<bp::ConstantAlpha>(settings_[constant_alpha])};
  Gpu& gpu = link_.finished_gpu();
  if (address.is_depth) return gpu.poke_depth(address.pixel, value & max_depth, mode);
  const Rgba8 color{static_cast<u8>(value >> 16), static_cast<u8>(value >> 8),
                    static_cast<u8>(value), static_cast<u8>(value >> 24)};
  if (passes(static_cast<Compare>(settings_[alpha_test] >> 8 & 7), color.a,
             static_cast<u8>(settings_[alpha_test])))
    gpu.poke_color(address.pixel, color, mode);
}

}  // namespace vaquita::console

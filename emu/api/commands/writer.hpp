// Builds one frame after another, and leaves out the writes that would change nothing.
#pragma once

#include <vaquita/gx/encoder.hpp>
#include <vaquita/stream/source.hpp>

namespace vaquita::api {

/// Assumes nothing of a register until it has written it, so a stream brings all its state along.
class CommandWriter {
 public:
  /// Does nothing if the register is pinned.
  template <Register R>
  void set(R value, u32 index = 0) {
    load({R::slot.bus, R::slot.address(index), pack(value)}, false);
  }
  /// Writes even a pinned register, until restore_pins.
  template <Register R>
  void borrow(R value) {
    load({R::slot.bus, R::slot.base, pack(value)}, true);
  }
  /// Writes a register for the sake of what the write sets off.
  template <Register R>
  void trigger(R value) {
    emit({R::slot.bus, R::slot.base, pack(value)});
  }
  /// Likewise, with the value that it has.
  template <Register R>
  void repeat() {
    trigger(unpack<R>(shadow_of({R::slot.bus, R::slot.base, 0}).word));
  }
  /// Up to 16 words, in one command or none.
  void set_xf(u32 address, std::span<const u32> words);
  template <std::size_t Count>
  void set_xf(u32 address, const std::array<float, Count>& values) {
    set_xf(address, std::bit_cast<std::array<u32, Count>>(values));
  }
  /// Writes the start-up value of each of these registers.
  template <Register... R>
  void set_defaults() {
    (set(Registers::startup().get<R>()), ...);
  }

  void pin(Bus bus, u32 address, u32 word);
  void restore_pins();
  void release_pins();

  /// For commands that write no register.
  Encoder& encoder() { return encoder_; }
  void write_memory(u32 address, UpdateKind kind, SharedBytes data);
  Frame take_frame();

 private:
  struct Write {
    Bus bus;
    u32 address;
    u32 word;
  };
  struct Shadow {
    u32 word = 0;
    bool known = false;
    bool pinned = false;
  };
  struct Pin {
    Write write;
    u32 displaced;
  };

  Shadow& shadow_of(Write write) {
    if (write.bus == Bus::xf) return xf_[write.address];
    if (write.bus == Bus::cp) return cp_[write.address];
    const u32 half = write.address - bp::TevRedAlpha::slot.base;
    const bool konst = half < konst_.size() && unpack<bp::TevRedAlpha>(write.word).konst;
    return konst ? konst_[half] : bp_[write.address];
  }
  void load(Write write, bool even_if_pinned) {
    const Shadow& shadow = shadow_of(write);
    if ((!shadow.known || shadow.word != write.word) && (even_if_pinned || !shadow.pinned))
      emit(write);
  }
  void emit(Write write);

  Encoder encoder_;
  std::vector<MemoryUpdate> updates_;
  std::array<Shadow, 256> cp_{};
  std::array<Shadow, xf::address_count> xf_{};
  std::array<Shadow, 256> bp_{};
  std::array<Shadow, 8> konst_{};  ///< The second bank behind the TEV's colour registers.
  std::vector<Pin> pins_;
};

}  // namespace vaquita::api

// Builds one frame of commands after another. It remembers what it has written to each register,
// and leaves out the writes that would change nothing.
//
// A register that the user has set with Canvas::set_register is "pinned": the API's own writes to
// it are dropped until the pin is released.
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
  void set_despite_pin(R value) {
    load({R::slot.bus, R::slot.base, pack(value)}, true);
  }
  /// Always writes, for registers where the write itself starts an action.
  template <Register R>
  void trigger(R value) {
    emit({R::slot.bus, R::slot.base, pack(value)});
  }
  /// Writes a register again with the value that it already has.
  template <Register R>
  void repeat() {
    trigger(unpack<R>(shadow_of({R::slot.bus, R::slot.base, 0}).word));
  }
  /// Writes up to 16 words in one command, unless none of them would change.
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
  /// Puts the pinned values back, after set_despite_pin.
  void restore_pins();
  /// Gives each pinned register the value that it had before.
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
    u32 displaced;  ///< What the register held before.
  };

  Shadow& shadow_of(Write write) {
    if (write.bus == Bus::xf) return xf_[write.address];
    if (write.bus == Bus::cp) return cp_[write.address];
    const u32 tev_word = write.address - bp::TevRedAlpha::slot.base;
    const bool konst = tev_word < konst_.size() && unpack<bp::TevRedAlpha>(write.word).konst;
    return konst ? konst_[tev_word] : bp_[write.address];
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
  std::array<Shadow, 8>
      konst_{};  ///< The TEV's constants, which share BP addresses with its colours.
  std::vector<Pin> pins_;
};

}  // namespace vaquita::api

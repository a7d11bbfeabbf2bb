#include "api/commands/writer.hpp"

namespace vaquita::api {

void CommandWriter::emit(Write write) {
  Shadow& shadow = shadow_of(write);
  shadow.word = write.word;
  shadow.known = true;
  encoder_.load(write.bus, write.address, write.word);
}

void CommandWriter::set_xf(u32 address, std::span<const u32> words) {
  std::array<u32, command::LoadXf::max_words> merged{};
  bool changed = false;
  for (u32 i = 0; i < words.size(); ++i) {
    Shadow& shadow = xf_[address + i];
    merged[i] = shadow.pinned ? shadow.word : words[i];
    changed = changed || !shadow.known || shadow.word != merged[i];
    shadow = {merged[i], true, shadow.pinned};
  }
  if (changed) encoder_.load_xf(address, std::span<const u32>(merged).first(words.size()));
}

void CommandWriter::pin(Bus bus, u32 address, u32 word) {
  const Write write{bus, address, word};
  // A write that starts an action leaves no state to keep or to put back, so it is not pinned.
  if (bus != Bus::bp || !(bp_write_acts(address) || address == bp::WriteMask::slot.base)) {
    Shadow& shadow = shadow_of(write);
    pins_.push_back({write, shadow.known ? shadow.word : Registers::startup().word(bus, address)});
    shadow.pinned = true;
  }
  emit(write);
}

void CommandWriter::restore_pins() {
  for (const Pin& pin : pins_) load(pin.write, true);
}

void CommandWriter::release_pins() {
  for (; !pins_.empty(); pins_.pop_back()) {
    const Pin& pin = pins_.back();
    shadow_of(pin.write).pinned = false;
    load({pin.write.bus, pin.write.address, pin.displaced}, true);
  }
}

void CommandWriter::write_memory(u32 address, UpdateKind kind, SharedBytes data) {
  updates_.push_back({static_cast<u32>(encoder_.size()), address, kind, std::move(data)});
}

Frame CommandWriter::take_frame() {
  // The next frame is likely to be about as large, and growing the buffer would copy it.
  const std::size_t room = encoder_.size() + encoder_.size() / 8;
  Frame frame{SharedBytes(encoder_.take()), std::exchange(updates_, {}), {}};
  encoder_.reserve(room);
  return frame;
}

}  // namespace vaquita::api

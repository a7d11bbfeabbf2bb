#include "console/ios/hollywood.hpp"

#include "console/ios/ios.hpp"

namespace vaquita::console {
namespace {

enum class HollywoodRegister : u16 {
  request = 0x00,
  control = 0x04,
  reply = 0x08,
  interrupt_flags = 0x30,
  interrupt_mask = 0x34,
  gpio_output = 0xC0,  ///< The sensor bar's power, the slot's light and the video encoder's bus.
  gpio_direction = 0xC4,
};

// The bits of the control register. Writing a 1 clears `acknowledged` and `reply_ready`.
namespace ipc {
constexpr u32 execute = 1 << 0;
constexpr u32 acknowledged = 1 << 1;
constexpr u32 reply_ready = 1 << 2;
constexpr u32 next_reply = 1 << 3;
constexpr u32 interrupt_on_reply = 1 << 4;
constexpr u32 interrupt_on_acknowledge = 1 << 5;
}  // namespace ipc

/// The mailbox's bit among Hollywood's interrupts. IOS unmasks it, and libogc relies on that.
constexpr u32 ipc_interrupt = 1 << 30;

}  // namespace

Hollywood::Hollywood(Board& board, SdCard* card)
    : Device(Width::bits32), board_(board), interrupt_mask_(ipc_interrupt) {
  const auto on_reply = [this] { update(); };
  // A newly started IOS makes itself known with an acknowledgement.
  const auto on_start = [this] {
    control_ |= ipc::acknowledged;
    wants_reply_ = true;
    update();
  };
  ios_ = std::make_unique<Ios>(board, card, on_reply, on_start);
}

Hollywood::~Hollywood() = default;

u32 Hollywood::read(u32 offset) {
  switch (static_cast<HollywoodRegister>(offset)) {
    case HollywoodRegister::request:
      return request_;
    case HollywoodRegister::control:
      return control_;
    case HollywoodRegister::reply:
      return reply_;
    case HollywoodRegister::interrupt_flags:
      return interrupt_flags();
    case HollywoodRegister::interrupt_mask:
      return interrupt_mask_;
    case HollywoodRegister::gpio_output:
      return gpio_output_;
    case HollywoodRegister::gpio_direction:
      return gpio_direction_;
  }
  return 0;
}

void Hollywood::write(u32 offset, u32 value) {
  switch (static_cast<HollywoodRegister>(offset)) {
    case HollywoodRegister::request:
      request_ = value;
      break;
    case HollywoodRegister::control:
      write_control(value);
      break;
    case HollywoodRegister::interrupt_mask:
      interrupt_mask_ = value;
      break;
    case HollywoodRegister::gpio_output:
      gpio_output_ = value;
      break;
    case HollywoodRegister::gpio_direction:
      gpio_direction_ = value;
      break;
    case HollywoodRegister::reply:
    case HollywoodRegister::interrupt_flags:
      break;  // The flag follows the control register.
  }
  update();
}

void Hollywood::write_control(u32 value) {
  const u32 flags = control_ & ~value & (ipc::acknowledged | ipc::reply_ready);
  control_ = flags | (value & (ipc::interrupt_on_reply | ipc::interrupt_on_acknowledge));
  if ((value & ipc::next_reply) != 0) wants_reply_ = true;
  if ((value & ipc::execute) != 0) {
    control_ |= ipc::acknowledged;
    ios_->submit(request_);
  }
}

u32 Hollywood::interrupt_flags() const {
  const auto has = [&](u32 bits) { return (control_ & bits) == bits; };
  const bool raised = has(ipc::reply_ready | ipc::interrupt_on_reply) ||
                      has(ipc::acknowledged | ipc::interrupt_on_acknowledge);
  return raised ? ipc_interrupt : 0;
}

void Hollywood::update() {
  if (wants_reply_ && (control_ & ipc::reply_ready) == 0) {
    if (const std::optional<u32> reply = ios_->take_reply()) {
      reply_ = *reply;
      control_ |= ipc::reply_ready;
      wants_reply_ = false;
    }
  }
  board_.interrupts.set(Interrupt::hollywood, (interrupt_flags() & interrupt_mask_) != 0);
}

void Hollywood::on_retrace() { ios_->on_retrace(); }

void Hollywood::press_power() { ios_->press_power(); }

}  // namespace vaquita::console

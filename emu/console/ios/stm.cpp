#include "console/ios/stm.hpp"

namespace vaquita::console {
namespace {

class Stm final : public IosResource {
 public:
  Stm(Board& board, StmHook& hook) : board_(board), hook_(hook) {}

  Result serve(const IosRequest& request) override {
    if (request.command != IosCommand::ioctl) return ios_result::invalid;
    switch (static_cast<Call>(request.argument)) {
      case Call::await_event:
        return hook_.hold(request);
      case Call::release_hook:
        hook_.release();
        break;
      case Call::restart:
      case Call::restart_for_test:
      case Call::switch_off:
      case Call::stand_by:
        board_.power_off();
        return held;
    }
    return ios_result::ok;  // The other calls dim the screen or set the lights.
  }

 private:
  enum class Call : u32 {
    await_event = 0x1000,
    restart = 0x2001,
    restart_for_test = 0x2002,
    switch_off = 0x2003,
    stand_by = 0x2004,
    release_hook = 0x3002,
  };

  Board& board_;
  StmHook& hook_;
};

}  // namespace

IosResource::Result StmHook::hold(const IosRequest& request) {
  if (request_ || request.buffers.back().size < sizeof(u32)) return ios_result::invalid;
  request_ = request;
  return IosResource::held;
}

void StmHook::press_power() {
  constexpr u32 power_button = 0x800;
  report(power_button);
}

void StmHook::release() { report(0); }

void StmHook::report(u32 event) {
  if (!request_) return;
  ram_.write32(request_->buffers.back().address, event);
  replies_.answer(*request_, ios_result::ok);
  request_.reset();
}

std::unique_ptr<IosResource> open_stm(Board& board, StmHook& hook) {
  return std::make_unique<Stm>(board, hook);
}

}  // namespace vaquita::console

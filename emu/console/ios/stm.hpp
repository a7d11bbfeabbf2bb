// /dev/stm, the state transition manager, which minds the console's power and its buttons.
#pragma once

#include <memory>

#include "console/bus/board.hpp"
#include "console/ios/resource.hpp"

namespace vaquita::console {

/// The request that a program leaves with STM, to be answered when a button is pressed. It is left
/// through one descriptor and taken back through another.
class StmHook {
 public:
  StmHook(Ram& ram, IosReplies& replies) : ram_(ram), replies_(replies) {}

  IosResource::Result hold(const IosRequest& request);
  void press_power();
  void release();
  void forget() { request_.reset(); }

 private:
  void report(u32 event);

  Ram& ram_;
  IosReplies& replies_;
  std::optional<IosRequest> request_;
};

std::unique_ptr<IosResource> open_stm(Board& board, StmHook& hook);

}  // namespace vaquita::console

// IOS as a program sees it. None of its code runs: this takes requests in turn, keeps the
// descriptors, and hands each request to a stand-in for the device that it names.
//
// The network, USB, the disc drive and the console's own storage are left out. Opening them fails,
// with the errors that libogc takes for their absence.
#pragma once

#include <array>
#include <memory>

#include "console/bus/board.hpp"
#include "console/ios/resource.hpp"
#include "console/ios/stm.hpp"

namespace vaquita::console {

class SdCard;

class Ios {
 public:
  /// `on_reply` is called when take_reply has something new, and `on_start` after a reload.
  Ios(Board& board, SdCard* card, std::function<void()> on_reply, std::function<void()> on_start);

  void submit(u32 request_address);
  std::optional<u32> take_reply() { return replies_.take(); }

  void on_retrace();
  void press_power() { stm_hook_.press_power(); }

 private:
  /// libogc takes any larger descriptor for another kind of USB handle.
  static constexpr std::size_t max_descriptors = 32;
  /// libogc has memory for 64 requests.
  static constexpr std::size_t max_requests = 256;

  IosResource* resource_of(const IosRequest& request) const;
  void start_next_request();
  void finish_request();
  void serve(const IosRequest& request);
  IosResource::Result result_of(const IosRequest& request);
  s32 open(std::string_view path);
  std::unique_ptr<IosResource> make_resource(std::string_view path);
  s32 refuse(std::string_view path) const;
  void shut_down();
  void start();

  Board& board_;
  SdCard* card_;
  std::function<void()> on_start_;
  std::deque<IosRequest> waiting_;
  IosReplies replies_;
  Timer request_timer_;
  Timer start_timer_;
  std::optional<u8> next_version_;  ///< Set for as long as a reload takes.

  StmHook stm_hook_;
  std::vector<u8> sysconf_;
  std::vector<u8> setting_txt_;
  std::array<std::unique_ptr<IosResource>, max_descriptors> resources_;
};

}  // namespace vaquita::console

#include "console/ios/ios.hpp"

#include <vaquita/base/files.hpp>

#include "console/ios/bluetooth_usb.hpp"
#include "console/ios/es.hpp"
#include "console/ios/memory_file.hpp"
#include "console/ios/sd_slot.hpp"
#include "console/ios/settings.hpp"

namespace vaquita::console {
namespace {

constexpr std::string_view sd_slot_path = "/dev/sdio/slot0";

/// A reply must not come at once: libogc's net_init, for one, sends its request and only then goes
/// to sleep. Both figures are ours, and far quicker than a console. Charging for each byte keeps
/// the host's work in step with the console's time.
Cycles duration_of(const IosRequest& request) {
  constexpr Cycles each_request = 20'000;
  constexpr Cycles each_byte = 4;
  Cycles duration = each_request;
  if (request.is_sound) {
    for (const IosBuffer& buffer : request.buffers) duration += buffer.size * each_byte;
  }
  return duration;
}

std::string path_at(const Ram& ram, u32 address) {
  constexpr std::size_t longest = 64;
  std::string path;
  while (path.size() < longest) {
    const ByteSpan letter = ram.view(address++, 1);
    if (letter.empty() || letter[0] == 0) break;
    path += as_text(letter);
  }
  return path;
}

}  // namespace

Ios::Ios(Board& board, SdCard* card, std::function<void()> on_reply, std::function<void()> on_start)
    : board_(board),
      card_(card),
      on_start_(std::move(on_start)),
      replies_(board.ram, std::move(on_reply)),
      request_timer_(board.clock, [this] { finish_request(); }),
      start_timer_(board.clock, [this] { start(); }),
      stm_hook_(board.ram, replies_),
      sysconf_(make_sysconf(board.setup)),
      setting_txt_(make_setting_txt(board.setup)) {}

void Ios::submit(u32 request_address) {
  if (next_version_) return;
  if (!board_.ram.contains(request_address, IosRequest::size))
    return board_.warn("a request to IOS lies outside memory, and will never be answered");
  if (waiting_.size() + replies_.size() >= max_requests)
    return board_.warn("too many requests to IOS are outstanding, so some will never be answered");

  IosRequest request(board_.ram, request_address);
  const IosResource* resource = resource_of(request);
  if (resource && resource->is_listening(request)) return serve(request);
  waiting_.push_back(std::move(request));
  if (!request_timer_.is_set()) start_next_request();
}

void Ios::start_next_request() {
  if (!waiting_.empty()) request_timer_.set_after(duration_of(waiting_.front()));
}

void Ios::finish_request() {
  const IosRequest request = std::move(waiting_.front());
  waiting_.pop_front();
  serve(request);
  if (next_version_) shut_down();
  start_next_request();
}

IosResource* Ios::resource_of(const IosRequest& request) const {
  const bool uses_one = request.is_sound && request.command >= IosCommand::close &&
                        request.command <= IosCommand::ioctlv;
  return uses_one && request.descriptor < max_descriptors ? resources_[request.descriptor].get()
                                                          : nullptr;
}

void Ios::serve(const IosRequest& request) {
  if (const IosResource::Result result = result_of(request)) replies_.answer(request, *result);
}

IosResource::Result Ios::result_of(const IosRequest& request) {
  if (request.command == IosCommand::open) return open(path_at(board_.ram, request.argument));
  IosResource* resource = resource_of(request);
  if (!resource) return ios_result::invalid;
  if (request.command != IosCommand::close) return resource->serve(request);
  resources_[request.descriptor].reset();
  return ios_result::ok;
}

s32 Ios::open(std::string_view path) {
  for (std::size_t descriptor = 0; descriptor < max_descriptors; ++descriptor) {
    if (resources_[descriptor]) continue;
    resources_[descriptor] = make_resource(path);
    return resources_[descriptor] ? static_cast<s32>(descriptor) : refuse(path);
  }
  return ios_result::too_many_open;
}

std::unique_ptr<IosResource> Ios::make_resource(std::string_view path) {
  if (path == "/dev/es") return open_es(board_, [this](u8 version) { next_version_ = version; });
  if (path == "/dev/stm/immediate" || path == "/dev/stm/eventhook")
    return open_stm(board_, stm_hook_);
  if (path == "/dev/usb/oh1/57e/305") return open_bluetooth(board_, replies_);
  if (path == sd_slot_path && card_) return open_sd_slot(board_, *card_);
  if (path == "/shared2/sys/SYSCONF") return open_memory_file(board_.ram, sysconf_);
  if (path == "/title/00000001/00000002/data/setting.txt")
    return open_memory_file(board_.ram, setting_txt_);
  return nullptr;
}

s32 Ios::refuse(std::string_view path) const {
  if (path.starts_with("/dev/net/")) {
    board_.warn("the program asks for the network, which Vaquita does not have");
    // libogc takes "no such device" to mean "not yet", and would try again for ever.
    return ios_result::invalid;
  }
  if (path == sd_slot_path)
    board_.warn("the program looks for an SD card; --sd DIR makes one from a folder");
  return path.starts_with("/dev/") ? ios_result::no_such_device : ios_result::no_such_file;
}

// A reload forgets everything, and never answers the request that asked for it.
void Ios::shut_down() {
  waiting_.clear();
  replies_.clear();
  stm_hook_.forget();
  for (std::unique_ptr<IosResource>& resource : resources_) resource.reset();
  constexpr Cycles reloads_a_second = 100;
  start_timer_.set_after(board_.clock.hz() / reloads_a_second);
}

// libogc has cleared this word, and waits for the new version to appear in it.
void Ios::start() {
  constexpr u32 version_address = 0x3140;
  constexpr u32 revision = 0x1820;
  board_.ram.write32(version_address, u32{next_version_.value()} << 16 | revision);
  next_version_.reset();
  on_start_();
}

void Ios::on_retrace() {
  for (const std::unique_ptr<IosResource>& resource : resources_) {
    if (resource) resource->on_retrace();
  }
}

}  // namespace vaquita::console

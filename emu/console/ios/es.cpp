#include "console/ios/es.hpp"

namespace vaquita::console {
namespace {

class Es final : public IosResource {
 public:
  Es(Board& board, std::function<void(u8)> reload_ios)
      : board_(board), reload_ios_(std::move(reload_ios)) {}

  Result serve(const IosRequest& request) override {
    // All three calls take a title first, and have at least one more buffer.
    if (request.command != IosCommand::ioctlv || request.buffers.size() < 2 ||
        request.buffers.front().size < sizeof(u64))
      return ios_result::refused_by_es;
    const IosBuffer output = request.buffers.back();
    switch (static_cast<Call>(request.argument)) {
      case Call::launch:
        launch(request.buffers.front().address);
        return held;
      case Call::count_ticket_views:
        if (output.size < sizeof(u32)) break;
        board_.ram.write32(output.address, 1);
        return ios_result::ok;
      case Call::get_ticket_views:
        std::ranges::fill(board_.ram.edit(output.address, output.size), 0);
        return ios_result::ok;
    }
    return ios_result::refused_by_es;
  }

 private:
  /// A ticket is the licence for a title. libogc fetches a view of one only to hand it back.
  enum class Call : u32 { launch = 0x08, count_ticket_views = 0x12, get_ticket_views = 0x13 };

  void launch(u32 title_address) {
    constexpr u32 system_titles = 1;
    constexpr u32 first_ios = 3;
    constexpr u32 last_ios = 255;
    const u32 kind = board_.ram.read32(title_address);
    const u32 number = board_.ram.read32(title_address + 4);
    if (kind == system_titles && number >= first_ios && number <= last_ios) {
      reload_ios_(static_cast<u8>(number));
    } else {
      board_.power_off();
    }
  }

  Board& board_;
  std::function<void(u8)> reload_ios_;
};

}  // namespace

std::unique_ptr<IosResource> open_es(Board& board, std::function<void(u8 version)> reload_ios) {
  return std::make_unique<Es>(board, std::move(reload_ios));
}

}  // namespace vaquita::console

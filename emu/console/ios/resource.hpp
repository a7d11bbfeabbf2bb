#pragma once

#include "console/ios/request.hpp"

namespace vaquita::console {

/// What a descriptor stands for: a device or a file. It lives from its opening to its closing.
class IosResource {
 public:
  /// Nothing means that the request is held, to be answered later or never.
  using Result = std::optional<s32>;
  static constexpr std::nullopt_t held = std::nullopt;

  IosResource() = default;
  IosResource(const IosResource&) = delete;
  IosResource& operator=(const IosResource&) = delete;
  virtual ~IosResource() = default;

  /// Carries out any command other than open and close.
  virtual Result serve(const IosRequest& request) = 0;
  /// Whether the request only asks for news, and should be served without IOS's usual delay.
  virtual bool is_listening(const IosRequest& /*request*/) const { return false; }
  virtual void on_retrace() {}
};

}  // namespace vaquita::console

#include "viewer/window/notices.hpp"

#include <cmath>

#include "viewer/window/pacer.hpp"
#include "viewer/window/widgets.hpp"

namespace vaquita::viewer {

void Notices::say(std::string message) {
  message_ = std::move(message);
  is_warning_ = false;
  until_ = seconds_now() + 2.5;
}

void Notices::warn(std::string message) {
  message_ = std::move(message);
  is_warning_ = true;
  until_ = seconds_now() + 8;
}

void Notices::saved(const std::filesystem::path& file) {
  if (page_) page_->download(file);
  say("Saved " + file.string());
}

void Notices::show() const {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 padding{em(0.8F), em(0.5F)};
  float bottom = screen.y - em(1);
  std::string shown;
  const auto banner = [&](const std::string& words, ImU32 rim) {
    shown += words + '\n';
    const float most_width = screen.x - em(4);
    const ImVec2 size =
        ImGui::CalcTextSize(words.c_str(), nullptr, false, most_width) + padding * 2;
    const ImVec2 corner{std::floor((screen.x - size.x) / 2), bottom - size.y};
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled(corner, corner + size, color::backdrop, em(0.3F));
    list.AddRect(corner, corner + size, rim, em(0.3F));
    list.AddText(nullptr, 0, corner + padding, color::text, words.c_str(), nullptr, most_width);
    bottom = corner.y - padding.y;
  };
  if (fault) banner(*fault, color::bad);
  if (seconds_now() < until_ && message_ != fault)
    banner(message_, is_warning_ ? color::bad : color::accent);
  if (page_) page_->set_notices(shown);
}

}  // namespace vaquita::viewer

#include "viewer/gallery.hpp"

#include <cmath>
#include <utility>
#include <vaquita/stream/playback.hpp>

#include "viewer/window/widgets.hpp"

namespace vaquita::viewer {
namespace {

/// Half the size, since renderers do not filter well enough to shrink much.
Image halved(const Image& image) {
  Image half(image.width / 2, image.height / 2);
  for (int y = 0; y < half.height; ++y) {
    for (int x = 0; x < half.width; ++x) {
      const auto mean = [&](u8 Rgba8::*part) {
        return static_cast<u8>((image.at(2 * x, 2 * y).*part + image.at(2 * x + 1, 2 * y).*part +
                                image.at(2 * x, 2 * y + 1).*part +
                                image.at(2 * x + 1, 2 * y + 1).*part) /
                               4);
      };
      half.at(x, y) = {mean(&Rgba8::r), mean(&Rgba8::g), mean(&Rgba8::b)};
    }
  }
  return half;
}

}  // namespace

bool Gallery::prepare() {
  if (pictures_.size() == playables_.size()) return false;
  const Playable& playable = playables_[pictures_.size()];
  ScreenImage& picture = pictures_.emplace_back();
  if (const std::optional<Picture> first = Playback(playable.open(), {gpu_}).next())
    picture.load(screen_, halved(*first->display), Sampling::smooth);
  return true;
}

const Playable* Gallery::find(std::string_view name) const {
  const auto found = std::ranges::find(playables_, name, &Playable::name);
  return found != playables_.end() ? &*found : nullptr;
}

bool Gallery::select(const Playable& playable) {
  const auto found =
      std::ranges::find_if(playables_, [&](const Playable& own) { return &own == &playable; });
  if (found == playables_.end()) return false;
  selected_ = found - playables_.begin();
  reveal_ = true;
  return true;
}

const Playable* Gallery::neighbour(int step) const {
  const std::size_t index = selected_ + static_cast<std::size_t>(step);
  return index < playables_.size() ? &playables_[index] : nullptr;
}

std::string Gallery::progress() const {
  return fmt::format("{} of {}", selected_ + 1, playables_.size());
}

const Playable* Gallery::press(SDL_Keycode key) {
  if (playables_.empty()) return nullptr;
  if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_SPACE) return neighbour(0);
  const Playable* next = nullptr;
  if (key == SDLK_LEFT || key == SDLK_RIGHT) next = neighbour(key == SDLK_RIGHT ? 1 : -1);
  if (key == SDLK_UP || key == SDLK_DOWN) next = neighbour(key == SDLK_DOWN ? columns_ : -columns_);
  if (key == SDLK_HOME) next = &playables_.front();
  if (key == SDLK_END || (key == SDLK_DOWN && next == nullptr)) next = &playables_.back();
  if (next != nullptr) select(*next);
  return nullptr;
}

bool Gallery::show_card(std::size_t index, ImVec2 size) {
  ImGui::BeginGroup();
  const bool picked = ImGui::InvisibleButton("card", size);
  const bool selected = index == selected_;
  const bool hovered = ImGui::IsItemHovered();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 from = ImGui::GetItemRectMin();
  const ImVec2 rim = ImVec2{em(0.15F), em(0.15F)} * (selected ? 2 : 1);
  list.AddRectFilled(from - rim, from + size + rim,
                     selected  ? color::accent
                     : hovered ? color::dim
                               : color::control);
  if (index < pictures_.size()) pictures_[index].draw(list, from, from + size);
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + size.x);
  text(fmt::format("{}. {}", index + 1, playables_[index].name),
       selected ? color::accent : color::text);
  text(playables_[index].summary, color::dim);
  ImGui::PopTextWrapPos();
  ImGui::EndGroup();
  const bool in_view = from.y >= 0 && ImGui::GetItemRectMax().y <= screen_.size().y;
  if (selected && std::exchange(reveal_, false) && !in_view) ImGui::SetScrollHereY();
  return picked;
}

void Gallery::show_heading() const {
  const float gap = em(1.2F);
  caption("Vaquita", color::accent);
  if (Page* page = screen_.page()) {
    ImGui::SameLine(0, gap);
    if (ImGui::Button("Open a file")) page->pick_files();
    tooltip(
        "A .dol, .dff, .gxs or model, with any files that it needs. They stay on this machine.");
  }
  const char* const hint =
      "A course, in order. Click a lesson, or use the arrows and Enter. You can drop a file here. "
      "F1 lists the keys.";
  ImGui::SameLine(0, gap);
  if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(hint).x) ImGui::NewLine();
  wrapped(hint, color::dim);
}

const Playable* Gallery::show() {
  const float gap = em(1.2F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {gap, gap});
  begin_fixed_window("gallery", {{}, screen_.size()}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ImGui::PopStyleVar();
  show_heading();

  const float room = ImGui::GetContentRegionAvail().x + gap;
  const auto columns = static_cast<std::size_t>(std::max(1.0F, room / em(17)));
  columns_ = static_cast<int>(columns);
  const float width = std::floor(room / static_cast<float>(columns) - gap);
  const Playable* picked = nullptr;
  for (std::size_t index = 0; index < playables_.size(); ++index) {
    if (index % columns == 0) {
      ImGui::Dummy({0, gap / 3});
    } else {
      ImGui::SameLine(0, gap);
    }
    ImGui::PushID(static_cast<int>(index));
    if (show_card(index, {width, std::floor(width * 3 / 4)})) picked = &playables_[index];
    ImGui::PopID();
  }
  ImGui::End();
  return picked;
}

}  // namespace vaquita::viewer

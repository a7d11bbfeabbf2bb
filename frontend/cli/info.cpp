#include <fmt/format.h>

#include <set>
#include <vaquita/stream/dff.hpp>

#include "cli/arguments/input.hpp"
#include "cli/output/json.hpp"
#include "cli/output/warnings.hpp"
#include "gx/sampled_maps.hpp"

namespace vaquita::cli {
namespace {

/// Counts what a stream does as it plays.
class Statistics final : public Observer {
 public:
  explicit Statistics(Playback& playback)
      : gpu_(playback.gpu()), observing_(playback.gpu().observe(*this)) {
    playback.on_source_frame = [this](const Frame& frame) {
      updates_ += frame.updates.size();
      for (const MemoryUpdate& update : frame.updates) update_bytes_ += update.data.size();
    };
  }

  void add(const Image& picture) {
    picture_sizes_.insert(fmt::format("{}x{}", picture.width, picture.height));
  }

  void report(Json& facts) const {
    facts["picture_sizes"] = picture_sizes_;
    facts["pixel_formats"] = pixel_formats_;
    facts["command_bytes"] = gpu_.offset();
    facts["memory_updates"] = updates_;
    facts["memory_bytes"] = update_bytes_;
    facts["draws"] = gpu_.draw_count();
    facts["vertices"] = vertices_;
    facts["primitives"] = primitives_;
    facts["most_tev_stages"] = most_stages_;
    facts["texture_formats"] = texture_formats_;
    facts["texture_copies"] = texture_copies_;
  }

 private:
  void on_command(const CommandEvent& event) override {
    const auto* draw = event.command.as<command::Draw>();
    if (draw == nullptr) return;
    const Registers& registers = gpu_.registers();
    const u32 stages = registers.get<bp::GenMode>().last_stage + 1;
    vertices_ += draw->count;
    most_stages_ = std::max(most_stages_, stages);
    note(primitives_, draw->primitive);
    note(pixel_formats_, registers.get<bp::PixelControl>().format);
    const MapSet maps = sampled_maps(registers);
    for (u32 map = 0; map < map_count; ++map) {
      if (maps[map]) note(texture_formats_, registers.get<bp::TextureImage>(map).format);
    }
  }

  void on_copy(const CopyPlan& copy) override { texture_copies_ += copy.control.to_xfb ? 0 : 1; }
  static void note(std::set<std::string_view>& names, auto value) {
    names.insert(name_of(value).empty() ? "invalid" : name_of(value));
  }

  const Gpu& gpu_;
  u64 updates_ = 0;
  u64 update_bytes_ = 0;
  u64 vertices_ = 0;
  u64 texture_copies_ = 0;
  u32 most_stages_ = 0;
  std::set<std::string> picture_sizes_;
  std::set<std::string_view> primitives_;
  std::set<std::string_view> pixel_formats_;
  std::set<std::string_view> texture_formats_;
  ObserverHandle observing_;
};

Json describe_source(const Source& source) {
  Json facts{{"name", source.name()}};
  if (const auto* file = dynamic_cast<const DffSource*>(&source)) {
    facts["dff_version"] = file->version();
    if (!file->game_id().empty()) facts["game_id"] = file->game_id();
  }
  facts["console"] = name_of(source.start().console);
  return facts;
}

std::string show_fact(const Json& value) {
  if (value.is_null()) return "endless; the counts below are of those played";
  if (!value.is_array()) return value.is_string() ? value.get<std::string>() : value.dump();
  std::string list;
  for (const Json& item : value) list += (list.empty() ? "" : ", ") + item.get<std::string>();
  return list.empty() ? "none" : list;
}

class Info final : public Subcommand {
  void declare(CLI::App& app) override {
    input_.declare(app);
    app.add_flag("--json", as_json_, "Print JSON");
    declare_gpu_options(app, gpu_);
    input_.declare_program(app);
  }

  ExitCode run() override {
    const std::unique_ptr<Source> source = input_.open();
    const FrameRange frames = bounded({}, *source);
    ProgressBar progress("frames", source->frame_count());
    Playback playback(borrow(*source), {gpu_});
    Warnings warnings(playback);
    Statistics statistics(playback);
    play_available_frames(playback, frames, [&](const Picture& picture) {
      statistics.add(*picture.display);
      progress.update(playback.count());
    });
    progress.hide();

    Json facts = describe_source(*source);
    facts["frames"] = source->frame_count() ? Json(playback.count()) : Json();
    facts["pictures"] = playback.count();
    statistics.report(facts);
    if (as_json_) {
      print_json(facts);
      return ExitCode::success;
    }
    for (const auto& fact : facts.items()) {
      std::string label = fact.key();
      std::ranges::replace(label, '_', ' ');
      print_line(fmt::format("{:16} {}", label, show_fact(fact.value())));
    }
    return ExitCode::success;
  }

  Input input_;
  bool as_json_ = false;
  GpuOptions gpu_;
};

const Registration<Info> info_command("info", "Summarise a stream");

}  // namespace
}  // namespace vaquita::cli

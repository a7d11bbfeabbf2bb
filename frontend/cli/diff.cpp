#include <fmt/format.h>

#include <utility>
#include <vaquita/api/controls.hpp>
#include <vaquita/api/model.hpp>
#include <vaquita/base/files.hpp>
#include <vaquita/stream/input.hpp>
#include <vaquita/stream/png.hpp>

#include "analysis/compare/diff.hpp"
#include "cli/arguments/input.hpp"
#include "cli/arguments/outputs.hpp"
#include "cli/arguments/tolerance.hpp"
#include "cli/output/json.hpp"
#include "cli/output/warnings.hpp"

namespace vaquita::cli {
namespace {

bool is_picture(const InputFile& file) {
  const SharedBytes head = file.head();
  return is_png(head) || file.name.ends_with(".png");
}

/// One of the two things compared: a PNG, or the pictures of a stream.
class Operand {
 public:
  Operand(const std::string& argument, Dump dump, const GpuOptions& gpu,
          const ProgramFlags& program)
      : name_(describe_argument(argument)), dump_(dump) {
    if (names_rom(argument) || is_model_file(argument)) {
      source_ = open_input(argument);
    } else if (InputFile file = open_argument(argument); is_picture(file)) {
      const SharedBytes bytes = file.whole();
      image_ = std::make_shared<Image>(decode_png(bytes, name_));
      return;
    } else {
      source_ = open_input(std::move(file), program);
    }
    if (has_controls()) set_controls(*source_, program.settings);
    warnings_.emplace(playback_.emplace(source_, PlaybackOptions{gpu}.keep(dump)));
  }

  const std::string& name() const { return name_; }
  bool has_controls() const { return source_ && controls_of(*source_) != nullptr; }
  /// Null for an image.
  Source* source() const { return source_.get(); }

  /// Null past the end. Numbers must rise from call to call. An image stands for any frame.
  std::shared_ptr<const Image> picture(std::size_t number) {
    if (!playback_) return image_;
    while (const std::optional<Picture> picture = playback_->next()) {
      if (picture->number == number) return picture->image(dump_);
    }
    return {};
  }
  /// Only for a stream.
  const Playback& playback() const { return *playback_; }

 private:
  std::string name_;
  Dump dump_;
  std::shared_ptr<const Image> image_;
  std::shared_ptr<Source> source_;
  std::optional<Playback> playback_;
  std::optional<Warnings> warnings_;
};

void print_divergence(const Divergence& divergence, std::size_t frame) {
  using Where = Divergence::Where;
  if (divergence.where == Where::draw) {
    print_line(fmt::format("first difference: frame {}, draw {}", frame, divergence.draw));
    for (const int side : {0, 1}) {
      const std::string& draw = divergence.draws[side];
      print_line(fmt::format("  {}: {}", "AB"[side], draw.empty() ? "no such draw" : draw));
    }
    if (divergence.draws[0].empty() || divergence.draws[1].empty()) return;
    if (divergence.vertices_differ) print_line("  its vertex data differs");
  } else {
    print_line(fmt::format(
        "first difference: frame {}, {}", frame,
        divergence.where == Where::start ? "before its first draw" : "in its display copy"));
  }

  constexpr std::size_t registers_shown = 40;
  const std::span registers(divergence.registers);
  if (registers.empty()) {
    if (divergence.vertices_differ || divergence.where != Where::draw) return;
    return print_line("  no register differs, so a texture or an array that it reads does");
  }
  print_line("registers that differ there (A -> B):");
  for (const auto& [name, a, b] : registers.first(std::min(registers.size(), registers_shown))) {
    print_line(fmt::format("  {}: {} -> {}", name, a, b));
  }
  if (registers.size() > registers_shown) {
    print_line(fmt::format("  and {} more", registers.size() - registers_shown));
  }
}

Json divergence_as_json(const Divergence& divergence, std::size_t frame) {
  Json object{{"frame", frame}, {"where", name_of(divergence.where)}};
  if (divergence.where == Divergence::Where::draw) {
    const auto& [a, b] = divergence.draws;
    object["draw"] = divergence.draw;
    object["a"] = a.empty() ? Json() : Json(a);
    object["b"] = b.empty() ? Json() : Json(b);
    object["vertices_differ"] = divergence.vertices_differ;
  }
  Json& registers = object["registers"] = Json::array();
  for (const auto& [name, a, b] : divergence.registers)
    registers.push_back({{"name", name}, {"a", a}, {"b", b}});
  return object;
}

class Diff final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "A", arguments_[0],
              "A PNG image, a .dol, .elf, .dff or .gxs file, or a ROM's name")
        ->required();
    add_value(app, "B", arguments_[1], "The same")->required();
    declare_tolerance(app, tolerance_);
    add_output(app, "-o,--output", heat_map_, Output::png,
               "Write a heat map of the first frame that differs")
        ->type_name("FILE.png");
    add_value(app, "--source", dump_,
              "The pictures (default), or the EFB just before their copies");
    app.add_flag("--json", json_, "Print the differences as JSON");
    declare_frames(app, frames_);
    declare_gpu_options(app, gpu_);
    program_.declare(app);
  }

  ExitCode run() override {
    Operand a(arguments_[0], dump_, gpu_, program_);
    Operand b(arguments_[1], dump_, gpu_, program_);
    if (!program_.settings.empty() && !a.has_controls() && !b.has_controls())
      throw Error("neither " + a.name() + " nor " + b.name() + " has controls to set");
    compare_all(a, b);
    std::optional<Divergence> divergence;
    if (first_differing_ && a.source() != nullptr && b.source() != nullptr)
      divergence = find_divergence(*a.source(), *b.source(), *first_differing_, gpu_);
    if (json_) {
      print_as_json(divergence);
    } else {
      if (surplus_)
        print_line(fmt::format("frame {}: only in {}", surplus_->frame, surplus_->name));
      if (divergence) print_divergence(*divergence, first_differing_.value_or(0));
    }
    return matches() ? ExitCode::success : ExitCode::findings;
  }

  bool matches() const { return !first_differing_ && !surplus_; }

  void print_as_json(const std::optional<Divergence>& divergence) const {
    const Json only_in =
        surplus_ ? Json{{"name", surplus_->name}, {"frame", surplus_->frame}} : Json();
    const Json first =
        divergence ? divergence_as_json(*divergence, first_differing_.value_or(0)) : Json();
    fmt::print(R"({{"match": {}, "frames": {}, "only_in": {}, "first_difference": {}, )"
               R"("differences": [)",
               matches(), compared_, one_line(only_in), one_line(first));
    for (std::string_view comma; const std::string& difference : differences_)
      fmt::print("{}\n{}", std::exchange(comma, ","), difference);
    fmt::print("]}}\n");
  }

  /// An image is compared with one frame, and a ROM with as many as the other stream has.
  std::size_t last_frame(const Operand& a, const Operand& b) const {
    if (a.source() == nullptr || b.source() == nullptr) return frames_.first;
    return std::max(bounded(frames_, *a.source()).last, bounded(frames_, *b.source()).last);
  }

  void compare_all(Operand& a, Operand& b) {
    const std::size_t last = last_frame(a, b);
    ProgressBar progress("frames", a.source() != nullptr ? a.source()->frame_count() : 1);
    for (std::size_t frame = frames_.first; frame <= last; ++frame) {
      const std::shared_ptr<const Image> first = a.picture(frame);
      const std::shared_ptr<const Image> second = b.picture(frame);
      if (!first || !second) {
        const Operand& ended = first ? b : a;
        const Operand& other = first ? a : b;
        require_frame(ended.playback(), frames_.first);
        if ((first || second) && other.source()->frame_count()) surplus_ = {frame, other.name()};
        return;
      }
      const Comparison comparison(*first, *second, tolerance_, content_of(dump_));
      if (!comparison.matches()) {
        progress.make_way();
        const bool numbered = a.source() != nullptr || b.source() != nullptr;
        if (json_) {
          differences_.push_back(one_line({{"frame", frame},
                                           {"pixels", comparison.differing()},
                                           {"summary", comparison.summary()}}));
        } else {
          print_line((numbered ? fmt::format("frame {}: ", frame) : "") + comparison.summary());
        }
        if (!first_differing_ && !heat_map_.empty()) save(comparison.heat_map(*second), heat_map_);
        first_differing_ = first_differing_.value_or(frame);
      }
      ++compared_;
      progress.update(frame + 1);
    }
  }

  std::array<std::string, 2> arguments_;
  Tolerance tolerance_;
  std::filesystem::path heat_map_;
  Dump dump_ = Dump::display;
  FrameRange frames_;
  GpuOptions gpu_;
  ProgramFlags program_;
  bool json_ = false;

  /// The first frame that only one of the streams has.
  struct Surplus {
    std::size_t frame;
    std::string name;
  };

  std::size_t compared_ = 0;
  std::optional<std::size_t> first_differing_;
  std::optional<Surplus> surplus_;
  /// As JSON. They wait for the end, so that an error leaves no half of a document.
  std::vector<std::string> differences_;
};

const Registration<Diff> diff_command("diff", "Compare two images or streams");

}  // namespace
}  // namespace vaquita::cli

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vaquita/api/controls.hpp>
#include <vaquita/roms.hpp>

#include "cli/arguments/program_flags.hpp"
#include "cli/arguments/subcommand.hpp"
#include "cli/output/json.hpp"

namespace vaquita::cli {
namespace {

/// By way of its shortest text, since as a double 0.1F would print as 0.10000000149.
Json number_json(float number) { return Json::parse(fmt::format("{}", number)); }

Json value_json(const Control& control, const Control::Value& value) {
  if (const auto* number = std::get_if<float>(&value)) return number_json(*number);
  if (const auto* on = std::get_if<bool>(&value)) return *on;
  return control.format(value);
}

bool has_range(const Control& control) { return std::holds_alternative<float>(control.initial); }

Json control_json(const Control& control) {
  Json json{{"name", control.name}, {"kind", name_of(control.kind)}};
  if (has_range(control)) {
    json["min"] = number_json(control.range.min);
    json["max"] = number_json(control.range.max);
  }
  if (!control.choices.empty()) json["choices"] = control.choices;
  json["default"] = value_json(control, control.initial);
  json["value"] = value_json(control, control.value());
  json["help"] = control.help;
  return json;
}

Json lesson_json(const RomInfo& rom, const Controls& controls) {
  Json list = Json::array();
  for (const Control& control : controls.all()) list.push_back(control_json(control));
  const Explanation& explanation = controls.explanation();
  return {{"name", rom.name},           {"summary", rom.summary},
          {"idea", explanation.idea},   {"try", explanation.to_try},
          {"unit", explanation.unit},   {"formulas", controls.formulas()},
          {"controls", std::move(list)}};
}

std::string values_taken(const Control& control) {
  if (has_range(control)) return fmt::format("{} to {}", control.range.min, control.range.max);
  if (!control.choices.empty()) return fmt::format("{}", fmt::join(control.choices, "|"));
  return control.kind == Control::Kind::toggle ? "on|off" : std::string(name_of(control.kind));
}

void print_lesson(const RomInfo& rom, const Controls& controls) {
  const Explanation& explanation = controls.explanation();
  fmt::print("{}: {}\n\n{}\n\nControls, for --set:\n", rom.name, rom.summary, explanation.idea);
  for (const Control& control : controls.all()) {
    fmt::print("  {:<24} {} ({})\n", control.name + "=" + control.format(control.value()),
               control.help, values_taken(control));
  }
  fmt::print("\nTry:\n  {}\n\nFormulas:\n  {}\n\nOn the chip:\n  {}\n",
             fmt::join(explanation.to_try, "\n  "), fmt::join(controls.formulas(), "\n  "),
             explanation.unit);
}

class Roms final : public Subcommand {
  void declare(CLI::App& app) override {
    add_value(app, "NAME", name_, "Print this ROM's lesson and controls, and not the list");
    app.add_flag("--json", json_, "Print the lessons and their controls as JSON");
    declare_settings(app, settings_);
  }

  ExitCode run() override {
    if (name_.empty() && !settings_.empty()) throw Error("--set needs the name of a ROM");
    if (!name_.empty() && !is_rom(name_)) open_rom(name_);  // Its error says what to do.
    Json lessons = Json::array();
    for (const RomInfo& rom : list_roms()) {
      if (name_.empty() && !json_) {
        fmt::print("{:<15}{}\n", rom.name, rom.summary);
      } else if (name_.empty() || rom.name == name_) {
        const std::unique_ptr<Source> source = open_rom(rom.name);
        set_controls(*source, settings_);
        source->next();  // A ROM declares its controls as it draws.
        if (json_) {
          lessons.push_back(lesson_json(rom, *controls_of(*source)));
        } else {
          print_lesson(rom, *controls_of(*source));
        }
      }
    }
    if (json_) print_json({{"roms", std::move(lessons)}});
    return ExitCode::success;
  }

  std::string name_;
  bool json_ = false;
  std::vector<std::string> settings_;
};

const Registration<Roms> roms_command("roms", "List the example programs, or one's controls");

}  // namespace
}  // namespace vaquita::cli

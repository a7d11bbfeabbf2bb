#include "viewer/debugger/parts.hpp"

#include <cmath>
#include <utility>

#include "stream/text/describe.hpp"

namespace vaquita::viewer {
namespace {

/// It is in proportion to the value, so that 0.001 and 16777215 are both within reach.
float drag_speed(float value) {
  return std::isfinite(value) ? std::max(std::abs(value), 0.5F) / 200 : 0;
}

bool edit_float(float& value) {
  return ImGui::DragFloat("##value", &value, drag_speed(value), 0, 0,
                          std::abs(value) < 1e5F ? "%.6g" : "%.8g",
                          ImGuiSliderFlags_NoRoundToFormat);
}

/// Returns the field's new bits, if the user has just changed it.
std::optional<u32> edit_bits(const FieldInfo& field, u32 bits) {
  switch (field.kind) {
    case FieldKind::flag: {
      bool flag = bits != 0;
      return ImGui::Checkbox("##value", &flag) ? std::optional<u32>(flag) : std::nullopt;
    }
    case FieldKind::enumeration:
      return choice("##value", field.enumerators, bits);
    case FieldKind::real: {
      const int dropped = 32 - field.width;
      auto value = std::bit_cast<float>(bits << dropped);
      return edit_float(value) ? std::optional(std::bit_cast<u32>(value) >> dropped) : std::nullopt;
    }
    default: {
      const bool is_signed = field.kind == FieldKind::integer;
      const s64 most = low_bits(field.width - (is_signed ? 1 : 0));
      const s64 least = is_signed ? -most - 1 : 0;
      s64 value = is_signed ? s64{sign_extend(bits, field.width)} : s64{bits};
      const bool edited = ImGui::DragScalar("##value", ImGuiDataType_S64, &value, 0.25F, &least,
                                            &most, "%lld", ImGuiSliderFlags_AlwaysClamp);
      return edited ? std::optional(static_cast<u32>(value)) : std::nullopt;
    }
  }
}

struct QuantityLook {
  bool is_angle = false;
  const char* meaning = "";
  int digits = 5;
};

QuantityLook look_of(inspect::Quantity quantity) {
  using enum inspect::Quantity;
  switch (quantity) {
    case field_of_view:
      return {true, "From the bottom of the view to its top. It sets p0 and p2."};
    case aspect:
      return {false, "The view's width over its height. It sets p0."};
    case near_plane:
    case far_plane:
      return {false, "Its distance from the eye. The two planes set p4 and p5."};
    case spot_cutoff:
      return {true, "From the axis to the edge of the cone. It sets the three angle terms."};
    case light_yaw:
      return {true, "Where it shines: 0 is away from the eye, 90 to the right, 180 at the eye."};
    case light_pitch:
      return {true, "Where it shines: -90 is down the screen, and 90 is up."};
    case fog_start:
    case fog_end:
      return {false, "Its distance from the eye. A and C have 12 bits, so it is rounded.", 4};
    default:
      return {false, "An edge of the view, in eye space."};
  }
}

void edit_quantity(Workspace& work, inspect::Quantity quantity, std::optional<u32> light) {
  const RegisterState& state = work.registers();
  const u32 index = light.value_or(0);
  const std::optional<float> now = read_quantity(state.now, quantity, index);
  if (!now) return;
  const QuantityLook look = look_of(quantity);
  const std::string name = spaced(name_of(quantity));
  const bool changed = read_quantity(state.at_previous_draw, quantity, index) != now;
  caption(name, changed ? color::changed : color::text);
  tooltip(look.meaning);
  ImGui::SameLine(em(8.5F));
  ImGui::SetNextItemWidth(-FLT_MIN);
  float value = *now;
  const std::string id = fmt::format("##{}{}", name, index);
  const char* unit = look.is_angle ? "°" : "";
  const bool edited = ImGui::DragFloat(
      id.c_str(), &value, look.is_angle ? 0.25F : drag_speed(value), 0, 0,
      fmt::format("%.{}g{}", look.digits, unit).c_str(), ImGuiSliderFlags_NoRoundToFormat);
  if (!edited || value == *now) return;
  const auto writes = [=](const Registers& registers) {
    return write_quantity(registers, quantity, value, index);
  };
  const auto in_words = [&](float number) {
    return fmt::format("{:.{}g}{}", number, look.digits, unit);
  };
  if (writes(state.now).empty()) {
    ImGui::SetTooltip("It cannot be %s.", in_words(value).c_str());
    return;
  }
  work.write(writes, {light ? fmt::format("{} (light {})", name, index) : name, in_words(*now),
                      in_words(value)});
}

}  // namespace

void show_steps(const std::vector<inspect::Explanation>& steps) {
  if (!ImGui::BeginTable("steps", 3, ImGuiTableFlags_BordersInnerH)) return;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(5.2F));
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(0.8F));
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  for (const inspect::Explanation& step : steps) {
    ImGui::TableNextColumn();
    text(step.title, color::dim);
    ImGui::TableNextColumn();
    if (step.color) swatch(*step.color);
    ImGui::TableNextColumn();
    wrapped(step.text, step.discards || step.has_nan() ? color::bad : color::text);
  }
  ImGui::EndTable();
}

void mark_vertex(ImDrawList& list, ImVec2 place) {
  list.AddCircleFilled(place, 0.4F * ImGui::GetFontSize(), IM_COL32_BLACK);
  list.AddCircleFilled(place, 0.27F * ImGui::GetFontSize(), IM_COL32_WHITE);
}

ImU32 color_of(Severity severity) {
  return severity == Severity::error     ? color::bad
         : severity == Severity::warning ? color::changed
                                         : color::dim;
}

ImU32 color_of(Unit unit) {
  const float hue = 0.85F * static_cast<float>(unit) / PerUnit<int>::size;
  return ImColor::HSV(std::fmod(1.75F - hue, 1.0F), 0.55F, 0.95F);
}

std::string name_of_command(Workspace& work, CommandIndex command) {
  if (work.inspector().draw_at(command) == nullptr) return fmt::format("command {}", command);
  return fmt::format("draw {}", work.listing().commands[command].draw);
}

std::string summary_of_draw(Workspace& work, u32 draw) {
  const inspect::DrawReport& report = work.report().draws[draw];
  std::string summary = fmt::format(
      "{}: {}", draw, describe(work.listing().commands[work.listing().draws[draw]].command));
  if (const auto call = work.session().locate(work.listing().draws[draw]))
    summary += "\nin " + call->describe();
  if (const DrawTiming* timing = work.report().timing_of(report)) {
    summary += fmt::format("\n{} cycles, bound by {}\n{}", with_commas(timing->cycles),
                           spaced(name_of(timing->bottleneck())), timing->hint());
  }
  for (const std::size_t hazard : report.hazards) {
    const Finding& finding = work.report().hazards[hazard].finding;
    summary += fmt::format("\n{} {}: {}", name_of(finding.severity), finding.rule, finding.message);
  }
  return summary;
}

std::optional<inspect::Direction> step_arrows(const char* name, const char* keys) {
  std::optional<inspect::Direction> way;
  const auto arrow = [&](const char* id, ImGuiDir look, inspect::Direction direction) {
    if (ImGui::ArrowButton(id, look)) way = direction;
    tooltip(keys);
    ImGui::SameLine(0, em(0.15F));
  };
  ImGui::PushID(name);
  caption(name);
  arrow("back", ImGuiDir_Left, inspect::Direction::backwards);
  arrow("on", ImGuiDir_Right, inspect::Direction::forwards);
  ImGui::PopID();
  return way;
}

const std::vector<u32>& Search::show(Workspace& work, const char* hint, std::size_t count,
                                     const std::function<std::string(u32)>& describe_row) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (text_field("##search", hint, query_)) followed_.reset();
  const auto describe_all = [&] {
    std::vector<std::string> texts(count);
    for (u32 row = 0; row < count; ++row) texts[row] = describe_row(row);
    return texts;
  };
  passed_ = &rows_.get(work.notices, {work.frame_stamp(), query_}, [&] {
    std::vector<u32> rows;
    for (u32 row = 0; row < count; ++row) {
      if (query_.empty() ||
          matches(texts_.get(work.notices, work.frame_stamp(), describe_all)[row], query_))
        rows.push_back(row);
    }
    return rows;
  });
  return *passed_;
}

void Search::follow(Workspace& work, u32 row) {
  if (ImGui::GetScrollMaxY() > 0 && std::exchange(followed_, work.stamp()) != work.stamp())
    reveal_row(std::ranges::lower_bound(*passed_, row) - passed_->begin());
}

void choose_scope(Workspace& work) {
  const auto option = [&](const char* label, inspect::Scope scope, const char* meaning) {
    if (ImGui::RadioButton(label, work.scope == scope)) work.scope = scope;
    tooltip(meaning);
  };
  caption("Edits change");
  option("the write", inspect::Scope::at_source,
         "The command that set the value, and so every draw that relies on it.");
  ImGui::SameLine();
  option("this draw", inspect::Scope::one_draw, "The selected draw alone.");
  same_line_if_room(em(5.5F));
  ImGui::Checkbox("persist", &work.edits_persist);
  tooltip("Make each new edit in every later frame too, at the draw with the same number.");
}

void edit_field(Workspace& work, Bus bus, u32 address, const FieldInfo& field,
                std::string_view name) {
  const RegisterState& state = work.registers();
  const u32 word = state.now.word(bus, address);
  const u32 before = state.at_previous_draw.word(bus, address);
  const bool changed = field.bits(word) != field.bits(before);
  ImGui::PushID(&field);
  caption(name.empty() ? field.name : name, changed ? color::changed : color::dim);
  if (changed) tooltip("was " + describe_field(field, before));
  ImGui::SameLine(em(13));
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const std::optional<u32> bits = edit_bits(field, field.bits(word))) {
    const auto writes = [bus, address, field, bits = *bits](const Registers& registers) {
      return std::vector{inspect::RegisterWrite{
          bus, address, field.with_bits(registers.word(bus, address), bits)}};
    };
    work.write(writes,
               {fmt::format("{}.{}", register_name(bus, address), field.name),
                describe_field(field, word), describe_field(field, field.with_bits(word, *bits))});
  }
  ImGui::PopID();
}

void edit_quantities(Workspace& work, std::initializer_list<inspect::Quantity> quantities,
                     std::optional<u32> light) {
  for (const inspect::Quantity quantity : quantities) edit_quantity(work, quantity, light);
}

void edit_floats(Workspace& work, u32 address, u32 rows, u32 columns) {
  const RegisterState& state = work.registers();
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap;
  for (u32 word = address; word < address + rows * columns; ++word) {
    if ((word - address) % columns != 0) ImGui::SameLine(0, gap);
    ImGui::PushID(static_cast<int>(word));
    ImGui::PushStyleColor(ImGuiCol_Text, !std::isfinite(state.now.xf_float(word)) ? color::bad
                                         : state.changed(Bus::xf, word)           ? color::changed
                                                                                  : color::text);
    ImGui::SetNextItemWidth(std::floor(width));
    if (float value = state.now.xf_float(word); edit_float(value)) {
      work.write(std::vector{inspect::RegisterWrite{Bus::xf, word, std::bit_cast<u32>(value)}},
                 {fmt::format("{} (xf {:#x})", register_name(Bus::xf, word), word),
                  fmt::format("{:.6g}", state.now.xf_float(word)), fmt::format("{:.6g}", value)});
    }
    ImGui::PopStyleColor();
    ImGui::PopID();
  }
}

}  // namespace vaquita::viewer

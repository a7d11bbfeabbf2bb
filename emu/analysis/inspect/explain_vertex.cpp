#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <vaquita/analysis/inspect/explain.hpp>

#include "base/names.hpp"

namespace vaquita::inspect {
namespace {

std::string numbers(std::span<const float> values) {
  std::vector<std::string> texts;
  for (const float value : values)
    texts.push_back(std::isnan(value)        ? "NaN"
                    : std::abs(value) < 1e5F ? fmt::format("{:.5g}", value)
                                             : fmt::format("{}", value));
  return fmt::format("({})", fmt::join(texts, ", "));
}

std::string hex_words(ByteSpan bytes, std::size_t word_size) {
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at)
    text += fmt::format("{}{:02x}", at != 0 && at % word_size == 0 ? " " : "", bytes[at]);
  return text;
}

/// An attribute's bytes, and for an indexed one where they were found.
std::string raw_attribute(const Gpu& gpu, const u8* vertex, Attribute which,
                          const AttributeLayout& layout) {
  const std::size_t word_size = is_color(which) ? layout.data_size : size_of(layout.type);
  const std::string_view type = is_color(which) ? name_of(layout.color_type) : name_of(layout.type);
  if (!layout.indexed())
    return fmt::format("{} {}", type,
                       hex_words({vertex + layout.offset, layout.data_size}, word_size));

  const auto array = static_cast<u32>(which);
  const u32 address = gpu.registers().get<cp::ArrayBase>(array).address +
                      gpu.registers().get<cp::ArrayStride>(array).bytes * layout.index(vertex);
  std::vector<u8> bytes(layout.data_size / layout.indices);
  gpu.memory().read(address, bytes);
  return fmt::format("index {}, at {:#010x}\n{} {}", layout.index(vertex), address, type,
                     hex_words(bytes, word_size));
}

void explain_attributes(VertexStory& story, const Gpu& gpu, const u8* vertex,
                        const VertexLayout& layout) {
  const VertexTrace& trace = story.trace;
  for (u32 number = 0; number < attribute_count; ++number) {
    const auto which = static_cast<Attribute>(number);
    if (!layout[which].present()) continue;
    Explanation step{std::string(name_of(which)),
                     raw_attribute(gpu, vertex, which, layout[which]) + "\n"};
    if (is_color(which)) {
      step.color = trace.colors[which == Attribute::color0 ? 0 : 1];
      step.text += describe(*step.color);
    } else if (which >= Attribute::tex0) {
      step.text += numbers(trace.tex_coords[number - static_cast<u32>(Attribute::tex0)]);
    } else {
      step.text += numbers(which == Attribute::position ? trace.position : trace.normal);
    }
    story.steps.push_back(std::move(step));
  }
}

std::string describe_clip_position(const std::array<float, 4>& clip) {
  const auto [x, y, z, w] = clip;
  if (!std::isfinite(x + y + z + w)) return "nowhere";
  if (w <= 0) return "behind the camera";
  if (z < -w) return "nearer than the near plane";
  if (z > 0) return "beyond the far plane";
  const float reach = std::max(std::abs(x), std::abs(y));
  return reach <= w ? "in view" : reach <= 2 * w ? "in the guard band" : "outside the guard band";
}

void explain_spaces(VertexStory& story, const Registers& registers, bool has_normal) {
  const VertexTrace& trace = story.trace;
  std::vector<Explanation>& steps = story.steps;
  steps.push_back({"model", numbers(trace.position)});
  steps.push_back(
      {"eye", fmt::format("{}\nby matrix row {}", numbers(trace.eye), trace.matrix_row)});
  if (has_normal) steps.push_back({"eye normal", numbers(trace.eye_normal)});
  steps.push_back({"clip", fmt::format("{}\n{}, {}", numbers(trace.clip),
                                       name_of(registers.get<xf::ProjectionMode>().kind),
                                       describe_clip_position(trace.clip))});
  if (!(trace.clip[3] > 0)) return;
  const auto offset = registers.get<bp::ScissorOffset>();
  story.place = {trace.screen[0] - static_cast<float>(2 * offset.half_x),
                 trace.screen[1] - static_cast<float>(2 * offset.half_y)};
  steps.push_back(
      {"screen", fmt::format("{}\nin the EFB {}", numbers(trace.screen), numbers(*story.place))});
}

Explanation explain_light(const LightTrace& light) {
  // The channel controls are those of colour 0, colour 1, alpha 0 and alpha 1.
  const bool alpha = light.control >= 2;
  const auto level = [&](int part) {
    const float term = light.term[alpha ? 3 : part];
    return static_cast<u8>(term > 0 ? std::min(term, 255.0F) : 0);
  };
  const std::span<const float> term = light.term;
  return {fmt::format("light {}", light.light),
          fmt::format("attenuation {:.4g}, diffuse {:.4g}\nadds {} to {}", light.attenuation,
                      light.diffuse, numbers(alpha ? term.last(1) : term.first(3)),
                      alpha ? "alpha" : "RGB"),
          Rgba8{level(0), level(1), level(2)}};
}

Explanation explain_channel(u32 channel, const VertexTrace& trace, const Registers& registers) {
  const auto control = registers.get<xf::ChannelControl>(channel);
  const auto term = [&](ColorSource source, auto color) {
    return source == ColorSource::vertex ? "vertex colour"
                                         : describe({color.r, color.g, color.b, color.a});
  };
  std::string rule = term(control.material, registers.get<xf::MaterialColor>(channel));
  if (control.lighting) {
    rule = fmt::format("material {}\n* (lights + ambient {})", rule,
                       term(control.ambient, registers.get<xf::AmbientColor>(channel)));
  }
  const Rgba8 color = trace.lit_colors[channel];
  return {fmt::format("colour {}", channel), rule + "\ngives " + describe(color), color};
}

Explanation explain_texgen(u32 coord, const TexGenTrace& trace, const Registers& registers) {
  const auto texgen = registers.get<xf::TexGen>(coord);
  const std::string title = fmt::format("texgen {}", coord);
  if (texgen.type != TexGenType::matrix)
    return {title, fmt::format("{}\ngives {}", name_of(texgen.type), numbers(trace.result))};
  return {title,
          fmt::format("{} {}\nby its matrix {}\ngives {}", name_of(texgen.source),
                      numbers(trace.source), numbers(trace.transformed), numbers(trace.result))};
}

}  // namespace

VertexStory follow_vertex(Inspector& inspector, CommandIndex draw, u32 vertex) {
  const command::Draw* command = inspector.draw_at(draw);
  if (command == nullptr || vertex >= command->count)
    throw Error(fmt::format("command {} has no vertex {}", draw, vertex));
  const VertexLayout& layout = *command->layout;
  const u8* bytes = command->vertex(vertex);
  VertexStory story;
  story.steps.push_back({"bytes", hex_words({bytes, layout.size}, 1)});
  if (layout.skips(bytes)) {
    story.steps.push_back({"skipped", "its position index is all ones"});
    return story;
  }
  Gpu& gpu = inspector.seek(draw);
  const Registers& registers = gpu.registers();
  story.trace = gpu.trace_vertex(*command, vertex);
  explain_attributes(story, gpu, bytes, layout);
  explain_spaces(story, registers, layout[Attribute::normal].present());
  for (u32 channel = 0; channel < std::min(registers.get<xf::ChannelCount>().count, 2U);
       ++channel) {
    for (const LightTrace& light : story.trace.lights) {
      if (light.control % 2 == channel) story.steps.push_back(explain_light(light));
    }
    story.steps.push_back(explain_channel(channel, story.trace, registers));
  }
  for (u32 coord = 0; const TexGenTrace& texgen : story.trace.texgens)
    story.steps.push_back(explain_texgen(coord++, texgen, registers));
  return story;
}

}  // namespace vaquita::inspect

// What a program lets its user change, and what it has to say about that.
//
//   Controls& controls = canvas.controls();
//   const float fov = controls.number("fov", 45, {10, 120}, "The angle of the view");
//   canvas.set_camera(controls.orbit({.eye = {0, 2, 4}, .fov = fov}));
//   controls.formula("scale = 1 / tan({} / 2) = {}", fov, cosine(fov / 2) / sine(fov / 2));
//
// One call both declares a control and reads it, so it stands where the value is used. The window
// shows the controls that the latest frame has read, and `set_controls` sets them from text.
#pragma once

#include <concepts>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vaquita/api/camera.hpp>
#include <vaquita/api/color.hpp>
#include <vaquita/stream/controller.hpp>
#include <variant>
#include <vector>

namespace vaquita {

class Source;
namespace api {
class Painter;
}

/// Both ends are included.
struct NumberRange {
  float min = 0;
  float max = 1;
  bool logarithmic = false;  ///< Equal steps of the slider multiply by equal factors.
};

struct Control {
  enum class Kind : u8 { number, integer, toggle, choice, color, direction, point };
  /// A number or an integer is a float, and a choice is its index.
  using Value = std::variant<float, bool, u32, Color, Vec3, Vec2>;

  std::string name;
  Kind kind{};
  Value initial{};
  std::string help{};
  NumberRange range{};
  std::vector<std::string> choices{};
  std::optional<Value> setting{};  ///< What the user has chosen, if anything.
  bool in_use = false;             ///< Whether the latest whole frame has read it.

  const Value& value() const { return setting ? *setting : initial; }
  /// Throws Error, saying what it expected, if the control cannot have such a value.
  Value parse(std::string_view text) const;
  /// The text that `parse` turns back into the value. A colour is rounded to 8 bits.
  std::string format(const Value& value) const;
};

/// Each part is a paragraph of plain text, and any may be empty.
struct Explanation {
  std::string idea{};                 ///< What the picture shows, and why.
  std::vector<std::string> to_try{};  ///< Experiments with the controls.
  std::string unit{};                 ///< Which part of the chip does the work.
};

/// A name may be read many times in a frame, and gives the same value each time. Names ignore case,
/// and "-", "_" and a space are alike in them.
class Controls {
 public:
  // The names of the controls that `orbit` declares.
  static constexpr std::string_view camera_yaw = "camera-yaw";
  static constexpr std::string_view camera_pitch = "camera-pitch";
  static constexpr std::string_view camera_distance = "camera-distance";

  // For the program. Each returns `initial` until the user chooses something else.

  float number(std::string_view name, float initial, NumberRange range, std::string_view help = {});
  int integer(std::string_view name, int initial, NumberRange range, std::string_view help = {});
  bool toggle(std::string_view name, bool initial, std::string_view help = {});
  /// Returns the index of a choice, as the type of `initial`. So given the names of an enum's
  /// values in their order, it returns that enum.
  template <class Index>
  Index choice(std::string_view name, Index initial, std::vector<std::string> choices,
               std::string_view help = {}) {
    return static_cast<Index>(choose(name, static_cast<u32>(initial), std::move(choices), help));
  }
  /// The alpha stays that of `initial`.
  Color color(std::string_view name, Color initial, std::string_view help = {});
  /// Its length may be anything but 0.
  Vec3 direction(std::string_view name, Vec3 initial, std::string_view help = {});
  /// A handle to drag over the picture, in pixels from its top left.
  Vec2 point(std::string_view name, Vec2 initial, std::string_view help = {});
  /// The camera, as the user has moved it round its target by dragging the picture and turning the
  /// wheel. Its far plane keeps its distance behind the target if the camera moves away.
  Camera orbit(const Camera& camera);

  /// The first game controller, joined by the keyboard and the mouse as for a homebrew program.
  const Controller& pad();
  /// Whether a key such as "W", "Space" or "Left" is held, by its place on a US keyboard.
  bool key_down(std::string_view key);

  void explain(Explanation explanation) { draft_.explanation = std::move(explanation); }
  /// Adds a formula to this frame's explanation. Each "{}" takes the next value, which may be a
  /// number, a Vec3, a Color or text.
  template <class... Values>
  void formula(std::string_view text, const Values&... values) {
    add_formula(text, {term(values)...});
  }

  // For whatever plays the program.

  /// In the order in which they were first read.
  const std::vector<Control>& all() const { return controls_; }
  /// Null if there is none of that name.
  const Control* find(std::string_view name) const;
  /// Takes a value of the control's type, or nothing for its initial one. A number is brought into
  /// its range. Throws Error if there is no such control.
  void set(std::string_view name, std::optional<Control::Value> value);
  /// Takes "NAME=VALUE". The next frame throws Error if it has no such control or value.
  void set(std::string_view setting);
  /// Rises whenever a control is set.
  u64 revision() const { return revision_; }

  const Explanation& explanation() const { return notes_.explanation; }
  const std::vector<std::string>& formulas() const { return notes_.formulas; }

  /// Whether the program has ever asked for the pad or a key.
  bool takes_input() const { return takes_input_; }
  void set_input(const Controller& pad, std::span<const std::string> keys_down);

 private:
  friend api::Painter;

  /// What one frame has declared.
  struct Notes {
    std::set<std::size_t> read;  ///< Indices into `controls_`.
    Explanation explanation;
    std::vector<std::string> formulas;
  };

  void begin_frame() { draft_ = {}; }
  void end_frame();
  Control::Value declare(Control control);
  u32 choose(std::string_view name, u32 initial, std::vector<std::string> choices,
             std::string_view help);
  void add_formula(std::string_view text, const std::vector<std::string>& terms);
  static std::string term(double number);
  static std::string term(std::integral auto number) { return std::to_string(number); }
  static std::string term(Vec3 vector);
  static std::string term(Color color);
  static std::string term(std::string_view text) { return std::string(text); }

  std::vector<Control> controls_;
  std::map<std::string, std::string> pending_;  ///< Settings as text, until a frame reads them.
  u64 revision_ = 0;
  Notes draft_;
  Notes notes_;  ///< Of the latest whole frame.
  bool takes_input_ = false;
  Controller pad_;
  std::set<std::string> keys_down_;
};

/// The controls of a source that `animate` or `open_rom` has made, and null for any other. They
/// are known once it has drawn a frame.
Controls* controls_of(Source& source);

/// Applies settings of the form "NAME=VALUE". To check them at once it draws frame 0, and then
/// rewinds the source. Throws Error for a name or a value that the source does not take.
void set_controls(Source& source, const std::vector<std::string>& settings);

}  // namespace vaquita

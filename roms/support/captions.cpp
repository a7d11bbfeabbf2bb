#include "common.hpp"

namespace vaquita::roms {

void caption(Canvas& canvas, std::string_view text, Point centre, Color color) {
  const int top = centre.y - 8;
  canvas.draw_text(text, {centre.x + 2, top + 2}, {.color = black, .align = Align::centre});
  canvas.draw_text(text, {centre.x, top}, {.color = color, .align = Align::centre});
}

void caption(Canvas& canvas, std::string_view text) {
  caption(canvas, text, {canvas.viewport().width() / 2, canvas.viewport().height() - 14},
          rgb(0xE8ECF4));
}

}  // namespace vaquita::roms

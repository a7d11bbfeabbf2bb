// The keyboard, the mouse and the game controllers, as a console's controllers.
#pragma once

#include "stream/live/live_source.hpp"
#include "viewer/app.hpp"

namespace vaquita::viewer {

/// SDL knows of game controllers while this lives.
class GameControllers {
 public:
  GameControllers() { SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); }
  GameControllers(const GameControllers&) = delete;
  GameControllers& operator=(const GameControllers&) = delete;
  ~GameControllers() { SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER); }
};

/// Each game controller takes a port, and the keyboard and the mouse join the first.
LiveSource::Controllers read_controllers(const App& window);

}  // namespace vaquita::viewer

#include "viewer/play_live_source.hpp"

#include "viewer/app.hpp"
#include "viewer/controllers.hpp"

namespace vaquita::viewer {

bool play_live_source(LiveSource& source, const ViewerOptions& options,
                      inspect::SessionHooks hooks) {
  App app(options, player_size);
  const GameControllers controllers;
  app.open(borrow(source), std::move(hooks));
  do {
    source.set_controllers(read_controllers(app));
    if (!app.run_to_retrace()) return false;
  } while (app.wait_for_retrace());
  return true;
}

}  // namespace vaquita::viewer

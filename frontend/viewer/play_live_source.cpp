#include "viewer/play_live_source.hpp"

#include "viewer/app.hpp"

namespace vaquita::viewer {

bool play_live_source(LiveSource& source, const ViewerOptions& options,
                      inspect::SessionHooks hooks) {
  App app(options, player_size);
  app.takes_dropped_files = false;
  app.open(borrow(source), std::move(hooks));
  app.run();
  return app.closed();
}

}  // namespace vaquita::viewer

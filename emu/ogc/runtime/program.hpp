// The program that this process is, as a live source.
//
// A libogc program expects to own the main loop, and so does the frontend that plays a source. So
// the frontend gets a thread of its own, and the two take turns. One of them is always waiting,
// which is why they can share the Gpu and everything else without locks. The program keeps the main
// thread and its stack, where a debugger and the sanitisers expect it.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "ogc/runtime/runtime.hpp"

namespace vaquita::ogc {

class Program final : public LiveSource {
 public:
  /// How the frontend has ended, and with it what becomes of a program that is still running.
  enum class FrontendEnd : u8 {
    done,           ///< The program is ended as by exit(0).
    window_closed,  ///< Its power button is pressed.
    failed,         ///< The process ends at once. The frontend has said why.
  };
  using Frontend = std::function<FrontendEnd(Program&)>;

  /// Call it once, on the program's thread. It returns when the frontend first lets the program
  /// run.
  static void launch(Settings settings, Frontend frontend);

  /// Makes the source end at this point, though the program would go on.
  void stop() { ended_ = true; }

  std::string name() const override { return settings_.name; }
  const StartState& start() const override { return start_; }
  /// Switches the console on. It can be called only once.
  std::unique_ptr<Feed> run(const GpuOptions& options) override;
  void set_controllers(const Controllers& controllers) override;

 private:
  class ProgramFeed;
  enum class Side : u8 { program, frontend };

  explicit Program(Settings settings) : settings_(std::move(settings)) {}

  Feed::Stop run_program(Recording* recording);
  void wait_for_frontend();
  void give_turn(Side side);
  void await_turn(Side side);

  Settings settings_;
  StartState start_{.console = Console::wii, .memory_size = {}, .tmem = {}};
  Runtime* runtime_ = nullptr;
  std::thread frontend_thread_;
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  Side turn_ = Side::frontend;

  Recording* recording_ = nullptr;
  Feed::Stop stop_{};
  bool ended_ = false;
  std::optional<FrontendEnd> frontend_end_;
};

}  // namespace vaquita::ogc

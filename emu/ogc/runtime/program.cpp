#include "ogc/runtime/program.hpp"

#include "ogc/linux/spin_watch.hpp"

namespace vaquita::ogc {

class Program::ProgramFeed final : public Feed {
 public:
  explicit ProgramFeed(Program& program) : program_(program) {}

  Player& player() override { return program_.runtime_->gx.bridge.player(); }
  Stop run(Recording* recording) override { return program_.run_program(recording); }
  bool waits_for_screen() const override { return true; }
  std::shared_ptr<const Image> retouched_picture() const override {
    return program_.runtime_->retouched_picture();
  }

 private:
  Program& program_;
};

void Program::launch(Settings settings, Frontend frontend) {
  // Like the runtime, it lasts as long as the process.
  static auto* const program = new Program(std::move(settings));
  program->frontend_thread_ = std::thread([frontend = std::move(frontend)] {
    program->frontend_end_ = frontend(*program);
    program->give_turn(Side::program);
  });
  program->wait_for_frontend();
  watch_for_spinning([] { scheduler().spin(); });
  std::atexit([] { runtime().finish(); });
}

std::unique_ptr<Feed> Program::run(const GpuOptions& options) {
  if (runtime_ != nullptr) throw Error(name() + ": a running program cannot be started again");
  runtime_ = &restart_runtime(settings_, options);
  runtime_->on_stop = [this](Feed::Stop stop, const Frame& commands) {
    if (frontend_end_) return;
    if (recording_ != nullptr) recording_->add(commands);
    stop_ = stop;
    give_turn(Side::frontend);
    wait_for_frontend();
  };
  return std::make_unique<ProgramFeed>(*this);
}

void Program::set_controllers(const Controllers& controllers) {
  runtime_->controllers = controllers;
}

Feed::Stop Program::run_program(Recording* recording) {
  if (ended_) return Feed::Stop::end;
  recording_ = recording;
  give_turn(Side::program);
  await_turn(Side::frontend);
  ended_ = stop_ == Feed::Stop::end;
  return stop_;
}

void Program::wait_for_frontend() {
  await_turn(Side::program);
  if (!frontend_end_) return;
  frontend_thread_.join();
  switch (*frontend_end_) {
    case FrontendEnd::done:
      return runtime_->end_soon();
    case FrontendEnd::window_closed:
      return runtime_->press_power();
    case FrontendEnd::failed:
      // A hazard that has ended a strict run has an exit code of its own.
      if (runtime_ != nullptr && runtime_->has_failed()) return;
      std::fflush(stdout);
      std::_Exit(2);
  }
}

void Program::give_turn(Side side) {
  const std::scoped_lock lock(mutex_);
  turn_ = side;
  turn_changed_.notify_one();
}

void Program::await_turn(Side side) {
  std::unique_lock lock(mutex_);
  turn_changed_.wait(lock, [&] { return turn_ == side; });
}

}  // namespace vaquita::ogc

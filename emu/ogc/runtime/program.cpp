#include "ogc/runtime/program.hpp"

namespace vaquita::ogc {

class Program::ProgramFeed final : public Feed {
 public:
  explicit ProgramFeed(Program& program) : program_(program) {}

  Player& player() override { return program_.runtime_->gx.bridge.player(); }
  Stop run(Recording* recording) override { return program_.run_program(recording); }

 private:
  Program& program_;
};

void Program::launch(Settings settings, Host host) {
  // Like the runtime, it lasts as long as the process.
  static auto* const program = new Program(std::move(settings));
  program->host_thread_ = std::thread([host = std::move(host)] {
    program->host_end_ = host(*program);
    program->give_turn(Side::program);
  });
  program->wait_for_host();
  std::atexit([] { runtime().finish(); });
}

std::unique_ptr<Feed> Program::run(const GpuOptions& options) {
  if (runtime_ != nullptr) throw Error(name() + ": a running program cannot be started again");
  runtime_ = &restart_runtime(settings_, options);
  runtime_->on_stop = [this](Feed::Stop stop, const Frame& commands) {
    if (host_end_) return;
    if (recording_ != nullptr) recording_->add(commands);
    stop_ = stop;
    give_turn(Side::host);
    wait_for_host();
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
  await_turn(Side::host);
  ended_ = stop_ == Feed::Stop::end;
  return stop_;
}

void Program::wait_for_host() {
  await_turn(Side::program);
  if (!host_end_) return;
  host_thread_.join();
  switch (*host_end_) {
    case HostEnd::done:
      return runtime_->end_soon();
    case HostEnd::window_closed:
      return runtime_->press_power();
    case HostEnd::failed:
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

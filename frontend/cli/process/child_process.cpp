#include "cli/process/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <vaquita/base/error.hpp>

namespace vaquita::cli {
namespace {

/// The pipe that a child prints into. It stays open at both ends here, so reading never meets its
/// end, and the child's exit alone says that there is no more.
class OutputPipe {
 public:
  OutputPipe() {
    // The children that other threads start must not inherit it.
    if (pipe2(ends_.data(), O_CLOEXEC) != 0)
      throw Error(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  }
  OutputPipe(const OutputPipe&) = delete;
  OutputPipe& operator=(const OutputPipe&) = delete;
  ~OutputPipe() {
    for (const int end : ends_) close(end);
  }

  int writing_end() const { return ends_[1]; }

  /// As much as the pipe holds, or nothing if it stays empty for that long.
  std::string take(int milliseconds) const {
    constexpr std::size_t pipe_capacity = 1 << 16;
    pollfd wanted{.fd = ends_[0], .events = POLLIN, .revents = 0};
    if (poll(&wanted, 1, milliseconds) <= 0) return {};
    std::string text(pipe_capacity, '\0');
    text.resize(std::max<ssize_t>(read(ends_[0], text.data(), text.size()), 0));
    return text;
  }

 private:
  std::array<int, 2> ends_{};
};

pid_t start_child(const ChildProcess& child, int output) {
  std::vector<std::string> words{std::filesystem::absolute(child.program).string()};
  words.insert(words.end(), child.arguments.begin(), child.arguments.end());
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // Duplicating a descriptor onto itself keeps it open in the child.
  for (const int descriptor : child.descriptors)
    posix_spawn_file_actions_adddup2(&actions, descriptor, descriptor);
  if (!child.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, child.folder.c_str());
  pid_t id = 0;
  const int error = posix_spawn(&id, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw Error(fmt::format("{}: cannot start: {}", child.program.string(), std::strerror(error)));
  return id;
}

}  // namespace

void ChildProcess::run() const {
  constexpr int milliseconds_between_looks = 5;
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  const OutputPipe output;
  const pid_t id = start_child(*this, output.writing_end());

  int status = 0;
  while (waitpid(id, &status, WNOHANG) == 0) {
    print(output.take(milliseconds_between_looks));
    if (std::chrono::steady_clock::now() < deadline) continue;
    kill(id, SIGKILL);
    waitpid(id, &status, 0);
    throw Error(fmt::format("{}: it was stopped at the timeout of {} s", program.string(),
                            time_limit.count()));
  }
  print(output.take(0));

  if (WIFSIGNALED(status))
    throw Error(
        fmt::format("{}: it has crashed: {}", program.string(), strsignal(WTERMSIG(status))));
  if (WEXITSTATUS(status) != 0)
    throw Error(
        fmt::format("{}: it has exited with code {}", program.string(), WEXITSTATUS(status)));
}

}  // namespace vaquita::cli

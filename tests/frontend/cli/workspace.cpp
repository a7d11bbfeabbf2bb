#include "frontend/cli/workspace.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <sstream>

namespace vaquita::test {

std::optional<std::string> other_build() {
  const char* const program = std::getenv("VAQUITA_PROGRAM");
  return program == nullptr ? std::nullopt : std::optional<std::string>(program);
}

std::vector<std::string> Outcome::lines() const {
  std::istringstream stream(out);
  std::vector<std::string> result;
  for (std::string line; std::getline(stream, line);) result.push_back(line);
  return result;
}

Film::Film(std::initializer_list<Rgba8> colors) : Film() {
  for (const Rgba8 color : colors) {
    fill(screen, blue);
    fill(box, color);
    show();
  }
}

Film& Film::show(Rect source, u32 address) {
  start_copy(source, {.clamp_top = true, .clamp_bottom = true, .clear = true, .to_xfb = true},
             address);
  capture.frames.push_back({SharedBytes(take()), {}, {}});
  return *this;
}

Outcome Workspace::shell(const std::string& command) const {
  const Scratch control;
  std::filesystem::create_symlink(other_build().value_or(VAQUITA_PROGRAM), control / "vaquita");
  write_file(control / "script", command);
  const int status =
      std::system(fmt::format("cd '{0}' && PATH='{1}':$PATH timeout 60 bash '{1}/script' "
                              "</dev/null >'{1}/out' 2>'{1}/err'",
                              path().string(), control.path().string())
                      .c_str());
  return {WEXITSTATUS(status), text(control / "out"), text(control / "err")};
}

Outcome Workspace::succeed(const std::string& command) const {
  Outcome outcome = shell(command);
  CAPTURE(command, outcome.out);
  CHECK(outcome.err.empty());
  INFO(outcome.err);
  REQUIRE(outcome.code == 0);
  return outcome;
}

std::string Workspace::refusal(const std::string& command) const {
  const Outcome outcome = shell(command);
  CAPTURE(command, outcome.err);
  CHECK(outcome.code == 2);
  CHECK(std::ranges::count(outcome.err, '\n') == 1);
  return outcome.err;
}

void Workspace::put(const std::filesystem::path& name, const Film& film) const {
  std::filesystem::create_directories((*this / name).parent_path());
  save(film.capture, *this / name);
}

std::string Workspace::text(const std::filesystem::path& name) const {
  return std::string(read_text(*this / name));
}

}  // namespace vaquita::test

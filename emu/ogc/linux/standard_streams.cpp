#include "ogc/linux/standard_streams.hpp"

#include <array>
#include <iostream>
#include <new>

#include "ogc/linux/process.hpp"

namespace vaquita::ogc {
namespace {

std::FILE*& c_stream(StandardStream stream) {
  return stream == StandardStream::output ? stdout : stderr;
}

std::ostream& cpp_stream(StandardStream stream) {
  static const std::ios_base::Init streams_exist;  // The program's constructors may come first.
  return stream == StandardStream::output ? std::cout : std::cerr;
}

}  // namespace

std::FILE* terminal(StandardStream stream) {
  static const std::array<std::FILE*, 2> originals{stdout, stderr};
  return originals[static_cast<std::size_t>(stream)];
}

/// It is also the buffer of the C++ stream, which would otherwise keep to the first C stream.
struct StreamTap::Parts final : std::streambuf {
  StandardStream stream{};
  std::function<void(std::string_view)> see;
  std::streambuf* earlier_buffer = nullptr;

  std::streamsize xsputn(const char* text, std::streamsize size) override {
    std::fwrite(text, 1, size, terminal(stream));
    std::fflush(terminal(stream));
    if (on_main_thread()) see({text, static_cast<std::size_t>(size)});
    return size;
  }

  int_type overflow(int_type letter) override {
    const char text = traits_type::to_char_type(letter);
    if (letter != traits_type::eof()) xsputn(&text, 1);
    return traits_type::not_eof(letter);
  }
};

StreamTap::StreamTap(StandardStream stream, std::function<void(std::string_view)> see)
    : parts_(std::make_unique<Parts>()) {
  parts_->stream = stream;
  parts_->see = std::move(see);
  cookie_io_functions_t functions{};
  functions.write = [](void* parts, const char* text, std::size_t size) -> ssize_t {
    return static_cast<Parts*>(parts)->xsputn(text, static_cast<std::streamsize>(size));
  };
  std::FILE* tapped = fopencookie(parts_.get(), "w", functions);
  if (tapped == nullptr) throw std::bad_alloc();
  std::setvbuf(tapped, nullptr, _IONBF, 0);  // As libogc's console does.
  std::fflush(terminal(stream));
  c_stream(stream) = tapped;
  parts_->earlier_buffer = cpp_stream(stream).rdbuf(parts_.get());
}

StreamTap::~StreamTap() {
  cpp_stream(parts_->stream).rdbuf(parts_->earlier_buffer);
  std::fclose(c_stream(parts_->stream));
  c_stream(parts_->stream) = terminal(parts_->stream);
}

}  // namespace vaquita::ogc

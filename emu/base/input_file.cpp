#include "base/input_file.hpp"

#include <numeric>

#include "base/output_guard.hpp"
#include "base/require.hpp"

namespace vaquita {
namespace {

constexpr u64 smallest_file_read_in_parts = u64{32} << 20;

}  // namespace

InputFile::InputFile(const std::filesystem::path& path, u64 limit)
    : InputFile(path.string(),
                std::make_shared<OpenFile>(path, OpenFile::Mode::read, path.string()), limit) {}

InputFile::InputFile(SharedBytes bytes, std::string own_name)
    : name(std::move(own_name)), bytes_(std::move(bytes)) {}

InputFile InputFile::standard_input() {
  return {"standard input", std::make_shared<OpenFile>(), max_file_size};
}

InputFile::InputFile(std::string own_name, std::shared_ptr<const OpenFile> file, u64 limit)
    : name(std::move(own_name)), file_(std::move(file)) {
  if (const std::optional<FileIdentity> identity = file_->identity()) {
    note_input(*identity);
    version_ = file_->version();
    check_size(version_.size, limit);
    if (version_.size >= smallest_file_read_in_parts) return;
  }
  bytes_ = read_to_end(std::min(limit, max_piped_size));
  file_.reset();
}

void InputFile::check_size(u64 size, u64 limit) const {
  require(size <= limit, "{}: larger than the limit of {} MiB", name, (limit + 1) >> 20);
}

SharedBytes InputFile::read_to_end(u64 limit) const {
  constexpr std::size_t step = 0x1'0000;
  std::vector<u8> bytes(version_.size + step);
  std::size_t size = 0;
  while (const std::size_t count = file_->read(std::span(bytes).subspan(size))) {
    size += count;
    check_size(size, limit);
    if (size == bytes.size()) bytes.resize(size + step);
  }
  bytes.resize(size);
  return SharedBytes(std::move(bytes));
}

SharedBytes InputFile::read(FileRange range) const {
  if (!file_) return bytes_.slice(range.offset, range.size);
  // Filling it with zeros first would take as long as reading into it.
  const std::shared_ptr<u8[]> storage(new u8[range.size]);
  const std::span bytes(storage.get(), range.size);
  std::size_t done = 0;
  while (done < bytes.size()) {
    const std::size_t count = file_->read_at(range.offset + done, bytes.subspan(done));
    if (count == 0) break;
    done += count;
  }
  require(done == bytes.size() && file_->version() == version_,
          "{}: the file has been rewritten while it was in use", name);
  return {bytes, storage};
}

std::vector<SharedBytes> InputFile::read(std::span<const FileRange> ranges) const {
  constexpr u64 longest_gap = 256;
  std::vector<std::size_t> order(ranges.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::sort(order, {}, [&](std::size_t index) { return ranges[index].offset; });

  std::vector<SharedBytes> parts(ranges.size());
  for (auto first = order.begin(); first != order.end();) {
    const u64 start = ranges[*first].offset;
    u64 end = start;
    auto past = first;
    for (; past != order.end() && ranges[*past].offset <= end + longest_gap; ++past)
      end = std::max(end, ranges[*past].offset + ranges[*past].size);
    const SharedBytes joined = read({start, end - start});
    for (; first != past; ++first)
      parts[*first] = joined.slice(ranges[*first].offset - start, ranges[*first].size);
  }
  return parts;
}

SharedBytes InputFile::head() const {
  constexpr u64 head_size = 0x1000;
  return read({0, std::min(size(), head_size)});
}

}  // namespace vaquita

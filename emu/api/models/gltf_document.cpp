#include "api/models/gltf_document.hpp"

#include <cstring>
#include <vaquita/base/files.hpp>

#include "api/models/side_files.hpp"
#include "base/text_lines.hpp"

namespace vaquita::api {
namespace {

constexpr std::size_t glb_version_offset = 4;
constexpr std::size_t glb_json_offset = 20;
constexpr std::size_t glb_chunk_header_size = 8;

/// glTF is little-endian, as is every machine that Vaquita runs on.
template <class Number>
Number load_number(const u8* bytes) {
  Number number{};
  std::memcpy(&number, bytes, sizeof number);
  return number;
}

/// TinyGLTF recurses into values, so a deep enough one would overflow the stack.
void require_shallow(std::string_view json) {
  constexpr int deepest = 100;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    const char letter = json[i];
    if (letter == '\\') ++i;
    if (letter == '"') in_string = !in_string;
    if (in_string) continue;
    if (letter == ']' || letter == '}') --depth;
    if (letter == '[' || letter == '{')
      require(++depth <= deepest, "its JSON is nested more than {} deep", deepest);
  }
}

/// TinyGLTF asks for each file in the base folder, which is given as this, and then in ".".
constexpr std::string_view base_folder = "model/";

tinygltf::FsCallbacks side_file_callbacks(const std::filesystem::path& folder) {
  return {.FileExists = [](const std::string& path, void*) { return !path.empty(); },
          .ExpandFilePath =
              [](const std::string& name, void* context) {
                if (!name.starts_with(base_folder)) return std::string();
                const auto& place = *static_cast<const std::filesystem::path*>(context);
                return find_side_file(place, name.substr(base_folder.size())).value_or("").string();
              },
          .ReadWholeFile =
              [](std::vector<u8>* out, std::string*, const std::string& path, void*) {
                const SharedBytes bytes = read_file(path, max_model_size);
                out->assign(bytes.span().begin(), bytes.span().end());
                return true;
              },
          .WriteWholeFile = nullptr,
          .user_data = const_cast<std::filesystem::path*>(&folder)};
}

bool keep_image_bytes(tinygltf::Image* image, int, std::string*, std::string*, int, int,
                      const u8* bytes, int size, void*) {
  // For a buffer view, these bytes have not been checked to lie in their buffer.
  if (image->bufferView == -1) image->image.assign(bytes, bytes + size);
  return true;
}

void require_readable(const tinygltf::Model& document) {
  require(!document.asset.version.starts_with('1'), "it is glTF 1.0; export it as glTF 2.0");
  for (const std::string& extension : document.extensionsRequired) {
    require(!extension.ends_with("_compression"),
            "its meshes are compressed with {:.60}; export it without that", extension);
  }
}

std::string first_line_of(const std::string& text) {
  return fmt::format("{:.200}", text.substr(0, text.find('\n')));
}

template <class Integer>
double load_integer(const u8* bytes, bool normalized) {
  const double value = load_number<Integer>(bytes);
  return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

double load_component(const u8* bytes, int type, bool normalized) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
      return load_integer<s8>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return load_integer<u8>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT:
      return load_integer<s16>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return load_integer<u16>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return load_integer<u32>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
      return load_number<float>(bytes);
    default:
      throw Error(fmt::format("glTF has no type of component {}", type));
  }
}

/// Elements in a buffer view.
struct ElementRun {
  int view = 0;
  std::size_t offset = 0;
  std::size_t count = 0;
  std::size_t width = 1;
  int type = 0;
  bool normalized = false;
};

std::vector<double> read_run(const tinygltf::Model& document, const ElementRun& run) {
  const ByteSpan bytes = gltf_view(document, run.view);
  const std::size_t size = std::max(1, tinygltf::GetComponentSizeInBytes(run.type));
  const std::size_t stride = std::max(document.bufferViews[run.view].byteStride, size * run.width);
  require(
      run.count == 0 || (run.offset <= bytes.size() &&
                         (run.count - 1) * stride + size * run.width <= bytes.size() - run.offset),
      "its {} elements run past the end of buffer view {}", run.count, run.view);
  std::vector<double> numbers(run.count * run.width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::size_t place = run.offset + i / run.width * stride + i % run.width * size;
    numbers[i] = load_component(&bytes[place], run.type, run.normalized);
  }
  return numbers;
}

void apply_sparse(const tinygltf::Model& document, const tinygltf::Accessor& accessor,
                  GltfArray& array) {
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  require(count <= array.count, "it replaces more elements than it has");
  const std::vector<double> places =
      read_run(document, {sparse.indices.bufferView, static_cast<u32>(sparse.indices.byteOffset),
                          count, 1, sparse.indices.componentType});
  const std::vector<double> values =
      read_run(document, {sparse.values.bufferView, static_cast<u32>(sparse.values.byteOffset),
                          count, array.width, accessor.componentType, accessor.normalized});
  for (std::size_t i = 0; i < count; ++i) {
    require(places[i] >= 0 && places[i] < static_cast<double>(array.count),
            "it replaces element {}, and has {}", places[i], array.count);
    std::copy_n(&values[i * array.width], array.width,
                &array.numbers[static_cast<std::size_t>(places[i]) * array.width]);
  }
}

}  // namespace

tinygltf::Model parse_gltf(ByteSpan bytes, const std::filesystem::path& folder, ModelNotes& notes) {
  tinygltf::TinyGLTF parser;
  parser.SetFsCallbacks(side_file_callbacks(folder));
  parser.SetImageLoader(keep_image_bytes, nullptr);
  tinygltf::Model document;
  std::string errors;
  std::string warnings;
  bool parsed = false;
  try {
    if (as_text(bytes).starts_with("glTF") && bytes.size() > glb_json_offset) {
      require(bytes[glb_version_offset] != 1, "it is glTF 1.0; export it as glTF 2.0");
      const u32 json_size = load_number<u32>(&bytes[glb_json_offset - glb_chunk_header_size]);
      require(load_number<u32>(&bytes[glb_version_offset + 4]) <= bytes.size(),
              "the file is cut short");
      require_shallow(as_text(bytes).substr(glb_json_offset, json_size));
      // TinyGLTF forgets a chunk's header when it checks that the chunk lies inside the file.
      std::vector<u8> padded(bytes.size() + glb_chunk_header_size);
      std::ranges::copy(bytes, padded.begin());
      parsed =
          parser.LoadBinaryFromMemory(&document, &errors, &warnings, padded.data(),
                                      static_cast<u32>(bytes.size()), std::string(base_folder));
    } else {
      const std::string_view json = without_byte_order_mark(as_text(bytes));
      require_shallow(json);
      parsed = parser.LoadASCIIFromString(&document, &errors, &warnings, json.data(),
                                          static_cast<u32>(json.size()), std::string(base_folder));
    }
  } catch (const std::logic_error& error) {
    errors = error.what();
  }
  require_readable(document);
  require(parsed, "cannot read it as glTF: {}", first_line_of(errors));
  if (!errors.empty()) notes.add("damaged properties are left out", first_line_of(errors));
  return document;
}

std::string gltf_name(const std::string& name, std::string_view what, int index) {
  return name.empty() ? fmt::format("{} {}", what, index) : fmt::format("{:.60}", name);
}

ByteSpan gltf_view(const tinygltf::Model& document, int index) {
  const tinygltf::BufferView& view = gltf_element(document.bufferViews, index, "buffer view");
  const ByteSpan buffer = gltf_element(document.buffers, view.buffer, "buffer").data;
  require(view.byteOffset <= buffer.size() && view.byteLength <= buffer.size() - view.byteOffset,
          "buffer view {} runs past the end of its buffer", index);
  return buffer.subspan(view.byteOffset, view.byteLength);
}

GltfArray read_gltf_accessor(const tinygltf::Model& document, int index, std::size_t least_width) {
  const tinygltf::Accessor& accessor = gltf_element(document.accessors, index, "accessor");
  try {
    const std::size_t width = std::max(0, tinygltf::GetNumComponentsInType(accessor.type));
    require(width >= least_width && width <= std::max<std::size_t>(least_width, 4),
            "its elements have {} numbers, and need {}", width, least_width);
    require(accessor.count <= max_gltf_elements / (width > 4 ? width : 1),
            "its {} elements are more than the limit", accessor.count);
    GltfArray array{accessor.count, width, {}};
    array.numbers = accessor.bufferView < 0
                        ? std::vector<double>(array.count * width)
                        : read_run(document, {accessor.bufferView, accessor.byteOffset, array.count,
                                              width, accessor.componentType, accessor.normalized});
    if (accessor.sparse.isSparse) apply_sparse(document, accessor, array);
    return array;
  } catch (const Error& error) {
    throw Error(fmt::format("accessor {}: {}", index, error.what()));
  }
}

}  // namespace vaquita::api

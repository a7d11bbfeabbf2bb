// The files that a model names: its buffers, materials and pictures.
#pragma once

#include "api/models/model_file.hpp"

namespace vaquita::api {

/// Finds a file as a model in `folder` names it, even if that was written on Windows or the files
/// have since been gathered in the folder. Outside it, only a picture, a .mtl or a .bin is found,
/// so that a model cannot bring just any file into a capture.
std::optional<std::filesystem::path> find_side_file(const std::filesystem::path& folder,
                                                    std::string name);

/// Decodes PNG, JPEG, TGA or BMP, and scales it to a size that can repeat and have mipmaps. If the
/// bytes are missing or damaged, it makes a note and gives null.
std::shared_ptr<const ModelPicture> decode_model_picture(ByteSpan bytes, const std::string& name,
                                                         ModelNotes& notes);

}  // namespace vaquita::api

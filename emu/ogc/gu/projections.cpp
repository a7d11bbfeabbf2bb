// Projections. The eye looks along -z; depth runs from -1 at the near plane to 0 at the far one.
#include "base/trigonometry.hpp"
#include "ogc/gu/rows.hpp"

namespace vaquita::ogc {
namespace {

Rows perspective_rows(f32 scale_x, f32 shear_x, f32 scale_y, f32 shear_y, f32 near_z, f32 far_z) {
  const f32 per_depth = 1 / (far_z - near_z);
  return {{{scale_x, 0, shear_x, 0},
           {0, scale_y, shear_y, 0},
           {0, 0, -near_z * per_depth, -far_z * near_z * per_depth},
           {0, 0, -1, 0}}};
}

/// Turns a projection's x, y and w into a texture's s, t and q. Depth plays no part.
void project_texture(Mtx result, const Mtx44 projection, f32 scale_s, f32 scale_t, f32 shift_s,
                     f32 shift_t) {
  for (int column = 0; column < 4; ++column) {
    const f32 w = projection[3][column];
    result[0][column] = projection[0][column] * scale_s + w * shift_s;
    result[1][column] = projection[1][column] * scale_t + w * shift_t;
    result[2][column] = w;
  }
}

}  // namespace

extern "C" {

void guFrustum(Mtx44 matrix, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 far_z) {
  const f32 per_width = 1 / (right - left);
  const f32 per_height = 1 / (top - bottom);
  store_rows(perspective_rows(2 * near_z * per_width, (right + left) * per_width,
                              2 * near_z * per_height, (top + bottom) * per_height, near_z, far_z),
             matrix, 4);
}

void guPerspective(Mtx44 matrix, f32 degrees_y, f32 aspect, f32 near_z, f32 far_z) {
  const f32 focal_length = 1 / trig::tan(DegToRad(degrees_y / 2));
  store_rows(perspective_rows(focal_length / aspect, 0, focal_length, 0, near_z, far_z), matrix, 4);
}

void guOrtho(Mtx44 matrix, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 far_z) {
  const guVector unit{1 / (right - left), 1 / (top - bottom), 1 / (far_z - near_z)};
  store_rows({{{2 * unit.x, 0, 0, -(right + left) * unit.x},
               {0, 2 * unit.y, 0, -(top + bottom) * unit.y},
               {0, 0, -unit.z, -far_z * unit.z},
               {0, 0, 0, 1}}},
             matrix, 4);
}

void guLightFrustum(Mtx matrix, f32 top, f32 bottom, f32 left, f32 right, f32 near_z, f32 scale_s,
                    f32 scale_t, f32 shift_s, f32 shift_t) {
  Mtx44 projection;
  guFrustum(projection, top, bottom, left, right, near_z, near_z + 1);
  project_texture(matrix, projection, scale_s, scale_t, shift_s, shift_t);
}

void guLightPerspective(Mtx matrix, f32 degrees_y, f32 aspect, f32 scale_s, f32 scale_t,
                        f32 shift_s, f32 shift_t) {
  Mtx44 projection;
  guPerspective(projection, degrees_y, aspect, 1, 2);
  project_texture(matrix, projection, scale_s, scale_t, shift_s, shift_t);
}

void guLightOrtho(Mtx matrix, f32 top, f32 bottom, f32 left, f32 right, f32 scale_s, f32 scale_t,
                  f32 shift_s, f32 shift_t) {
  Mtx44 projection;
  guOrtho(projection, top, bottom, left, right, 0, 1);
  project_texture(matrix, projection, scale_s, scale_t, shift_s, shift_t);
}

}  // extern "C"
}  // namespace vaquita::ogc

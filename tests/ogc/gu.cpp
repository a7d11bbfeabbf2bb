#include "ogc/bench.hpp"

namespace vaquita::test {

namespace {

bool is_near(guVector a, guVector b) {
  return std::abs(a.x - b.x) + std::abs(a.y - b.y) + std::abs(a.z - b.z) < 1e-4F;
}

bool is_near(guQuaternion a, guQuaternion b) {
  return is_near(guVector{a.x, a.y, a.z}, {b.x, b.y, b.z}) && std::abs(a.w - b.w) < 1e-4F;
}

guVector moved(const Mtx matrix, guVector point) {
  guVecMultiply(matrix, &point, &point);
  return point;
}

guVector divided(guVector point, f32 w) { return {point.x / w, point.y / w, point.z / w}; }

}  // namespace

TEST_CASE("vectors") {
  const guVector a{1, 2, 2};
  guVector v{4, 5, 6};
  CHECK(guVecDotProduct(&a, &v) == 26);
  guVecCross(&a, &v, &v);
  CHECK(is_near(v, {2, 2, -3}));
  guVecAdd(&a, &v, &v);
  CHECK(is_near(v, {3, 4, -1}));
  c_guVecSub(&v, &a, &v);
  ps_guVecScale(&v, &v, 2);
  CHECK(is_near(v, {4, 4, -6}));
  v = a;
  guVecNormalize(&v);
  CHECK(is_near(v, divided(a, 3)));
  const guVector x{5, 0, 0};
  v = {0, 2, 0};
  guVecHalfAngle(&x, &v, &v);
  CHECK(is_near(v, divided({-1, -1, 0}, std::sqrt(2.0F))));
}

TEST_CASE("scaling and translation apply before or after a matrix, as their names say") {
  Mtx scale;
  Mtx shift;
  Mtx m;
  guMtxScale(scale, 2, 3, 4);
  guMtxTrans(shift, 1, 1, 1);
  const guVector p{1, 1, 1};
  guMtxTransApply(scale, m, 1, 1, 1);
  CHECK(is_near(moved(m, p), {3, 4, 5}));
  guMtxApplyScale(shift, m, 2, 3, 4);
  CHECK(is_near(moved(m, p), {3, 4, 5}));
  guMtxApplyTrans(scale, m, 1, 1, 1);
  CHECK(is_near(moved(m, p), {4, 6, 8}));
  guMtxScaleApply(shift, m, 2, 3, 4);
  CHECK(is_near(moved(m, p), {4, 6, 8}));
  guMtxCopy(shift, m);
  guMtxConcat(scale, m, m);
  CHECK(is_near(moved(m, p), {4, 6, 8}));
  guVector v = p;
  guVecMultiplySR(m, &v, &v);
  CHECK(is_near(v, {2, 3, 4}));
  guMtxIdentity(m);
  CHECK(is_near(moved(m, v), v));
}

TEST_CASE("rotations are right-handed") {
  const guVector p{1, 2, 3};
  Mtx m;
  guMtxRotDeg(m, 'x', 90);
  CHECK(is_near(moved(m, p), {1, -3, 2}));
  guMtxRotRad(m, 'Y', DegToRad(90));
  CHECK(is_near(moved(m, p), {3, 2, -1}));
  guMtxRotTrig(m, 'z', 1, 0);
  CHECK(is_near(moved(m, p), {-2, 1, 3}));
  const guVector diagonal{2, 2, 2};
  guMtxRotAxisRad(m, &diagonal, DegToRad(120));
  CHECK(is_near(moved(m, p), {3, 1, 2}));
  guMtxTranspose(m, m);
  CHECK(is_near(moved(m, p), {2, 3, 1}));
  const guVector up{0, 1, 0};
  c_guMtxReflect(m, &diagonal, &up);
  CHECK(is_near(moved(m, {1, 5, 3}), {1, -1, 3}));
  guVector axis{0, 0, 5};
  c_guMtxRotAxisRad(m, &axis, 1);
  CHECK(is_near(axis, {0, 0, 1}));
}

TEST_CASE("inverses") {
  const Mtx m{{2, 1, 0, 5}, {0, 3, 1, 6}, {1, 0, 4, 7}};
  Mtx inverse;
  REQUIRE(guMtxInverse(m, inverse) == 1);
  CHECK(is_near(moved(inverse, moved(m, {1, 2, 3})), {1, 2, 3}));
  Mtx normals;
  REQUIRE(guMtxInvXpose(m, normals) == 1);
  CHECK(Floats{normals[0][1], normals[2][0], normals[1][3]} ==
        Floats{inverse[1][0], inverse[0][2], 0});
  const Mtx flat{};
  CHECK(guMtxInverse(flat, inverse) + guMtxInvXpose(flat, inverse) == 0);

  Mtx44 projection;
  Mtx44 product;
  Mtx44 identity;
  guFrustum(projection, 2, -1, -3, 1, 1, 10);
  guMtx44Copy(projection, identity);
  REQUIRE(guMtx44Inverse(identity, product) == 1);
  guMtx44Concat(projection, product, product);
  guMtx44Identity(identity);
  for (int cell = 0; cell < 16; ++cell)
    CHECK(product[cell / 4][cell % 4] == Approx(identity[cell / 4][cell % 4]).margin(1e-5));
}

TEST_CASE("quaternions") {
  const guQuaternion i{1, 0, 0, 0};
  guQuaternion q{0, 1, 0, 0};
  guQuatMultiply(&i, &q, &q);
  CHECK(is_near(q, {0, 0, 1, 0}));
  guQuatAdd(&q, &q, &q);
  guQuatSub(&q, &i, &q);
  CHECK(is_near(q, {-1, 0, 2, 0}));
  guQuaternion inverse;
  c_guQuatInverse(&q, &inverse);
  guQuatMultiply(&q, &inverse, &q);
  CHECK(is_near(q, {0, 0, 0, 1}));
  q = {0, 3, 0, 4};
  guQuatNormalize(&q, &q);
  CHECK(is_near(q, {0, 0.6F, 0, 0.8F}));

  const f32 radians = GENERATE(1.0F, 3.0F);
  const guVector axis =
      GENERATE(guVector{0.8F, 0.6F, 0}, guVector{0, 0.8F, 0.6F}, guVector{0.6F, 0, 0.8F});
  Mtx rotation;
  guMtxRotAxisRad(rotation, &axis, radians);
  c_guQuatMtx(&q, rotation);
  const f32 sine = std::sin(radians / 2);
  CHECK(is_near(q, {axis.x * sine, axis.y * sine, axis.z * sine, std::cos(radians / 2)}));
  Mtx back{};
  c_guMtxQuat(back, &q);
  CHECK(is_near(moved(back, moved(rotation, {1, 2, 3})), {1, 2, 3}));
}

TEST_CASE("projections take the near plane to -1 and the far one to 0") {
  Mtx44 m;
  guOrtho(m, 0, 480, 0, 640, 1, 11);
  CHECK(is_near(moved(m, {0, 0, -1}), {-1, 1, -1}));
  CHECK(is_near(moved(m, {640, 480, -11}), {1, -1, 0}));
  guFrustum(m, 2, -1, -3, 1, 2, 10);
  CHECK(is_near(divided(moved(m, {-3, 2, -2}), 2), {-1, 1, -1}));
  guPerspective(m, 90, 2, 1, 10);
  CHECK(is_near(divided(moved(m, {20, -10, -10}), 10), {1, -1, 0}));
  CHECK(Floats(m[3], m[3] + 4) == Floats{0, 0, -1, 0});
}

TEST_CASE("a light's projections give s, t and q") {
  Mtx m;
  guLightOrtho(m, 4, 0, 0, 8, 0.5F, -0.5F, 0.5F, 0.5F);
  CHECK(is_near(moved(m, {8, 4, -3}), {1, 0, 1}));
  guLightFrustum(m, 2, -1, -3, 1, 2, 0.5F, -0.5F, 0.5F, 0.5F);
  CHECK(is_near(moved(m, {1, -1, -2}), {2, 2, 2}));
  guLightPerspective(m, 90, 2, 0.5F, 0.5F, 0.5F, 0.5F);
  CHECK(is_near(moved(m, {-6, 3, -3}), {0, 3, 3}));
}

TEST_CASE("a camera looks along -z") {
  const guVector eye{5, 1, 0};
  const guVector up{0, 3, 0};
  const guVector target{0, 1, 0};
  Mtx view;
  guLookAt(view, &eye, &up, &target);
  CHECK(is_near(moved(view, {0, 3, -1}), {1, 2, -5}));
}

}  // namespace vaquita::test

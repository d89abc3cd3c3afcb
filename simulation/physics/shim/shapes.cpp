// Shapes are shared between worlds. Each function returns a reference, or null when Jolt refuses the geometry.
#include "shim.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

static const Shape *Create(const ShapeSettings &settings) {
	Shape::ShapeResult result = settings.Create();
	if (result.HasError()) return nullptr;
	result.Get()->AddRef();
	return result.Get();
}

API const Shape *atelier_empty() { return Create(EmptyShapeSettings()); }

// The sizes are half extents, and last the radius that rounds the edges.
API const Shape *atelier_box(const float *size) { return Create(BoxShapeSettings(Vec3(size[0], size[1], size[2]), size[3])); }

API const Shape *atelier_sphere(const float *radius) { return Create(SphereShapeSettings(*radius)); }

// The sizes are the half height, the radius, and the radius that rounds the edges.
API const Shape *atelier_cylinder(const float *size) { return Create(CylinderShapeSettings(size[0], size[1], size[2])); }

API const Shape *atelier_capsule(const float *size) { return Create(CapsuleShapeSettings(size[0], size[1])); }

API const Shape *atelier_hull(const Float3 *points, size_t count) {
	Array<Vec3> corners;
	for (size_t i = 0; i < count; i++) corners.push_back(Vec3(points[i]));
	return Create(ConvexHullShapeSettings(corners, 0));
}

API const Shape *atelier_mesh(const Float3 *points, size_t pointCount, const uint32 *corners, size_t triangleCount) {
	IndexedTriangleList triangles;
	triangles.reserve(triangleCount);
	for (size_t i = 0; i < triangleCount; i++) triangles.emplace_back(corners[3 * i], corners[3 * i + 1], corners[3 * i + 2], 0);
	MeshShapeSettings settings(VertexList(points, points + pointCount), std::move(triangles));
	settings.mBuildQuality = MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
	return Create(settings);
}

API const Shape *atelier_height_field(const float *heights, size_t samples, const float *side) {
	float cell = *side / float(samples - 1);
	return Create(HeightFieldShapeSettings(heights, Vec3(-*side / 2, 0, -*side / 2), Vec3(cell, 1, cell), uint32(samples)));
}

API const Shape *atelier_scaled(const Shape *shape, const Float3 *scale) { return Create(ScaledShapeSettings(shape, Vec3(*scale))); }

API const Shape *atelier_compound(const Shape *const *shapes, const Pose *poses, size_t count) {
	StaticCompoundShapeSettings settings;
	for (size_t i = 0; i < count; i++) settings.AddShape(poses[i].Position(), poses[i].Rotation(), shapes[i]);
	return Create(settings);
}

API void atelier_release_shape(const Shape *shape) { shape->Release(); }

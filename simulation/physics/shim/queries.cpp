// Rays, sweeps, overlaps and the character. Jolt finds hits in an order that depends on the broad phase's history,
// so each query takes them all and sorts them.
#include "shim.h"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>
#include <tuple>

struct Query {
	const Shape *shape;
	Filter filter;
	Pose pose;
	Float3 travel;
	// The widest gap that an overlap reports, or the character's padding.
	float margin;
	// The character's steepest floor, in radians.
	float slope;
};

namespace {

Hit Describe(const PhysicsSystem &system, BodyID id, SubShapeID part, float distance, Vec3Arg point, Vec3Arg away) {
	Vec3 surface = system.GetBodyLockInterfaceNoLock().TryGetBody(id)->GetWorldSpaceSurfaceNormal(part, point);
	if (surface.Dot(away) < 0) surface = -surface;
	return {id.GetIndexAndSequenceNumber(), part.GetValue(), distance, Stored(point), Stored(away.NormalizedOr(surface)), Stored(surface)};
}

void Sort(std::vector<Hit> &hits) {
	std::stable_sort(hits.begin(), hits.end(), [](const Hit &a, const Hit &b) {
		return std::tie(a.distance, a.body, a.part) < std::tie(b.distance, b.body, b.part);
	});
}

const Hit *Answer(World *world, size_t *count) {
	Sort(world->hits);
	*count = world->hits.size();
	return world->hits.data();
}

// Go carries the character on what moves and pushes props for it, so here everything stands still.
struct StillWorld : CharacterContactListener {
	void OnAdjustBodyVelocity(const CharacterVirtual *, const Body &, Vec3 &velocity, Vec3 &spin) override { velocity = spin = Vec3::sZero(); }
	void OnContactAdded(const CharacterVirtual *, const BodyID &, const SubShapeID &, RVec3Arg, Vec3Arg, CharacterContactSettings &settings) override {
		settings.mCanReceiveImpulses = false;
	}
};

} // namespace

std::vector<Hit> Sweep(const PhysicsSystem &system, const Shape &shape, const Pose &from, Vec3Arg travel, const Filter &filter) {
	ShapeCastSettings settings;
	settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
	settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
	settings.mUseShrunkenShapeAndConvexRadius = true;
	settings.mReturnDeepestPoint = true;
	auto cast = RShapeCast::sFromWorldTransform(&shape, Vec3::sOne(), Mat44::sRotationTranslation(from.Rotation(), from.Position()), travel);
	AllHitCollisionCollector<CastShapeCollector> found;
	system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, from.Position(), found, {}, {}, Accept(filter));
	std::vector<Hit> hits;
	for (const ShapeCastResult &it : found.mHits) {
		hits.push_back(Describe(system, it.mBodyID2, it.mSubShapeID2, it.mFraction * travel.Length(), from.Position() + it.mContactPointOn2, -it.mPenetrationAxis));
	}
	Sort(hits);
	return hits;
}

API const Hit *atelier_sweep(World *world, const Query *query, size_t *count) {
	world->hits = Sweep(world->system, *query->shape, query->pose, Vec3(query->travel), query->filter);
	return Answer(world, count);
}

API const Hit *atelier_ray(World *world, const Query *query, size_t *count) {
	RayCastSettings settings;
	settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
	RRayCast ray(query->pose.Position(), Vec3(query->travel));
	AllHitCollisionCollector<CastRayCollector> found;
	world->system.GetNarrowPhaseQueryNoLock().CastRay(ray, settings, found, {}, {}, Accept(query->filter));
	world->hits.clear();
	for (const RayCastResult &it : found.mHits) {
		Hit hit = Describe(world->system, it.mBodyID, it.mSubShapeID2, it.mFraction * ray.mDirection.Length(), ray.GetPointOnRay(it.mFraction), -ray.mDirection);
		hit.normal = hit.surface;
		world->hits.push_back(hit);
	}
	return Answer(world, count);
}

// With no shape, the query is that of the body which its filter excepts.
API const Hit *atelier_overlap(World *world, const Query *query, size_t *count) {
	const Shape *shape = query->shape ? query->shape : world->Get(query->filter.except).GetShape();
	Mat44 at = query->shape ? Mat44::sRotationTranslation(query->pose.Rotation(), query->pose.Position()).PreTranslated(shape->GetCenterOfMass())
	                        : world->Get(query->filter.except).GetCenterOfMassTransform();
	CollideShapeSettings settings;
	settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
	settings.mMaxSeparationDistance = query->margin;
	AllHitCollisionCollector<CollideShapeCollector> found;
	world->system.GetNarrowPhaseQueryNoLock().CollideShape(shape, Vec3::sOne(), at, settings, at.GetTranslation(), found, {}, {}, Accept(query->filter));
	world->hits.clear();
	for (const CollideShapeResult &it : found.mHits) {
		world->hits.push_back(Describe(world->system, it.mBodyID2, it.mSubShapeID2, -it.mPenetrationDepth, at.GetTranslation() + it.mContactPointOn2, -it.mPenetrationAxis));
	}
	return Answer(world, count);
}

// Slides a character by the query's travel, and writes where it ends into the query's pose. The character is
// made anew each time, so that it has no state for a checkpoint to miss.
API const Hit *atelier_slide(World *world, Query *query, size_t *count) {
	CharacterVirtualSettings settings;
	settings.mID = CharacterID(1);
	settings.mShape = query->shape;
	settings.mShapeOffset = Vec3(0, -query->margin, 0);
	settings.mCharacterPadding = query->margin;
	settings.mPredictiveContactDistance = query->margin;
	settings.mMaxSlopeAngle = query->slope;
	settings.mMaxNumHits = 2048;
	settings.mMass = 0;
	CharacterVirtual character(&settings, query->pose.Position(), Quat::sIdentity(), &world->system);
	StillWorld listener;
	character.SetListener(&listener);
	// Jolt's thresholds are made for a velocity over a frame.
	const float seconds = 1.0f / 60;
	character.SetLinearVelocity(Vec3(query->travel) / seconds);
	character.Update(seconds, Vec3::sZero(), {}, {}, Accept(query->filter), {}, world->scratch);
	query->pose.position = Stored(character.GetPosition());
	world->hits.clear();
	for (const CharacterVirtual::Contact &it : character.GetActiveContacts()) {
		if (!it.mHadCollision || it.mWasDiscarded) continue;
		world->hits.push_back({it.mBodyB.GetIndexAndSequenceNumber(), it.mSubShapeIDB.GetValue(), it.mDistance, Stored(it.mPosition), Stored(it.mContactNormal), Stored(it.mSurfaceNormal)});
	}
	return Answer(world, count);
}

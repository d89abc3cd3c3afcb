// A C interface to the part of Jolt that Atelier uses. The structs are mirrored field for field in the Go package
// above, which also refuses bad numbers before they get here.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <set>
#include <string>
#include <vector>

#define API extern "C" __attribute__((visibility("default")))

using namespace JPH;

struct Pose {
	Float3 position;
	Float4 rotation;

	Vec3 Position() const { return Vec3(position); }
	Quat Rotation() const { return Quat(Vec4::sLoadFloat4(&rotation)).Normalized(); }
};

// Tags are a body's user data, and also what a query accepts: one of its kinds, on layers that agree.
struct Tags {
	uint16 kinds, layer, mask, unused;

	static Tags Of(const Body &body) { return BitCast<Tags>(body.GetUserData()); }
	bool Meets(Tags other) const { return (layer & other.mask) && (other.layer & mask); }
};

struct Filter {
	Tags tags;
	uint32 except;
};

struct Hit {
	uint32 body, part;
	// How far a ray or a sweep went, or the gap of an overlap, which is negative for a penetration.
	float distance;
	// The normal points away from the body, and the surface is that of the face that was hit.
	Float3 point, normal, surface;
};

// Object layers, which are also the broad phase's. Nothing collides with a body that is only for queries.
enum : ObjectLayer { Still, Moving, QueryOnly, LayerCount };

struct Accept : BodyFilter {
	Filter filter;

	explicit Accept(const Filter &wanted) : filter(wanted) {}
	bool ShouldCollide(const BodyID &id) const override { return id.GetIndexAndSequenceNumber() != filter.except; }
	bool ShouldCollideLocked(const Body &body) const override {
		Tags tags = Tags::Of(body);
		return (tags.kinds & filter.tags.kinds) && tags.Meets(filter.tags);
	}
};

struct World : ContactListener {
	PhysicsSystem system;
	TempAllocatorImplWithMallocFallback scratch{256 << 20};
	JobSystemSingleThreaded ownThread{cMaxPhysicsJobs};
	// Bodies that a joint holds together pass through each other.
	std::multiset<std::pair<uint32, uint32>> joined;
	int changesSinceStep = 0;
	// The results of the last call, which Go copies.
	std::vector<Hit> hits;
	std::string saved;

	BodyInterface &Bodies() { return system.GetBodyInterfaceNoLock(); }
	Body &Get(uint32 id) { return *system.GetBodyLockInterfaceNoLock().TryGetBody(BodyID(id)); }
	static std::pair<uint32, uint32> Pair(const Body &a, const Body &b) {
		uint32 first = a.GetID().GetIndexAndSequenceNumber(), second = b.GetID().GetIndexAndSequenceNumber();
		return {min(first, second), max(first, second)};
	}
	ValidateResult OnContactValidate(const Body &a, const Body &b, RVec3Arg, const CollideShapeResult &) override {
		bool collide = Tags::Of(a).Meets(Tags::Of(b)) && joined.count(Pair(a, b)) == 0;
		return collide ? ValidateResult::AcceptAllContactsForThisBodyPair : ValidateResult::RejectAllContactsForThisBodyPair;
	}
};

inline Float3 Stored(Vec3Arg v) {
	Float3 stored;
	v.StoreFloat3(&stored);
	return stored;
}

// Sweep finds all that a shape meets on its way, nearest first.
std::vector<Hit> Sweep(const PhysicsSystem &system, const Shape &shape, const Pose &from, Vec3Arg travel, const Filter &filter);

// A world, its bodies, its step and its saved state.
#include "shim.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>
#include <thread>

namespace {

struct Layers : BroadPhaseLayerInterface, ObjectVsBroadPhaseLayerFilter, ObjectLayerPairFilter {
	uint GetNumBroadPhaseLayers() const override { return LayerCount; }
	BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer); }
	bool ShouldCollide(ObjectLayer a, BroadPhaseLayer b) const override { return ShouldCollide(a, ObjectLayer(b.GetValue())); }
	bool ShouldCollide(ObjectLayer a, ObjectLayer b) const override { return a != QueryOnly && b != QueryOnly && (a == Moving || b == Moving); }
};

struct Recorder : StateRecorder {
	std::string written;
	std::string_view unread;
	bool failed = false;

	void WriteBytes(const void *data, size_t size) override { written.append(static_cast<const char *>(data), size); }
	void ReadBytes(void *data, size_t size) override {
		if ((failed = failed || size > unread.size())) {
			memset(data, 0, size);
			return;
		}
		memcpy(data, unread.data(), size);
		unread.remove_prefix(size);
	}
	bool IsEOF() const override { return failed; }
	bool IsFailed() const override { return failed; }
};

// Bodies are saved one by one, since Jolt would visit every static one too.
constexpr EStateRecorderState AllButBodies = EStateRecorderState::Global | EStateRecorderState::Contacts | EStateRecorderState::Constraints;

// Below this many awake bodies, waking other threads costs more than they save. The result is the same.
constexpr uint32 FewBodies = 64;

// Under twice the Earth's gravity a tall stack needs twice Jolt's usual effort, which a large heap cannot afford.
// The count is part of the state, so a restore makes the same choice.
PhysicsSettings SolverFor(uint32 awake) {
	PhysicsSettings settings;
	settings.mPointVelocitySleepThreshold = 0.06f;
	if (awake <= 256) {
		settings.mNumVelocitySteps = 20;
		settings.mPenetrationSlop = 0.001f;
	}
	return settings;
}

void *Zeroed(void *block, size_t size) { return block && size <= 16384 ? memset(block, 0, size) : block; }

JobSystem &SharedThreads() {
	static auto *pool = new JobSystemThreadPool(8 * cMaxPhysicsJobs, 8 * cMaxPhysicsBarriers, std::clamp(int(std::thread::hardware_concurrency()) - 1, 0, 3));
	return *pool;
}

} // namespace

struct BodySettings {
	const Shape *shape;
	Tags tags;
	uint32 id, motion, layer;
	Pose pose;
	Float3 velocity, spin;
	float mass, friction, bounce;
};

struct BodyState {
	Pose pose;
	Float3 velocity, spin, center, low, high;
};

// The version is the hash of these sources, which the build passes in.
API const char *atelier_version() { return ATELIER_SHIM_VERSION; }

API size_t atelier_init() {
	if (!VerifyJoltVersionID()) return 0;
	RegisterDefaultAllocator();
	// Jolt saves fields that it has not yet set, such as where a wheel touches before it has. Zeroed objects keep
	// those the same in every run. Large buffers hold no such fields, and stay untouched until they are used.
	static const AllocateFunction allocate = Allocate;
	static const AlignedAllocateFunction allocateAligned = AlignedAllocate;
	Allocate = [](size_t size) { return Zeroed(allocate(size), size); };
	AlignedAllocate = [](size_t size, size_t alignment) { return Zeroed(allocateAligned(size, alignment), size); };
	Factory::sInstance = new Factory();
	RegisterTypes();
	return 1;
}

API World *atelier_new_world(size_t mostBodies, size_t mostContacts) {
	static const Layers layers;
	auto *world = new World();
	world->system.Init(uint(mostBodies), 0, uint(2 * mostContacts), uint(mostContacts), layers, layers, layers);
	world->system.SetContactListener(world);
	// A model's triangles are solid from both sides, whichever way they were wound.
	world->system.SetSimCollideBodyVsBody([](const Body &a, const Body &b, Mat44Arg atA, Mat44Arg atB, CollideShapeSettings &how, CollideShapeCollector &found, const ShapeFilter &filter) {
		how.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
		PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, atA, atB, how, found, filter);
	});
	return world;
}

API void atelier_free_world(World *world) { delete world; }

API size_t atelier_add_bodies(World *world, const BodySettings *added, size_t count) {
	std::vector<BodyID> ids;
	for (const BodySettings *it = added; it < added + count; it++) {
		BodyCreationSettings settings(it->shape, it->pose.Position(), it->pose.Rotation(), EMotionType(it->motion), ObjectLayer(it->layer));
		settings.mUserData = BitCast<uint64>(it->tags);
		settings.mLinearVelocity = Vec3(it->velocity);
		settings.mAngularVelocity = Vec3(it->spin);
		settings.mFriction = it->friction;
		settings.mRestitution = it->bounce;
		if (settings.mMotionType == EMotionType::Dynamic) {
			settings.mMotionQuality = EMotionQuality::LinearCast;
			// Without more damping a ball would roll for minutes.
			settings.mAngularDamping = 0.4f;
			settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
			settings.mMassPropertiesOverride.mMass = it->mass;
		} else {
			// A mesh has no mass of its own, and a kinematic body needs some.
			settings.mOverrideMassProperties = EOverrideMassProperties::MassAndInertiaProvided;
			settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(Vec3::sOne(), 1);
		}
		if (world->Bodies().CreateBodyWithID(BodyID(it->id), settings) == nullptr) break;
		ids.emplace_back(it->id);
	}
	size_t made = ids.size();
	world->Bodies().AddBodiesFinalize(ids.data(), int(made), world->Bodies().AddBodiesPrepare(ids.data(), int(made)), EActivation::DontActivate);
	// Only a step tidies the broad phase, so many edits during a pause would use up its nodes.
	if (++world->changesSinceStep % 4096 == 0) world->system.OptimizeBroadPhase();
	return made;
}

API void atelier_remove_body(World *world, size_t id) {
	world->Bodies().RemoveBody(BodyID(uint32(id)));
	world->Bodies().DestroyBody(BodyID(uint32(id)));
}

API void atelier_place(World *world, size_t id, const Pose *pose) {
	world->Bodies().SetPositionAndRotation(BodyID(uint32(id)), pose->Position(), pose->Rotation(), EActivation::DontActivate);
}

API void atelier_steer(World *world, size_t id, const Pose *target, const float *seconds) {
	world->Bodies().MoveKinematic(BodyID(uint32(id)), target->Position(), target->Rotation(), *seconds);
}

API void atelier_wake(World *world, size_t id) { world->Bodies().ActivateBody(BodyID(uint32(id))); }

API void atelier_wake_in(World *world, const Float3 *corners) {
	AABox box{Vec3(corners[0]), Vec3(corners[1])};
	AllHitCollisionCollector<CollideShapeBodyCollector> near;
	world->system.GetBroadPhaseQuery().CollideAABox(box, near, SpecifiedBroadPhaseLayerFilter(BroadPhaseLayer(Moving)));
	std::sort(near.mHits.begin(), near.mHits.end());
	for (BodyID id : near.mHits) {
		// The broad phase's own boxes depend on its history, which a restore does not repeat.
		const Body &body = world->Get(id.GetIndexAndSequenceNumber());
		if (body.IsDynamic() && body.GetWorldSpaceBounds().Overlaps(box)) world->Bodies().ActivateBody(id);
	}
}

// The vectors are the impulse and the point that it acts on. A sleeping body ignores it.
API void atelier_push(World *world, size_t id, const Float3 *vectors) {
	if (Body &body = world->Get(uint32(id)); body.IsDynamic() && body.IsActive()) body.AddImpulse(Vec3(vectors[0]), Vec3(vectors[1]));
}

// The numbers are the height of the surface, the buoyancy, the gravity and the seconds.
API void atelier_buoy(World *world, size_t id, const float *numbers) {
	Body &body = world->Get(uint32(id));
	float volume, submerged, seconds = numbers[3];
	Vec3 centre, at = body.GetCenterOfMassPosition();
	body.GetSubmergedVolume(Vec3(at.GetX(), numbers[0], at.GetZ()), Vec3::sAxisY(), volume, submerged, centre);
	if (!(submerged > 0 && volume > 0)) return;
	float share = min(submerged / volume, 1.0f), kept = max(1 - 6 * share * seconds, 0.0f);
	body.SetLinearVelocity(body.GetLinearVelocity() * kept);
	body.SetAngularVelocity(body.GetAngularVelocity() * kept);
	float lift = numbers[1] * share * numbers[2] * seconds / body.GetMotionProperties()->GetInverseMass();
	body.AddImpulse(Vec3(0, lift, 0), at + centre);
}

API void atelier_read(World *world, const uint32 *ids, size_t count, BodyState *into) {
	for (size_t i = 0; i < count; i++) {
		const Body &body = world->Get(ids[i]);
		const AABox &bounds = body.GetWorldSpaceBounds();
		into[i] = {{Stored(body.GetPosition()), {}}, Stored(body.GetLinearVelocity()), Stored(body.GetAngularVelocity()),
			Stored(body.GetCenterOfMassPosition()), Stored(bounds.mMin), Stored(bounds.mMax)};
		body.GetRotation().GetXYZW().StoreFloat4(&into[i].pose.rotation);
	}
}

API const BodyID *atelier_awake(World *world, size_t *count) {
	*count = world->system.GetNumActiveBodies(EBodyType::RigidBody);
	return world->system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
}

// The numbers are the seconds and the gravity. The result is 0, or which of Jolt's buffers overflowed.
API size_t atelier_step(World *world, const float *numbers, size_t substeps) {
	world->changesSinceStep = 0;
	world->system.SetGravity(Vec3(0, -numbers[1], 0));
	uint32 awake = world->system.GetNumActiveBodies(EBodyType::RigidBody);
	world->system.SetPhysicsSettings(SolverFor(awake));
	JobSystem &jobs = awake < FewBodies ? world->ownThread : SharedThreads();
	return size_t(world->system.Update(numbers[0], int(substeps), &world->scratch, &jobs));
}

API const char *atelier_save(World *world, const uint32 *ids, size_t count, size_t *size) {
	Recorder recorder;
	for (size_t i = 0; i < count; i++) world->system.SaveBodyState(world->Get(ids[i]), recorder);
	world->system.SaveState(recorder, AllButBodies);
	world->saved = std::move(recorder.written);
	*size = world->saved.size();
	return world->saved.data();
}

API size_t atelier_restore(World *world, const uint32 *ids, size_t count, const char *data, size_t size) {
	Recorder recorder;
	recorder.unread = {data, size};
	for (size_t i = 0; i < count && !recorder.failed; i++) world->system.RestoreBodyState(world->Get(ids[i]), recorder);
	return !recorder.failed && world->system.RestoreState(recorder) && !recorder.failed && recorder.unread.empty();
}

// Joints and vehicles. Their points and axes are in each body's own frame, so they do not depend on where the
// bodies are when the constraint is made.
#include "shim.h"

#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/ConeConstraint.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

enum JointKind : uint32 { Hinge, Slider, Ball, Fixed };

struct JointEnd {
	uint32 body;
	Float3 point, axis, normal;
};

struct JointSettings {
	JointKind kind;
	// The joint moves the second end relative to the first.
	JointEnd ends[2];
	uint32 limited;
	float low, high, motorSpeed, motorForce;
};

struct WheelLayout {
	Float3 center;
	float radius, steer;
	uint32 drives;
};

struct VehicleSettings {
	uint32 body;
	float suspension, gravity;
};

struct Controls {
	// The acceleration is in metres a second squared; the others are shares.
	float acceleration, steer, brake;
};

struct WheelPose {
	float rise, roll, steer;
};

namespace {

Body &EndBody(World *world, const JointEnd &end) { return end.body == BodyID::cInvalidBodyID ? Body::sFixedToWorld : world->Get(end.body); }

template <class Settings> Settings Between(Vec3Arg first, Vec3Arg second) {
	Settings settings;
	settings.mSpace = EConstraintSpace::LocalToBodyCOM;
	settings.mPoint1 = first;
	settings.mPoint2 = second;
	// A chain with a weight on its end stretches with Jolt's usual counts.
	settings.mNumVelocityStepsOverride = 20;
	settings.mNumPositionStepsOverride = 6;
	return settings;
}

// WheelTester is Jolt's, but for which of two level floors a wheel rests on: that must not depend on the broad phase.
struct WheelTester : VehicleCollisionTesterCastSphere {
	Filter filter;

	explicit WheelTester(const Filter &solids) : VehicleCollisionTesterCastSphere(Moving, 1), filter(solids) {}

	void PredictContactProperties(PhysicsSystem &, const VehicleConstraint &, uint, RVec3Arg, Vec3Arg, const BodyID &, Body *&, SubShapeID &, RVec3 &, Vec3 &, float &) const override {}

	bool Collide(PhysicsSystem &system, const VehicleConstraint &vehicle, uint index, RVec3Arg origin, Vec3Arg down, const BodyID &, Body *&body, SubShapeID &part, RVec3 &point, Vec3 &normal, float &length) const override {
		const WheelSettings &wheel = *vehicle.GetWheel(index)->GetSettings();
		// A smaller sphere, since a whole one would be wider than the tyre.
		float radius = wheel.mRadius * 0.7f, lead = wheel.mRadius - radius;
		SphereShape sphere(radius);
		sphere.SetEmbedded();
		for (const Hit &hit : Sweep(system, sphere, {Stored(origin), {0, 0, 0, 1}}, down * (wheel.mSuspensionMaxLength + lead), filter)) {
			if (Vec3(hit.normal).Dot(down) > -0.3f) continue;
			body = system.GetBodyLockInterfaceNoLock().TryGetBody(BodyID(hit.body));
			part.SetValue(hit.part);
			point = Vec3(hit.point);
			normal = Vec3(hit.normal);
			length = max(hit.distance - lead, 0.0f);
			return true;
		}
		return false;
	}
};

// The wheels are driven directly, as by electric motors, so that a vehicle of any mass or size needs no tuning.
struct Vehicle : VehicleConstraint {
	std::vector<uint> driven;
	float acceleration = 0;

	using VehicleConstraint::VehicleConstraint;

	void Drive(float seconds) {
		float force = acceleration / GetVehicleBody()->GetMotionProperties()->GetInverseMass() / float(max<size_t>(driven.size(), 1));
		for (uint index : driven) {
			auto *wheel = static_cast<WheelWV *>(GetWheel(index));
			if (wheel->HasContact()) wheel->ApplyTorque(force * wheel->GetSettings()->mRadius, seconds);
		}
	}
};

} // namespace

API Constraint *atelier_joint(World *world, const JointSettings *joint) {
	const JointEnd &a = joint->ends[0], &b = joint->ends[1];
	Body &first = EndBody(world, a), &second = EndBody(world, b);
	Vec3 pointA = Vec3(a.point) - first.GetShape()->GetCenterOfMass(), pointB = Vec3(b.point) - second.GetShape()->GetCenterOfMass();
	Constraint *made;
	if (joint->kind == Hinge) {
		auto settings = Between<HingeConstraintSettings>(pointA, pointB);
		settings.mHingeAxis1 = Vec3(a.axis), settings.mNormalAxis1 = Vec3(a.normal);
		settings.mHingeAxis2 = Vec3(b.axis), settings.mNormalAxis2 = Vec3(b.normal);
		if (joint->limited) settings.mLimitsMin = max(joint->low, -JPH_PI), settings.mLimitsMax = min(joint->high, JPH_PI);
		settings.mMotorSettings.SetTorqueLimit(joint->motorForce);
		auto *hinge = static_cast<HingeConstraint *>(made = settings.Create(first, second));
		if (joint->motorForce > 0) hinge->SetMotorState(EMotorState::Velocity), hinge->SetTargetAngularVelocity(joint->motorSpeed);
	} else if (joint->kind == Slider) {
		auto settings = Between<SliderConstraintSettings>(pointA, pointB);
		settings.mSliderAxis1 = Vec3(a.axis), settings.mNormalAxis1 = Vec3(a.normal);
		settings.mSliderAxis2 = Vec3(b.axis), settings.mNormalAxis2 = Vec3(b.normal);
		if (joint->limited) settings.mLimitsMin = joint->low, settings.mLimitsMax = joint->high;
		settings.mMotorSettings.SetForceLimit(joint->motorForce);
		auto *slider = static_cast<SliderConstraint *>(made = settings.Create(first, second));
		if (joint->motorForce > 0) slider->SetMotorState(EMotorState::Velocity), slider->SetTargetVelocity(joint->motorSpeed);
	} else if (joint->kind == Ball && joint->limited) {
		auto settings = Between<ConeConstraintSettings>(pointA, pointB);
		settings.mTwistAxis1 = Vec3(a.axis), settings.mTwistAxis2 = Vec3(b.axis);
		settings.mHalfConeAngle = min(joint->high, JPH_PI);
		made = settings.Create(first, second);
	} else if (joint->kind == Ball) {
		made = Between<PointConstraintSettings>(pointA, pointB).Create(first, second);
	} else {
		auto settings = Between<FixedConstraintSettings>(pointA, pointB);
		settings.mAxisX1 = Vec3(a.axis), settings.mAxisY1 = Vec3(a.normal);
		settings.mAxisX2 = Vec3(b.axis), settings.mAxisY2 = Vec3(b.normal);
		made = settings.Create(first, second);
	}
	world->joined.insert(World::Pair(first, second));
	made->AddRef();
	return made;
}

API Constraint *atelier_vehicle(World *world, const VehicleSettings *layout, const WheelLayout *wheels, size_t count, const Filter *ground) {
	Body &body = world->Get(layout->body);
	float load = 1 / body.GetMotionProperties()->GetInverseMass() / float(count), sag = layout->suspension / 2;
	float stiffness = load * layout->gravity / sag;
	VehicleConstraintSettings settings;
	settings.mForward = -Vec3::sAxisZ();
	// A vehicle that cannot roll over never strands its driver.
	settings.mMaxPitchRollAngle = DegreesToRadians(60);
	settings.mController = new WheeledVehicleControllerSettings();
	std::vector<uint> driven;
	for (uint i = 0; i < count; i++) {
		auto *wheel = new WheelSettingsWV();
		wheel->mPosition = Vec3(wheels[i].center) + Vec3(0, sag, 0);
		wheel->mWheelForward = settings.mForward;
		wheel->mRadius = wheels[i].radius;
		wheel->mSuspensionMinLength = 0;
		wheel->mSuspensionMaxLength = layout->suspension;
		wheel->mSuspensionSpring = SpringSettings(ESpringMode::StiffnessAndDamping, stiffness, 1.4f * sqrt(stiffness * load));
		wheel->mInertia = 0.1f * load * Square(wheel->mRadius);
		wheel->mMaxSteerAngle = wheels[i].steer;
		wheel->mMaxBrakeTorque = load * layout->gravity * wheel->mRadius;
		settings.mWheels.push_back(wheel);
		if (wheels[i].drives) driven.push_back(i);
	}
	auto *vehicle = new Vehicle(body, settings);
	vehicle->driven = driven;
	vehicle->SetVehicleCollisionTester(new WheelTester(*ground));
	vehicle->SetPostCollideCallback([vehicle](VehicleConstraint &, const PhysicsStepListenerContext &step) { vehicle->Drive(step.mDeltaTime); });
	world->system.AddStepListener(vehicle);
	vehicle->AddRef();
	return vehicle;
}

API void atelier_control(Constraint *constraint, const Controls *controls) {
	auto *vehicle = static_cast<Vehicle *>(constraint);
	vehicle->acceleration = controls->acceleration;
	static_cast<WheeledVehicleController *>(vehicle->GetController())->SetDriverInput(0, controls->steer, controls->brake, 0);
}

API void atelier_wheels(Constraint *constraint, WheelPose *into) {
	for (const Wheel *wheel : static_cast<Vehicle *>(constraint)->GetWheels()) {
		*into++ = {wheel->GetSettings()->mSuspensionMaxLength / 2 - wheel->GetSuspensionLength(), wheel->GetRotationAngle(), wheel->GetSteerAngle()};
	}
}

// Jolt solves and saves constraints in the order that they were added, and removing one shuffles the rest.
API void atelier_order_constraints(World *world, Constraint **constraints, size_t count) {
	for (const Ref<Constraint> &old : world->system.GetConstraints()) world->system.RemoveConstraint(old);
	world->system.AddConstraints(constraints, int(count));
}

API void atelier_release_constraint(World *world, Constraint *constraint) {
	if (constraint->GetType() == EConstraintType::TwoBodyConstraint) {
		auto *joint = static_cast<TwoBodyConstraint *>(constraint);
		world->joined.erase(world->joined.find(World::Pair(*joint->GetBody1(), *joint->GetBody2())));
	} else {
		world->system.RemoveStepListener(static_cast<Vehicle *>(constraint));
	}
	constraint->Release();
}

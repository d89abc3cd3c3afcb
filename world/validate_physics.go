package world

import "strings"

// checkPhysics refuses a joint that cannot be made, and warns of physics that has no effect.
func (v *placeValidator) checkPhysics(o *Object) {
	if o.Body != Dynamic && o.Joint == nil && o.Vehicle == nil && o.Wheel == nil {
		return
	}
	// An instance's parts, and what it is a part of, are not known here.
	drawn, wheeled := o.Drawn() || o.Prefab != "", o.Prefab != ""
	if !drawn || o.Vehicle != nil {
		for part := range v.place.Objects.Descendants(o.ID) {
			drawn, wheeled = drawn || part.Drawn() && part.Wheel == nil || part.Prefab != "", wheeled || part.Wheel != nil || part.Prefab != ""
		}
	}
	inVehicle := strings.HasPrefix(v.path, "prefabs.")
	if o.Wheel != nil {
		for ancestor := range v.place.Objects.Ancestors(o.ID) {
			inVehicle = inVehicle || ancestor.Vehicle != nil
		}
	}
	v.apply(o, []rule{
		{o.Body == Dynamic && !drawn, true, "body", "a dynamic body needs a shape or a model, of its own or in a child"},
		{o.Vehicle != nil && o.Body != Dynamic, true, "vehicle", `only a prop can be driven: set its body to "dynamic"`},
		{o.Vehicle != nil && !wheeled, true, "vehicle", "a vehicle needs children that are wheels"},
		{o.Wheel != nil && !inVehicle, true, "wheel", "a wheel must be a child of a vehicle"},
		{o.Wheel != nil && (o.Body == Dynamic || o.Door != nil || o.Route != nil), false, "wheel", "a wheel is moved by its vehicle, so it cannot be a dynamic body, a door or a platform"},
	})
	if j := o.Joint; j != nil {
		v.apply(o, []rule{
			{j.To == o.ID, false, "joint.to", "a joint cannot hold an object to itself"},
			{j.Axis == Vec3{}, false, "joint.axis", "an axis needs a direction"},
			{o.Body != Dynamic, true, "joint", `only a prop is held by a joint: set its body to "dynamic"`},
			{j.Motor != nil && j.Kind != Hinge && j.Kind != Slider, true, "joint.motor", "only a hinge or a slider has a motor"},
			{j.Limits != nil && j.Kind == Fixed, true, "joint.limits", "a fixed joint does not move, so it has no limits"},
		})
	}
}

func (v *validator) checkTraveler() {
	if t := v.world.Measures(); t.StepHeight+t.Width/2 > t.Height*0.95 || t.Width > t.Height {
		v.problems.Addf("traveler.height", "a traveler must be no wider than tall, and taller than a step and half the width together")
	}
}

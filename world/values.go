package world

func names[T ~string](values ...T) []string {
	list := make([]string, len(values))
	for i, value := range values {
		list[i] = string(value)
	}
	return list
}

// Values lists the shapes.
func (Shape) Values() []string {
	return names(Box, Sphere, Cylinder, Cone, Plane, Ramp, Gable, Stairs, Arch, Lettering)
}

// Values lists the kinds of body.
func (Body) Values() []string { return names(Static, Dynamic, Kinematic, Trigger, NoBody) }

// Values lists the colliders.
func (Collider) Values() []string {
	return names(AutoCollider, MeshCollider, HullCollider, BoxCollider, CylinderCollider, PartsCollider)
}

// Values lists the kinds of joint.
func (JointKind) Values() []string { return names(Hinge, Slider, Ball, Fixed) }

// Values lists the motions.
func (Motion) Values() []string { return names(NoMotion, Bob, Spin, Flicker) }

// Values lists the kinds of detail.
func (Detail) Values() []string { return names(AutoDetail, FullDetail, TerrainDetail) }

// Values lists the lighting models.
func (Shading) Values() []string { return names(PBR, Lambert, Phong, Toon, Unlit, Matcap) }

// Values lists the kinds of light.
func (LightKind) Values() []string { return names(Point, Spot, Directional) }

// Values lists the ways a door moves.
func (DoorKind) Values() []string { return names(Swing, Slide, Lift) }

// Values lists the route modes.
func (RouteMode) Values() []string { return names(Return, Loop) }

// Values lists the grading presets.
func (Grade) Values() []string { return names(Neutral, Warm, Cool, Vivid, Faded, Noir) }

// Values lists the play cameras.
func (Camera) Values() []string { return names(Follow, FirstPerson, Overhead) }

// Values lists the decks.
func (Deck) Values() []string { return names(Meadow, Clover, Alpine, Autumn, Lavender) }

package presentation

// View is one request to draw a scene. It is not part of the scene and has no revision.
type View struct {
	Camera        Camera
	Width, Height int
	// Time is presentation time in seconds.
	Time float64
	// Samples is the MSAA count: 1 or 4.
	Samples int
	// Draft trades quality for speed, for frames drawn while the camera moves.
	Draft  bool
	Preset Preset
	// Shrinkable says that the picture will be asked for smaller if it is slow while things move. The renderer then leaves
	// costly recipes on.
	Shrinkable bool
	// Selection lists the owners that are outlined as selected.
	Selection []string
	Grid      bool
	Lines     []Line
	Channel   SurfaceChannel
}

// Camera is a viewpoint with Y up.
type Camera struct {
	Eye, Target Vec3
	// FOV is the vertical field of view in degrees.
	FOV float64
	// Orthographic shows, without perspective, what the field of view spans at the target.
	Orthographic bool
}

// Line is a guide drawn in the scene, fainter where something hides it.
type Line struct {
	From, To Vec3
	Color    RGB
}

// SurfaceChannel picks the lit picture, or one property of the surfaces alone.
type SurfaceChannel uint8

// The channels.
const (
	Lit SurfaceChannel = iota
	ColorChannel
	RoughnessChannel
	MetalnessChannel
	EmissionChannel
	NormalChannel
	AlphaChannel
)

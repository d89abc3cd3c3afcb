package passes

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/viewport/render/internal/frustum"
	"github.com/atelier/atelier/viewport/render/internal/gpuscene"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/probes"
	"github.com/atelier/atelier/viewport/render/internal/shadow"
	"github.com/atelier/atelier/world/surface/wgsl"
)

const (
	// phasePeriod is the seconds after which wind and ripples repeat.
	phasePeriod = 600
)

type (
	vec3 = [3]float32
	vec4 = gpuscene.Texel
)

// frameValues is frame.wgsl's Frame.
type frameValues struct {
	right       vec3
	halfWidth   float32
	up          vec3
	halfHeight  float32
	forward     vec3
	perspective float32
	size        [2]float32
	near, far   float32

	sun           vec3
	clouds        float32
	sunlight      vec3
	ambient       float32
	glowDirection vec3
	stars         float32
	glow          vec3
	exposure      float32
	zenith        vec3
	bloom         float32
	horizon       vec3
	occlusion     float32
	ground        vec3
	channel       uint32
	skylight      vec3
	fogTinted     float32
	fogColor      vec3
	fog           float32
	gain          vec3
	saturation    float32
	lift          vec3
	contrast      float32

	wind                [2]float32
	windStrength, phase float32
	time                [2]float32
	chunks, batches     uint32

	shadowAxes            [3]vec4
	cascades              [shadow.MaxCascades]vec4
	sliceStart, sliceStep int32
	lamps, shadowedLamps  uint32

	paints              [4]vec4
	foliage             vec4
	outlineOrigin       [2]uint32
	lineWidth, mirrored float32

	probeEye                     vec3
	probeScale                   float32
	probeWindows                 [2 * probes.Levels]vec4
	brickRow                     float32
	skyTurn, skyScale, skyLevels float32

	polishedCorner vec4
	beamAxes       [maxShadowedBeams][3]vec4
	contacts       [maxContacts]vec4
	mirrors        [probes.MaxMirrors][2]vec4
}

// viewValues is frame.wgsl's View.
type viewValues struct {
	matrix    [16]float32
	planes    [6]vec4
	eye       vec3
	audience  uint32
	tint      vec4
	tolerance [2]float32
	taps      float32
	_         [gpushared.ViewStride - 204]byte
}

func narrow(v mgl64.Vec3) vec3 { return vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func with[V ~[3]float32](v V, w float32) vec4 { return vec4{v[0], v[1], v[2], w} }

// addView adds a viewpoint that culls to part of its picture, and returns its number.
func (f *frame) addView(l *frustum.Viewpoint, part image.Rectangle, audience uint32) int {
	v := viewValues{eye: narrow(l.Eye), audience: audience}
	for i, value := range l.Matrix() {
		v.matrix[i] = float32(value)
	}
	for i, plane := range l.Frustum(part).Planes {
		v.planes[i] = with(narrow(plane.Vec3()), float32(plane[3]))
	}
	pixels := 1.0
	if audience == gpuscene.ForCamera {
		pixels, v.taps = f.detail().meshError, f.detail().taps
	}
	if allowed := float32(pixels * l.PixelSize(1)); l.Perspective {
		v.tolerance[0] = allowed
	} else {
		v.tolerance[1] = allowed
	}
	f.views = append(f.views, v)
	return len(f.views) - 1
}

// describeView fills in the camera, the time and the wind.
func (f *frame) describeView() {
	eye, weather := &f.camera, &f.Environment.Sky
	wind := frustum.Heading(weather.WindHeading)
	f.values = frameValues{
		right: narrow(eye.Right), up: narrow(eye.Up), forward: narrow(eye.Forward),
		halfWidth: float32(eye.HalfWidth), halfHeight: float32(eye.HalfHeight), near: float32(eye.Near), far: float32(eye.Far),
		size: [2]float32{float32(eye.Size.X), float32(eye.Size.Y)}, lineWidth: max(1.2, float32(eye.Size.Y)/720), channel: uint32(f.view.Channel),

		wind: [2]float32{float32(wind.X()), float32(wind.Z())}, windStrength: weather.WindStrength,
		phase: float32(math.Mod(f.view.Time, phasePeriod) / phasePeriod), time: wgsl.SplitTime(f.view.Time),
	}
	if eye.Perspective {
		f.values.perspective = 1
	}
}

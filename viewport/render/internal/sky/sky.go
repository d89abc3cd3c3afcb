// Package sky chooses the colours of the sky and of its light for a time of day.
package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/frustum"
)

type rgb = mgl32.Vec3

// Daylight is the sky's appearance and the light that it gives.
type Daylight struct {
	// Source points at the sun by day and the moon by night, and Light is what comes from there.
	Source mgl64.Vec3
	Light  rgb
	// Sun points at the sun even after it has set; Glow is the sky's tint around it.
	Sun                   mgl64.Vec3
	Zenith, Horizon, Glow rgb
	// Overhead and Ground are the ambient light from above and below.
	Overhead, Ground rgb
	Stars            float32
	// Ambient scales the light of the sky, and not its appearance.
	Ambient float32

	// Panorama is nil unless the sky is a picture, which is turned by Turn radians and whose light Scale multiplies.
	Panorama    *Panorama
	Turn, Scale float32
}

// Radiance returns the sky's light from a direction, without the sun's. Below the horizon lies plain, open ground.
func (d *Daylight) Radiance(direction mgl32.Vec3) mgl32.Vec3 {
	if d.Panorama != nil {
		return d.pictured(d.Panorama.soft, direction)
	}
	return d.lightFrom(direction, float32(math.Ceil(float64(direction.Y()))))
}

// Irradiance returns the light that a white surface in the open takes from the sky and the ground, as atmosphere.wgsl does.
func (d *Daylight) Irradiance(normal mgl32.Vec3) mgl32.Vec3 {
	if d.Panorama != nil {
		return d.pictured(d.Panorama.irradiance, normal)
	}
	return d.lightFrom(normal, normal.Y()/2+0.5)
}

func (d *Daylight) lightFrom(direction rgb, above float32) rgb {
	sunward := direction.Dot(rgb{float32(d.Sun[0]), float32(d.Sun[1]), float32(d.Sun[2])})/2 + 0.5
	return mix(d.Ground, d.Overhead, max(above, 0)).Add(d.Glow.Mul(sunward * sunward * 0.22)).Mul(d.Ambient)
}

type mood struct {
	elevation                  float32
	zenith, horizon, glow, sun rgb
}

var moods = []mood{
	{-16, rgb{0.004, 0.008, 0.026}, rgb{0.018, 0.03, 0.065}, rgb{}, rgb{}},
	{-6, rgb{0.022, 0.036, 0.115}, rgb{0.12, 0.1, 0.19}, rgb{0.45, 0.13, 0.05}, rgb{}},
	{-1, rgb{0.055, 0.095, 0.26}, rgb{0.38, 0.27, 0.33}, rgb{1.15, 0.33, 0.05}, rgb{}},
	{2, rgb{0.075, 0.14, 0.36}, rgb{0.5, 0.38, 0.4}, rgb{1.2, 0.43, 0.07}, rgb{0.85, 0.4, 0.16}},
	{10, rgb{0.09, 0.21, 0.54}, rgb{0.62, 0.6, 0.62}, rgb{0.8, 0.44, 0.13}, rgb{1, 0.74, 0.48}},
	{22, rgb{0.085, 0.24, 0.66}, rgb{0.56, 0.69, 0.85}, rgb{0.36, 0.27, 0.14}, rgb{1, 0.93, 0.82}},
	{40, rgb{0.08, 0.24, 0.7}, rgb{0.54, 0.7, 0.9}, rgb{0.2, 0.18, 0.14}, rgb{1, 1, 1}},
}

var moonlight = rgb{0.055, 0.08, 0.14}

const (
	// SunGain lets the default sun of 3 light a white floor to just under white.
	SunGain       = 1.3
	moonElevation = 38
)

// bareGround is what lies under the sky of a place without terrain.
var bareGround = rgb{0.24, 0.235, 0.2}

// Of returns the daylight of an environment.
func Of(environment *presentation.Environment) Daylight {
	sky, ground := &environment.Sky, bareGround
	if terrain := environment.Terrain; terrain != nil {
		// Light from the terrain is mixed with that from whatever stands on it.
		ground = mix(rgb(terrain.Colors[0]), bareGround, 0.4)
	}
	now := moodAt(sky.SunElevation)
	overcast := mgl32.Clamp((sky.Clouds-0.5)*2, 0, 1)
	d := Daylight{
		Sun:    direction(sky.SunAzimuth, sky.SunElevation),
		Light:  times(now.sun, rgb(sky.SunColor)).Mul(sky.SunIntensity * SunGain),
		Zenith: paler(now.zenith, overcast*0.6), Horizon: paler(now.horizon, overcast*0.6), Glow: now.glow,
		Stars: mgl32.Clamp((-3-sky.SunElevation)/10, 0, 1), Ambient: sky.Ambient,
	}
	d.Source = d.Sun
	if night := mgl32.Clamp((-1-sky.SunElevation)/7, 0, 1); night > 0 {
		d.Source, d.Light = direction(sky.SunAzimuth+150, moonElevation), moonlight.Mul(night*sky.SunIntensity)
	}
	// Dim skies light a little more than they should, as an eye used to the dark would see it.
	d.Overhead = paler(mix(d.Zenith, d.Horizon, 0.5), 0.3).Mul(0.62).Add(rgb{0.012, 0.017, 0.03})
	falling := d.Light.Mul(float32(max(d.Source.Y(), 0)) / math.Pi).Add(d.Overhead).Add(d.Glow.Mul(0.1))
	d.Ground = times(falling, ground)
	return d
}

func moodAt(elevation float32) mood {
	for i, next := range moods[1:] {
		if last := moods[i]; elevation < next.elevation {
			t := max(elevation-last.elevation, 0) / (next.elevation - last.elevation)
			return mood{elevation, mix(last.zenith, next.zenith, t), mix(last.horizon, next.horizon, t), mix(last.glow, next.glow, t), mix(last.sun, next.sun, t)}
		}
	}
	return moods[len(moods)-1]
}

func direction(azimuth, elevation float32) mgl64.Vec3 {
	sin, cos := math.Sincos(mgl64.DegToRad(float64(elevation)))
	return frustum.Heading(azimuth).Mul(cos).Add(mgl64.Vec3{0, sin, 0})
}

func mix(a, b rgb, t float32) rgb { return a.Add(b.Sub(a).Mul(t)) }

func times(a, b rgb) rgb { return rgb{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

func brightness(color rgb) float32 { return color.Dot(rgb{0.2126, 0.7152, 0.0722}) }

func paler(color rgb, t float32) rgb {
	grey := brightness(color)
	return mix(color, rgb{grey, grey, grey}, t)
}

// Grade is a colour grade: a gain on the light, then saturation, contrast and a lift on the picture.
type Grade struct {
	Gain, Lift           rgb
	Saturation, Contrast float32
}

var grades = map[string]Grade{
	"neutral": {Gain: rgb{1, 1, 1}, Saturation: 1, Contrast: 0.25},
	"warm":    {Gain: rgb{1.12, 1, 0.84}, Lift: rgb{0.012, 0.006, 0.01}, Saturation: 1.05, Contrast: 0.34},
	"cool":    {Gain: rgb{0.86, 0.99, 1.16}, Lift: rgb{0, 0.008, 0.022}, Saturation: 0.95, Contrast: 0.25},
	"vivid":   {Gain: rgb{1.05, 1.05, 1.05}, Saturation: 1.25, Contrast: 0.42},
	"faded":   {Gain: rgb{1.02, 1, 0.95}, Lift: rgb{0.11, 0.105, 0.11}, Saturation: 0.7},
	"noir":    {Gain: rgb{1.05, 1.05, 1.05}, Contrast: 0.8},
}

// GradeNamed returns a preset. An unknown name is neutral.
func GradeNamed(name string) Grade {
	if grade, known := grades[name]; known {
		return grade
	}
	return grades["neutral"]
}

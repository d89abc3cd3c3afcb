package passes

import (
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

// bareGround is what lies under the sky of a place without terrain.
var bareGround = presentation.RGB{0.24, 0.235, 0.2}

var skyProgram = &gpushared.Program{File: "sky", Groups: []*gpushared.Group{gpushared.FrameGroup, gpushared.LightGroup}, Follows: shader.Channel | shader.Multisampled}

// skyDome fills what no opaque draw has covered, and gives the frame its sun, ambient light and fog.
type skyDome struct {
	noResources
	pipeline wgpu.Pipeline
}

func skyKey(c Conditions) gpushared.Key {
	key := skyProgram.With(c.Features)
	key.Features |= shader.Terrain.If(c.Environment.Terrain != nil)
	return key
}

func (*skyDome) required(c Conditions) []gpushared.Key { return []gpushared.Key{skyKey(c)} }

func (s *skyDome) prepare(f *frame) {
	s.pipeline = f.essential(skyKey(f.Conditions))
	if f.wantsDeferred() {
		key := deferred(skyKey(f.Conditions))
		key.Features |= f.Features & shader.Normals
		f.skyKernel = f.optional(key)
	}
	weather, bounce, v := &f.Environment.Sky, bareGround, &f.values
	if source := f.Environment.Terrain; source != nil {
		// Light from the terrain is mixed with that from whatever stands on it.
		for i := range bounce {
			bounce[i] = 0.6*source.Colors[0][i] + 0.4*bareGround[i]
		}
	}
	day := sky.At(weather, bounce)
	f.toSun = day.Source
	v.sun, v.sunlight, v.glowDirection, v.glow, v.stars = narrow(day.Source), day.Light, narrow(day.Sun), day.Glow, day.Stars
	v.zenith, v.horizon, v.ground, v.skylight = day.Zenith, day.Horizon, day.Ground, day.Overhead
	v.clouds, v.ambient, v.fog = weather.Clouds, weather.Ambient, weather.Fog
	if weather.FogColor != nil {
		v.fogColor, v.fogTinted = *weather.FogColor, 1
	}
}

func (s *skyDome) declare(f *frame) {
	if f.isDeferred() {
		f.shadeJobs = append(f.shadeJobs, shadeJob{kernel: f.skyKernel, firstID: skyID})
		return
	}
	f.opaque.add(func(pass wgpu.RenderPass) {
		pass.Use(s.pipeline)
		pass.Draw(3, 0, 1)
	})
}

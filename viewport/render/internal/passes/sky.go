package passes

import (
	"github.com/atelier/atelier/viewport/internal/wgpu"
	"github.com/atelier/atelier/viewport/render/internal/gpushared"
	"github.com/atelier/atelier/viewport/render/internal/shader"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

var skyProgram = &gpushared.Program{File: "sky", Groups: []*gpushared.Group{gpushared.FrameGroup, gpushared.LightGroup}, Follows: shader.Channel | shader.Multisampled | shader.SkyImage}

// skyDome fills what no opaque draw has covered, and gives the frame its sun, ambient light and fog.
type skyDome struct {
	image    skyImage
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
	weather, day, v := &f.Environment.Sky, &f.daylight, &f.values
	pictured, pending := s.image.follow(f)
	if f.Incomplete, f.daylight = f.Incomplete || pending, sky.Of(f.Environment); pictured.panorama != nil {
		f.skyImage, f.daylight = pictured.texture, sky.Under(pictured.panorama, weather.ImageTurn, weather.ImageScale, weather.Ambient)
		v.skyTurn, v.skyScale, v.skyLevels = weather.ImageTurn/360, weather.ImageScale, float32(pictured.texture.Mips-1)
	}
	v.sun, v.sunlight, v.glowDirection, v.glow, v.stars = narrow(day.Source), day.Light, narrow(day.Sun), day.Glow, day.Stars
	v.zenith, v.horizon, v.ground, v.skylight = day.Zenith, day.Horizon, day.Ground, day.Overhead
	v.clouds, v.ambient, v.fog = weather.Clouds, weather.Ambient, weather.Fog
	if weather.FogColor != nil {
		v.fogColor, v.fogTinted = *weather.FogColor, 1
	}
}

func (s *skyDome) close() { s.image.close() }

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

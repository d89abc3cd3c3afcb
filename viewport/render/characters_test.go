package render

import (
	"fmt"
	"testing"
	"time"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/assets/rig"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

func rigged(tb testing.TB, models rig.Models, name string) rig.Loaded {
	tb.Helper()
	loaded, err := rig.Load(models, name)
	if err != nil {
		tb.Fatal(err)
	}
	return loaded
}

// figure returns a record for each part of a rig, which the GPU is to pose.
func figure(id string, r rig.Loaded, name string, at vec, layers ...mesh.ClipLayer) (records []*object) {
	for i, part := range r.Parts {
		record := cube(fmt.Sprint(id, "/", i), at, red)
		record.Mesh = presentation.Mesh{Model: presentation.Asset{Path: name, Hash: r.Hash}, Part: i, Skinned: true}
		record.Mix, record.Detail = &presentation.Mix{Layers: layers, Joints: len(part.Joints)}, presentation.AutoDetail
		records = append(records, record)
	}
	return records
}

func TestTheGPUPosesAsTheSimulationDoes(t *testing.T) {
	s := newSet(t)
	s.Camera = presentation.Camera{Eye: vec{3, 1.5, 2}, Target: vec{0, 1, 0}, FOV: 45}
	for _, file := range []string{"hero.glb", "Hello.glb"} {
		s.files.models[file] = new(rigged(t, loader.New("../../testdata/characters"), file).Model)
	}
	hero := s.files.models["hero.glb"]
	hero.Clips = append(hero.Clips[:5:5], mesh.Clip{Name: "Curves", Duration: 1})
	for i, track := range hero.Clips[rig.Of(new(*hero)).Clip("Walking")].Tracks {
		if track.Interpolation = mesh.Interpolation(1 + i%2); track.Interpolation == mesh.Cubic {
			track.Times = []float64{0, 0.2, 1}[:min(len(track.Values)/3, 3)]
		}
		if len(track.Times) > 0 {
			hero.Clips[5].Tracks = append(hero.Clips[5].Tracks, track)
		}
	}
	name := rig.Name("hero.glb", []world.AssetPath{"Hello.glb"})
	r := rigged(t, s.files, name)
	upper, _ := r.Mask(rig.UpperBody)
	run := mesh.ClipLayer{Clip: r.Clip("Fast_Run"), Time: 100.11, Weight: 1, Loop: true, Root: mesh.InPlace}
	c, seen := s.canvas(shared), []shot{}
	for _, layers := range [][]mesh.ClipLayer{
		{{Clip: 99, Weight: 1}},
		{run},
		{run, {Clip: r.Clip("Hello"), Time: 5, Weight: 0.8, Mask: upper}},
		{{Clip: r.Clip("Falling Idle"), Weight: 1, Root: mesh.Pinned}, {Clip: r.Clip("Walking"), Time: 0.3, Weight: 0.6, Mask: -upper}},
		{{Clip: r.Clip("Curves"), Time: 0.55, Weight: 1}},
	} {
		s.objects = figure("a", r, name, vec{}, layers...)
		posed := s.stageOn(c)
		s.objects[0].Mix = nil
		for _, joint := range r.Palette(0, layers) {
			s.objects[0].Skin = append(s.objects[0].Skin, presentation.Matrix(joint))
		}
		differing := posed.differing(s.stageOn(c))
		expect(t, differing <= 3, "%+v: %d pixels differ", layers, differing)
		for _, earlier := range seen {
			expect(t, posed.differing(earlier) > 20, "%+v looks like an earlier pose", layers)
		}
		seen = append(seen, posed)
	}
}

func TestACharacterDarkensTheFloorMostAtItsFeet(t *testing.T) {
	const name = "atelier/guard.glb"
	s := onFloor(t)
	s.Sky.IndirectLight, s.Sky.SunIntensity, s.Draft, s.Camera.Eye, s.Width, s.Height = true, 0, true, vec{0, 2, 3}, 160, 160
	bare := s.shoot()
	guard := figure("guard", rigged(t, nil, name), name, vec{}, mesh.ClipLayer{Weight: 1})
	for _, part := range guard {
		part.Owner = "guard"
	}
	s.objects = append(s.objects, guard...)
	p := s.shoot()
	near, far := bare.at(0.3, 0, 0.15).level()-p.at(0.3, 0, 0.15).level(), bare.at(1, 0, 0.3).level()-p.at(1, 0, 0.3).level()
	expect(t, near > far+2, "the floor darkens by %v beside its feet and by %v a metre away", near, far)
}

// BenchmarkCrowd times frames of 1,000 characters, each at its own phase of a blend of two clips, with sun shadows and
// 4× MSAA at 1080p. Each frame takes a new scene, and is read back while the next is drawn.
func BenchmarkCrowd(b *testing.B) {
	const count, perRow, ticks = 1000, 40, 30
	defer func(was bool) { shared.Deferred = was }(shared.Deferred)
	shared.Deferred = !shared.gpu.Software
	s := newSet(b)
	s.Sky.SunShadows, s.Width, s.Height, s.Samples = true, 1920, 1080, 4
	s.Camera = presentation.Camera{Eye: vec{0, 14, 32}, Target: vec{0, 0, 2}, FOV: 55}
	var scenes []*presentation.Scene
	for tick := range ticks {
		s.objects = []*object{shape("floor", "box", vec{0, -0.5, 0}, vec{200, 1, 200}, rgb{0.3, 0.4, 0.2})}
		for i := range count {
			name, seconds := string(world.Characters()[i%4]), float64(tick)/ticks+float64(i)*0.618
			r := rigged(b, nil, name)
			s.objects = append(s.objects, figure(fmt.Sprint(i), r, name, vec{float64(i%perRow - perRow/2), 0, 1.2 * float64(i/perRow-count/perRow/2)},
				mesh.ClipLayer{Clip: r.Clip("Walk"), Time: seconds, Weight: 1, Loop: true}, mesh.ClipLayer{Clip: r.Clip("Run"), Time: seconds, Weight: 0.5, Loop: true})...)
		}
		scenes = append(scenes, s.scene())
	}
	c, pixels, passes := s.canvas(shared), make([]byte, 4*s.Width*s.Height), map[string]time.Duration{}
	s.stageOn(c)
	frames, done := make(chan *Frame), make(chan struct{})
	go func() {
		defer close(done)
		for frame := range frames {
			timing, err := frame.Read(pixels)
			expect(b, err == nil && !frame.Incomplete, "a frame is incomplete: %v", err)
			for _, pass := range timing.Passes {
				passes[pass.Name] += pass.Took
			}
		}
	}()
	for i := 0; b.Loop(); i++ {
		c.Stage(scenes[i%ticks])
		c.Advance()
		frame, err := c.Draw(s.View)
		if err != nil {
			b.Fatal(err)
		}
		frames <- frame
	}
	close(frames)
	<-done
	for name, took := range passes {
		b.ReportMetric(1000*took.Seconds()/float64(b.N), name+"-ms")
	}
}

package render

import (
	"encoding/binary"
	"flag"
	"image"
	"image/draw"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"sort"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/internal/srgb"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/viewport/render/internal/sky"
)

var cycles = flag.Int("cycles", 0, "render the reference scenes with Blender at this many samples, and pin their patches")

// reference is a scene, and points in it around which its brightness is compared.
type reference struct {
	*set
	patches map[string]vec
}

func referenceSet(t *testing.T, eye, target vec, exposure float32, objects ...*object) *set {
	s := newSet(t, objects...)
	s.Sky.IndirectLight, s.Sky.SunShadows, s.Sky.SunIntensity, s.Sky.Exposure = true, true, 3, exposure
	s.Camera, s.Width, s.Height = presentation.Camera{Eye: eye, Target: target, FOV: 70}, 192, 128
	return s
}

func windowLitRoom(t *testing.T) reference {
	parts := room(vec{5, 2.8, 6}, rgb{0.7, 0.7, 0.7})
	parts["floor"].Material.Color = rgb{0.45, 0.32, 0.2}
	parts.pierceWest(vec{0, 0.9, -1.4}, vec{0, 2.2, 0.4})
	s := referenceSet(t, vec{1.2, 1.5, 2.7}, vec{-0.5, 1.2, -3}, 2.5, parts.objects()...)
	s.objects = append(s.objects, shape("chest", "box", vec{1.3, 0.4, -2.2}, vec{1.2, 0.8, 0.7}, rgb{0.2, 0.3, 0.5}))
	s.Sky.SunElevation, s.Sky.SunAzimuth = 42, 255
	return reference{s, map[string]vec{
		"far wall": {-0.5, 1.5, -3}, "east wall": {2.5, 1.5, -2}, "beside the window": {-2.5, 1.5, -2.3}, "below the window": {-2.5, 0.45, -0.5},
		"ceiling": {-0.5, 2.8, -1}, "floor in shade": {0.8, 0, -0.3}, "chest": {1.3, 0.4, -1.85},
	}}
}

func colouredWalls(t *testing.T) reference {
	parts := room(vec{4, 3, 5}, rgb{0.73, 0.73, 0.73})
	parts["west"].Material.Color, parts["east"].Material.Color = rgb{0.63, 0.06, 0.05}, rgb{0.14, 0.45, 0.09}
	bulb := lamp("bulb", vec{0, 2.2, -0.2}, rgb{1, 0.9, 0.75})
	bulb.Light.Intensity, bulb.Light.Range, bulb.Light.Shadows = 4, 40, true
	block := shape("block", "box", vec{-0.6, 0.8, -1.3}, vec{0.9, 1.6, 0.9}, rgb{0.73, 0.73, 0.73})
	s := referenceSet(t, vec{0, 1.5, 2.3}, vec{0, 1.4, -2.5}, 0, append(parts.objects(), bulb, turned(block, vec{-0.6, 0, -1.3}, 20))...)
	return reference{s, map[string]vec{
		"red wall": {-2, 1.6, -0.6}, "green wall": {2, 1.6, -0.8}, "back wall": {0.9, 1.6, -2.5}, "ceiling": {1, 3, -1.6},
		"floor": {0.9, 0, -1}, "floor by the red wall": {-1.65, 0, -0.7}, "shadow of the block": {-1.55, 0.4, -2.5}, "block": {-0.45, 0.8, -0.88},
	}}
}

func arcade(t *testing.T) reference {
	stone := rgb{0.6, 0.52, 0.4}
	s := referenceSet(t, vec{0.3, 1.6, 5}, vec{-0.4, 1.5, -6}, 0.3,
		shape("paving", "box", vec{0, -0.1, 0}, vec{24, 0.2, 24}, rgb{0.35, 0.33, 0.3}),
		shape("wall", "box", vec{1.9, 1.75, 0}, vec{0.3, 3.5, 12}, rgb{0.6, 0.35, 0.22}),
		shape("roof", "box", vec{0.1, 3.6, 0}, vec{3.9, 0.2, 12}, stone))
	for i := range 4 {
		at := vec{-1.6, 1.75, float64(i)*3 - 4.5}
		s.objects = append(s.objects, turned(shape("arch"+string(rune('a'+i)), "arch", at, vec{3, 3.5, 0.5}, stone), at, 90))
	}
	s.Sky.SunElevation, s.Sky.SunAzimuth = 55, 250
	return reference{s, map[string]vec{
		"wall, near": {1.75, 1.6, 2}, "wall, far": {1.75, 1.6, -2}, "ceiling, near": {0.2, 3.5, 1}, "ceiling, far": {0.2, 3.5, -2},
		"paving in shade": {1.1, 0, 1.5}, "pier": {-1.35, 1.2, 3}, "paving in the sun": {-1.2, 0, 1.25},
	}}
}

func TestIndirectLightIsWithin15PercentOfCycles(t *testing.T) {
	for name, build := range map[string]func(*testing.T) reference{"window": windowLitRoom, "walls": colouredWalls, "arcade": arcade} {
		t.Run(name, func(t *testing.T) {
			r, file := build(t), filepath.Join("testdata", "cycles", name+".json")
			got := r.shoot()
			save(t, filepath.Join(t.ArtifactDir(), name+".png"), got)
			if *cycles > 0 {
				r.pin(t, file, got)
			}
			var want map[string]float64
			content, err := os.ReadFile(file)
			if err != nil || json.Unmarshal(content, &want) != nil {
				t.Fatal("cannot read", file, err)
			}
			for patch, at := range r.patches {
				mean := r.mean(got, at, func(x, y int) (light mgl64.Vec3) {
					for i, level := range got.pixel(x, y) {
						light[i] = lightOf(level)
					}
					return light.Mul(math.Exp2(-float64(r.Sky.Exposure)))
				})
				t.Logf("%-24s %.4f, and %.4f in Cycles: %+.0f%%", patch, mean, want[patch], 100*(mean/want[patch]-1))
				expect(t, math.Abs(mean/want[patch]-1) <= 0.15, "%s is off by more than 15%%", patch)
			}
		})
	}
}

// levelOf is finish.wgsl's neutral response, for light below the shoulder of its tone curve.
func levelOf(light float64) float64 {
	shown := srgb.Encode(min(light, 1))
	contrast := float64(sky.GradeNamed("neutral").Contrast)
	return 255 * (shown + contrast*(shown*shown*(3-2*shown)-shown))
}

func lightOf(level int) float64 {
	const steps = 1 << 16
	return float64(sort.Search(steps, func(i int) bool { return levelOf(float64(i)/steps) >= float64(level) })) / steps
}

// mean returns the luminance of the nine by nine pixels around a point.
func (reference) mean(p shot, at vec, light func(x, y int) mgl64.Vec3) (sum float64) {
	x, y := p.place(at[0], at[1], at[2])
	for i := range 81 {
		sum += light(x+i%9-4, y+i/9-4).Dot(mgl64.Vec3{0.2126, 0.7152, 0.0722}) / 81
	}
	return sum
}

// pin has Blender render the scene. With -artifacts, it keeps both pictures side by side, Cycles' on the right.
func (r reference) pin(t *testing.T, file string, ours shot) {
	scene, result := filepath.Join(t.TempDir(), "scene.json"), filepath.Join(t.TempDir(), "pixels")
	writeJSON(t, scene, r.forBlender())
	output, err := exec.CommandContext(t.Context(), "blender", "-b", "-P", "testdata/cycles/render.py", "--", scene, result).CombinedOutput()
	content, _ := os.ReadFile(result)
	pixels := make([][4]float32, r.Width*r.Height)
	if _, short := binary.Decode(content, binary.NativeEndian, pixels); err != nil || short != nil {
		t.Fatalf("blender: %v\n%s", err, output)
	}
	light := func(x, y int) mgl64.Vec3 {
		texel := pixels[(r.Height-1-y)*r.Width+x]
		return mgl64.Vec3{float64(texel[0]), float64(texel[1]), float64(texel[2])}
	}
	means := map[string]float32{}
	for patch, at := range r.patches {
		means[patch] = float32(r.mean(ours, at, light))
	}
	writeJSON(t, file, means)
	both := image.NewRGBA(image.Rect(0, 0, 2*r.Width, r.Height))
	draw.Draw(both, ours.Rect, ours, image.Point{}, draw.Src)
	for i := range pixels {
		x, y := i%r.Width, i/r.Width
		for channel, value := range light(x, y).Mul(math.Exp2(float64(r.Sky.Exposure))).Vec4(1) {
			both.Pix[both.PixOffset(r.Width+x, y)+channel] = uint8(math.Round(levelOf(value)))
		}
	}
	save(t, filepath.Join(t.ArtifactDir(), "beside-cycles.png"), both)
}

func writeJSON(t *testing.T, file string, value any) {
	content, err := json.Marshal(value, json.Deterministic(true), jsontext.Multiline(true))
	if err == nil {
		err = os.WriteFile(file, append(content, '\n'), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (r reference) forBlender() map[string]any {
	var solids, lamps []any
	for _, o := range r.objects {
		if o.Light != nil {
			lamps = append(lamps, map[string]any{"Position": o.Matrix[12:15], "Color": o.Light.Color, "Intensity": o.Light.Intensity})
			continue
		}
		var corners [][3]float32
		m := built(o.Mesh.Shape).Transformed(mgl64.Mat4(o.Matrix))
		for _, index := range m.Indices {
			corners = append(corners, m.Vertices[index].Position)
		}
		solids = append(solids, map[string]any{"Corners": corners, "Color": o.Material.Color, "Roughness": o.Material.Roughness})
	}
	// The panorama's rows run upwards, and its columns clockwise from −X, as Blender reads them.
	day, panorama := sky.Of(&r.Environment), [64][128]mgl32.Vec3{}
	for y := range panorama {
		for x := range panorama[y] {
			up, level := math.Sincos(math.Pi * ((float64(y)+0.5)/64 - 0.5))
			sin, cos := math.Sincos(2 * math.Pi * (float64(x) + 0.5) / 128)
			panorama[y][x] = day.Radiance(mgl32.Vec3{float32(-cos * level), float32(up), float32(-sin * level)})
		}
	}
	return map[string]any{
		"Solids": solids, "Lamps": lamps, "ToSun": day.Source, "Sunlight": day.Light, "Sky": panorama,
		"Camera": r.Camera, "Width": r.Width, "Height": r.Height, "Samples": *cycles,
	}
}

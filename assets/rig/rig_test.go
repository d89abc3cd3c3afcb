package rig

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/mesh"
	"github.com/atelier/atelier/world"
)

var library = loader.New("../../testdata/characters")

func load(t *testing.T, model world.AssetPath, clips ...world.AssetPath) Loaded {
	t.Helper()
	loaded, err := Load(library, Name(model, clips))
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func at(r *Rig, bone string, layers ...mesh.ClipLayer) mgl64.Vec3 {
	return r.Matrices(layers)[r.Bone(bone)].Col(3).Vec3()
}

func namesOf(r *Rig) (names []string) {
	for _, clip := range r.Found() {
		names = append(names, "")
		if r.Has(clip) {
			names[len(names)-1] = r.Clips[clip].Name
		}
	}
	return names
}

func TestGaitsAreFoundByName(t *testing.T) {
	want := []string{"Breathing Idle", "Walking", "Fast_Run", "Running Jump", "Falling Idle", ""}
	if got := namesOf(load(t, "hero.glb").Rig); !slices.Equal(got, want) {
		t.Errorf("found %q", got)
	}
	model := &mesh.Model{}
	for _, name := range []string{"Armature|WalkBackward", "Armature|walk", "Drunk", "RUN_FWD", "JumpStart", "Hair", "Sit_Idle", "Idle01"} {
		model.Clips = append(model.Clips, mesh.Clip{Name: name})
	}
	want = []string{"Idle01", "Armature|walk", "RUN_FWD", "JumpStart", "", "Sit_Idle"}
	if got := namesOf(Of(model)); !slices.Equal(got, want) {
		t.Errorf("found %q", got)
	}
}

func TestAClipsSpeedIsThatOfItsFeetOrOfItsRoot(t *testing.T) {
	for model, speeds := range map[world.AssetPath][3]float64{world.TravelerModel: {0, 1.26 / 0.88, 3.1 / 0.66}, "hero.glb": {0, 1.5, 5}} {
		r := load(t, model)
		for gait, want := range speeds {
			if got := r.Speed(r.Found()[gait]); math.Abs(got-want) > 0.03*want {
				t.Errorf("gait %d of %s goes at %.3f, want %.3f", gait, model, got, want)
			}
		}
	}
	hero := load(t, "hero.glb").Rig
	walk := mesh.ClipLayer{Clip: hero.Found()[Walk], Time: 0.6, Weight: 1}
	travelled := at(hero, "Hips", walk)
	walk.Root = mesh.InPlace
	if held := at(hero, "Hips", walk); math.Abs(travelled[2]-0.9) > 0.01 || held.Sub(mgl64.Vec3{0, 1, 0}).Len() > 0.01 {
		t.Errorf("the hips are at %v, and in place at %v", travelled, held)
	}
}

func TestAPlantedFootDoesNotSlideAtAnySpeed(t *testing.T) {
	const dt = 1.0 / 120
	r := load(t, world.TravelerModel).Rig
	steps := Locomotion{r, r.Found()}
	for _, speed := range []float64{0.5, 1, 1.5, 2, 4, 4.5, 7} {
		var gait Gait
		var path []mgl64.Vec3
		for i := range 480 {
			if gait = steps.Advance(gait, Movement{Speed: speed}, dt); i >= 120 {
				path = append(path, at(r, "Foot.L", steps.Layers(gait, 0)...).Add(mgl64.Vec3{0, 0, speed * dt * float64(i)}))
			}
		}
		if slide := plantedSpeed(path, 0) / dt; slide > max(0.1*speed, 0.15) {
			t.Errorf("at %g m/s a planted foot slides at %.2f m/s", speed, slide)
		}
	}
}

func TestAGaitJumpsFallsSitsAndComesToRest(t *testing.T) {
	r := load(t, world.TravelerModel).Rig
	steps, gait := Locomotion{r, r.Found()}, Gait{}
	for _, c := range []struct {
		movement Movement
		want     string
	}{
		{Movement{Lead: 1.5}, "Walk"}, {Movement{Speed: 5}, "Run"}, {Movement{Airborne: true, Rising: true}, "Jump"},
		{Movement{Airborne: true}, "Fall"}, {Movement{Speed: 20, Seated: true}, "Sit"}, {Movement{}, "Idle"},
	} {
		for range 30 {
			gait = steps.Advance(gait, c.movement, 1.0/30)
		}
		if layers := steps.Layers(gait, 0); len(layers) != 1 || r.Clips[layers[0].Clip].Name != c.want {
			t.Errorf("%+v shows %+v, want %s", c.movement, layers, c.want)
		}
	}
	if gait != (Gait{}) {
		t.Errorf("at rest the gait is %+v", gait)
	}
}

func TestClipsComeFromAFileWithOtherPrefixesAndAnotherArmature(t *testing.T) {
	hero, source := load(t, "hero.glb", "Hello.glb"), load(t, "Hello.glb")
	if hero.Clip("Hello") < 0 || len(hero.Unused) > 0 || hero.Hash == load(t, "hero.glb").Hash || hero.Rig != load(t, "hero.glb", "Hello.glb").Rig {
		t.Fatalf("it has %q, and left out %v", hero.ClipNames(), hero.Unused)
	}
	for _, bone := range []string{"Head", "RightHand", "left_foot"} {
		got, want := at(hero.Rig, bone, mesh.ClipLayer{Clip: hero.Clip("Hello"), Time: 0.7, Weight: 1}), at(source.Rig, bone, mesh.ClipLayer{Time: 0.7, Weight: 1})
		if got.Sub(want).Len() > 1e-3 || got.Sub(at(hero.Rig, bone)).Len() < 0.5 {
			t.Errorf("%s is at %v, and in its own file at %v", bone, got, want)
		}
	}
	other := load(t, world.GuardModel, "Hello.glb", "gone.glb")
	if err := other.Unused["Hello.glb"]; err == nil || !strings.Contains(err.Error(), "skeleton is another") || other.Unused["gone.glb"] == nil || len(other.Clips) != 7 {
		t.Errorf("another skeleton has %q, and left out %v", other.ClipNames(), other.Unused)
	}
}

func TestAMixerCrossFadesMasksAndEndsOneShots(t *testing.T) {
	r := load(t, world.TravelerModel).Rig
	var m Mixer
	var ended []string
	run := func(ticks int) []mesh.ClipLayer {
		for range ticks {
			m.Advance(r, 0.1, func(p Play, _ float64) {
				if p.Ended {
					ended = append(ended, p.Clip)
				}
			})
		}
		return m.Layers(r, mesh.AsMade)
	}
	start := func(p Play) {
		p.Speed, p.Weight, p.Fade = 1, 1, 0.4
		if err := m.Start(p, false); err != nil {
			t.Fatal(err)
		}
	}
	start(Play{Clip: "Walk", Loop: true})
	run(5)
	start(Play{Channel: "arms", Clip: "Wave", Mask: UpperBody})
	start(Play{Clip: "Sit", Loop: true})
	if l := run(2); len(l) != 3 || l[0].Weight != 1 || l[1].Clip != r.Clip("Sit") || l[1].Weight != 0.5 || l[2].Clip != r.Clip("Wave") {
		t.Fatalf("half way through a cross-fade: %+v", l)
	}
	start(Play{Clip: "Sit", Loop: true})
	l := run(8)
	if len(l) != 2 || math.Abs(l[0].Time-1) > 1e-9 || at(r, "Foot.L", l...) != at(r, "Foot.L", l[0]) || at(r, "Hand.R", l...)[1] < at(r, "Hand.R", l[0])[1]+0.2 {
		t.Fatalf("a wave over a seat: %+v", l)
	}
	if l := run(20); len(l) != 1 || !slices.Equal(ended, []string{"Wave"}) {
		t.Fatalf("after the wave: %+v, and %q ended", l, ended)
	}
	if m.Stop("", 0.2); len(run(2))+len(m) > 0 {
		t.Fatalf("once stopped: %+v", m)
	}
	for i := range 200 {
		start(Play{Channel: string(rune('a' + i%MaxChannels)), Clip: r.Clips[i%7].Name})
	}
	if err := m.Start(Play{Channel: "one more"}, false); err == nil || !m.Valid() {
		t.Errorf("one channel too many gives %v, with %d plays", err, len(m))
	}
}

func TestReachHoldsEveryBlend(t *testing.T) {
	for _, r := range []Loaded{load(t, world.GuideModel), load(t, "hero.glb", "Hello.glb")} {
		for i := range 60 {
			layers := []mesh.ClipLayer{
				{Clip: i % 8, Time: float64(i) / 7, Weight: 1, Loop: true, Root: mesh.RootMotion(i % 3)}, {Clip: i % 5, Time: 0.3, Weight: float64(i%4) / 4},
			}
			exact, posed, reach := r.Parts[0].Mesh.Skinned(r.Palette(0, layers)).Bounds, grown(r.PosedBounds(0, layers), 1e-5), r.Reach(0)
			if posed.Union(exact) != posed || reach.Union(exact) != reach || reach.Size().Len() > 9 {
				t.Fatalf("%+v fills %v, in %v and %v", layers, exact, posed, reach)
			}
		}
	}
}

func TestPublicCharactersWalk(t *testing.T) {
	corpus := os.Getenv("ATELIER_CORPUS")
	if corpus == "" {
		t.Skip("ATELIER_CORPUS is not set")
	}
	for _, name := range []string{"Fox", "CesiumMan"} {
		files, _ := filepath.Glob(filepath.Join(corpus, "gltf", name, "*.gl*"))
		r, err := Load(loader.New(filepath.Dir(files[0])), filepath.Base(files[0]))
		if err != nil {
			t.Fatal(err)
		}
		heights := r.Speed(r.Found()[Walk]) / r.Box().Size()[1]
		if t.Logf("%s has %q, and walks %.2f heights a second", name, namesOf(r.Rig), heights); heights < 0.3 || heights > 2.5 {
			t.Fail()
		}
	}
}

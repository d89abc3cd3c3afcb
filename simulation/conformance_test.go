package simulation

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
	"github.com/atelier/atelier/world"
)

// trial is a play to put some systems through.
type trial struct {
	content  *kernel.Content
	assemble func(*kernel.Content) *Simulation
	inputs   state.InputLog
	ticks    int
	// edits are adopted once their ticks are complete.
	edits map[state.Tick]*kernel.Content
}

// conform plays a trial straight through, and beside it again with a restore before every tick. It returns the
// straight play, and the names of the sections that it held at some time.
func conform(t *testing.T, c trial) (game, map[string]bool) {
	t.Helper()
	straight := must(c.assemble(c.content).begin(Start{}))(t)
	t.Cleanup(straight.Close)
	view, seen, data := straight.View(), map[string]bool{}, sealed(t, straight)
	for range c.ticks {
		again, _, err := c.assemble(straight.Content()).restore(data)
		if err != nil {
			t.Fatalf("tick %s: %v", straight.Tick(), err)
		}
		if want, got := view.State(), again.View().State(); !reflect.DeepEqual(want, got) {
			t.Fatalf("tick %s shows\n%+v\nand once restored\n%+v", straight.Tick(), want, got)
		}
		for _, s := range []*Simulation{straight, again} {
			must(s.StepLogged(c.inputs))(t)
			if edit := c.edits[s.Tick()]; edit != nil {
				must(s, s.Adopt(edit))(t)
			}
		}
		data = sealed(t, again)
		wantSameCheckpoint(t, int(straight.Tick()), sealed(t, straight), data)
		if want, got := must(straight.Digest())(t), must(again.Digest())(t); want != got {
			t.Fatalf("tick %s has the digest %s, and once restored %s", straight.Tick(), want, got)
		}
		for _, section := range must(again.kernel.Save(false).Play())(t).Sections {
			seen[section.Name] = true
		}
		again.Close()
	}
	resumed, warning, err := c.assemble(straight.Content()).resumeJourney(must(straight.Journey())(t))
	if err != nil || warning != "" {
		t.Fatalf("the journey resumes with %q and %v", warning, err)
	}
	defer resumed.Close()
	if want, got := must(straight.kernel.Save(true).Play())(t), must(resumed.kernel.Save(true).Play())(t); !reflect.DeepEqual(want.Sections, got.Sections) {
		t.Errorf("the durable sections were %v, and resume as %v", want.Sections, got.Sections)
	}
	return game{straight, t}, seen
}

// A system with a section must have a drill in testdata/conformance that fills it.
func TestEverySystemRestoresExactlyAtEveryTick(t *testing.T) {
	filled := map[string]bool{"spawns": true}
	for _, path := range must(filepath.Glob("testdata/conformance/*.drill.json"))(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			drill, problems := drillfile.Parse(path, must(os.ReadFile(path))(t))
			must(drill, problems.Err())(t)
			content := must(kernel.Load(must(os.ReadFile(filepath.Join(filepath.Dir(path), drill.World)))(t), loader.New(filepath.Dir(path))))(t)
			_, seen := conform(t, trial{content: content, assemble: assemble, inputs: drill.InputLog(), ticks: drill.Ticks})
			for name := range seen {
				filled[name] = true
			}
		})
	}
	for _, section := range assemble(load(t, yard())).kernel.Sections() {
		if !filled[section.Name] {
			t.Errorf("no drill in testdata/conformance gives the %s section anything to save", section.Name)
		}
	}
}

// sower spawns a prop with a child every ten ticks and despawns old ones, and one authored group.
type sower struct {
	kernel.Base
	t      *testing.T
	kernel *kernel.Kernel
	sown   []string
}

func (s *sower) Step(phase kernel.Phase) {
	k := s.kernel
	if phase != kernel.Touch || k.Tick%10 != 0 {
		return
	}
	prop, tip := world.NewObject(""), world.NewObject("")
	prop.Shape, prop.Body, prop.Position = world.Box, world.Dynamic, world.Vec3{4, 2, float64(k.Tick) / 7}
	s.sown = append(s.sown, must(k.Spawn("yard", prop))(s.t))
	tip.Shape, tip.Parent, tip.Position = world.Sphere, s.sown[len(s.sown)-1], world.Vec3{0, 1, 0}
	must(k.Spawn("yard", tip))(s.t)
	if k.Entity(tip.Parent) != nil {
		s.t.Error("a spawn took effect before the end of the tick")
	}
	if len(s.sown) > 2 {
		must(s, k.Despawn("yard", s.sown[0]))(s.t)
		s.sown = s.sown[1:]
	}
	if k.Tick == 20 {
		must(s, k.Despawn("yard", "fence"))(s.t)
	}
}

func (s *sower) Section() kernel.Section             { return kernel.Section{Name: "sower", Version: 1} }
func (s *sower) Save() any                           { return slices.Clone(s.sown) }
func (s *sower) Load(saved checkpoint.Section) error { return saved.Decode(&s.sown) }

func TestSpawnsAndDespawnsSurviveRestoresAndEdits(t *testing.T) {
	const fence, rail = `{"id": "fence", "position": [0, 1, -2]}`, `{"id": "rail", "parent": "fence", "shape": "box", "scale": [4, 2, 0.2]}`
	g, seen := conform(t, trial{
		content: load(t, yard(fence, rail)), inputs: state.InputLog{{Tick: 1, Input: north}}, ticks: 55,
		edits: map[state.Tick]*kernel.Content{35: load(t, yard(fence, rail, key, `{"id": "post", "parent": "fence", "shape": "box"}`))},
		assemble: func(content *kernel.Content) *Simulation {
			s := assemble(content)
			kernel.Add(s.kernel, &sower{t: t, kernel: s.kernel})
			return s
		},
	})
	var ids []string
	for o := range g.World().Place("yard").Objects.All() {
		ids = append(ids, o.ID)
	}
	if want := []string{"floor", "key", "~10", "~7", "~8", "~9"}; !slices.Equal(slices.Sorted(slices.Values(ids)), want) || !seen["spawns"] {
		t.Errorf("the place holds %q, want %q", ids, want)
	}
	g.want("the way through the despawned fence", g.feet()[2] < -4)
	g.want("the authored world to be left alone", g.Content().World.Place("yard").Objects.Len() == 5)
	if _, err := g.kernel.Spawn("yard", world.NewObject("")); err == nil {
		t.Error("an object was spawned between two ticks")
	}
}

package simulation

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/kernel"
)

const restoreEvery = 17

// cue is what reaches a simulation between two boundaries, as it would from the engine.
type cue struct {
	send        *state.Input
	paused      bool
	acknowledge bool
}

// held renews an input at every boundary; silence lets the last one lapse.
func held(in state.Input, boundaries int) []cue { return slices.Repeat([]cue{{send: &in}}, boundaries) }
func silence(boundaries int) []cue              { return make([]cue, boundaries) }
func paused(boundaries int) []cue               { return slices.Repeat([]cue{{paused: true}}, boundaries) }

type replayCase struct {
	name, world string
	start       state.Tick
	// sequence is that of the first input.
	sequence uint64
	cues     []cue
	// events and conditions must all come about, or the case does not show what its name says.
	events     []state.EventKind
	conditions []state.Condition
}

var replayCases = []replayCase{
	{
		name:  "jump, wall, lapsed input, pause and dialogue",
		world: yard(keeper, `{"id": "wall", "shape": "box", "position": [0, 2, -1.5], "scale": [9, 4, 1]}`),
		cues: slices.Concat(held(state.Input{Move: north.Move, Jump: true}, 36), silence(20), paused(18), held(use, 2), held(still, 20),
			[]cue{{acknowledge: true}}, silence(95)),
		events: []state.EventKind{state.Jumped, state.Landed, state.DialogueBegan}, conditions: []state.Condition{state.Airborne, state.Talking},
	},
	{
		name: "door", world: yard(gate(""), key),
		cues:   slices.Concat(held(north, 12), held(use, 14), held(north, 16), held(use, 8), held(south, 30)),
		events: []state.EventKind{state.DoorOpened, state.DoorClosed}, conditions: []state.Condition{state.DoorMoving},
	},
	{
		name: "two places", world: twoPlaces, start: 1000,
		cues:   slices.Concat(held(south, 15), held(north, 55), held(south, 50)),
		events: []state.EventKind{state.Traveled}, conditions: []state.Condition{state.Pushing, state.Traveling},
	},
	{
		name: "counters crossing 2^53", world: yard(key), start: 1<<53 - 20, sequence: 1<<53 - 9,
		cues:   slices.Concat(held(jump, 12), held(south, 30), silence(90)),
		events: []state.EventKind{state.Landed, state.PickedUp, state.FlagSet},
	},
	{
		name: "route with a rider", world: worldOf(placeOf("gorge", ferry, crate("cargo", 1.5, 0.5, 1))),
		cues:   slices.Concat(silence(25), held(jump, 22), silence(190)),
		events: []state.EventKind{state.Landed}, conditions: []state.Condition{state.Riding},
	},
	{
		name: "sleeping bodies woken later", world: yard(crate("a", 0.3, 0.5, -2), crate("b", -0.2, 0.5, -3.1), crate("c", 0, 3, -3)),
		cues:       slices.Concat(silence(60), held(runNorth, 45), silence(60)),
		conditions: []state.Condition{state.Pushing},
	},
	{
		name: "falling stack, swinging chain and moving car", world: yard(slices.Concat(stack(5, 9, -6), chain(5), car)...),
		cues:   slices.Concat(silence(5), held(use, 2), held(north, 50), held(east, 40), held(jump, 25), held(use, 2), silence(20)),
		events: []state.EventKind{state.Boarded, state.Alighted}, conditions: []state.Condition{state.Driving},
	},
}

func (c *replayCase) begin(t fataler, content *kernel.Content) *Simulation {
	t.Helper()
	return must(New(content, Start{Tick: c.start}))(t)
}

// cross takes a simulation over one boundary. The input arrives after the tick, so a checkpoint holds it pending.
func (c *replayCase) cross(t fataler, s *Simulation, boundary int) {
	t.Helper()
	next := c.cues[boundary]
	must(s.StepHeld())(t)
	s.SetPaused(next.paused)
	if next.send != nil {
		s.Accept(c.sequence+uint64(boundary)+1, *next.send)
	}
	if next.acknowledge {
		s.AcknowledgeEvents(s.kernel.Events.Last())
	}
}

// straight returns the sealed checkpoint of each boundary of an uninterrupted run.
func (c *replayCase) straight(t fataler, watch func(*Simulation)) (checkpoints [][]byte) {
	t.Helper()
	s := c.begin(t, load(t, c.world))
	defer s.Close()
	for boundary := range c.cues {
		c.cross(t, s, boundary)
		watch(s)
		checkpoints = append(checkpoints, sealed(t, s))
	}
	return checkpoints
}

func wantSameCheckpoint(t fataler, boundary int, want, got []byte) {
	t.Helper()
	if !bytes.Equal(want, got) {
		difference, err := checkpoint.Compare(want, got)
		t.Fatalf("boundary %d differs: %v (%v)\nwant %s\ngot  %s", boundary, difference, err, want, got)
	}
}

func TestRestoringEverySeventeenBoundariesChangesNoCheckpoint(t *testing.T) {
	for _, c := range replayCases {
		t.Run(c.name, func(t *testing.T) {
			events, conditions := slices.Clone(c.events), slices.Clone(c.conditions)
			want := c.straight(t, func(s *Simulation) {
				events, conditions = slices.DeleteFunc(events, s.kernel.Events.Happened), slices.DeleteFunc(conditions, s.Holds)
			})
			if len(events)+len(conditions) > 0 {
				t.Errorf("%v and %v never came about", events, conditions)
			}
			s := c.begin(t, load(t, c.world))
			for boundary := range c.cues {
				c.cross(t, s, boundary)
				got := sealed(t, s)
				wantSameCheckpoint(t, boundary, want[boundary], got)
				if boundary%restoreEvery == restoreEvery-1 {
					s = replaced(t, s, got)
				}
			}
		})
	}
}

const handoverVariable = "ATELIER_TEST_HANDOVER"

func TestAFreshProcessContinuesFromEveryCheckpointExactly(t *testing.T) {
	file := func(folder string, index, boundary int) string {
		return filepath.Join(folder, fmt.Sprintf("%d-%d.json", index, boundary))
	}
	if folder := os.Getenv(handoverVariable); folder != "" {
		for index, c := range replayCases {
			for from := 0; from+restoreEvery < len(c.cues); from += restoreEvery {
				s := restored(t, load(t, c.world), must(os.ReadFile(file(folder, index, from)))(t))
				for boundary := from + 1; boundary <= from+restoreEvery; boundary++ {
					c.cross(t, s, boundary)
				}
				fmt.Println(checkpoint.Hash(sealed(t, s)))
				s.Close()
			}
		}
		return
	}
	folder := t.TempDir()
	var want strings.Builder
	for index, c := range replayCases {
		checkpoints := c.straight(t, func(*Simulation) {})
		for from := 0; from+restoreEvery < len(c.cues); from += restoreEvery {
			if err := os.WriteFile(file(folder, index, from), checkpoints[from], 0o600); err != nil {
				t.Fatal(err)
			}
			fmt.Fprintln(&want, checkpoint.Hash(checkpoints[from+restoreEvery]))
		}
	}
	child := exec.CommandContext(t.Context(), must(os.Executable())(t), "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), handoverVariable+"="+folder)
	if got, err := child.CombinedOutput(); err != nil || !strings.HasPrefix(string(got), want.String()) {
		t.Errorf("the other process (%v) sealed\n%s\nand this one\n%s", err, got, &want)
	}
}

// Package drillfile reads, checks and writes drills: scripted plays with faults and expectations.
package drillfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/recovery"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

// Extension ends the name of a drill's file.
const Extension = ".drill.json"

// Drill is the content of one NAME.drill.json.
type Drill struct {
	Schema string `json:"$schema" help:"Where a text editor finds this format's JSON Schema."`
	Format int    `json:"format" required:"true" range:"1,1"`
	World  string `json:"world" required:"true" limit:"4096" help:"The world's file, relative to the drill."`
	Ticks  int    `json:"ticks" required:"true" range:"0,1000000" help:"How long the run is, at 30 ticks a second."`

	Place   string              `json:"place" help:"Where play begins; the world's start when left out."`
	Spawn   *world.Spawn        `json:"spawn" help:"Where the traveler appears; the place's spawn when left out."`
	Journey *checkpoint.Journey `json:"journey" help:"A journey save to begin from, instead of a place and spawn."`
	Storage state.Storage       `json:"storage" limit:"65536" help:"What scripts find stored. A drill never reads or writes the user's own storage."`
	Scripts map[string]string   `json:"scripts" limit:"4096" help:"Text to run in place of script files, by path."`

	Inputs      []Input `json:"inputs" limit:"1000000"`
	Parks       []Park  `json:"parks" limit:"65536" help:"Scripts that brought the worker down, as a recovery recorded them."`
	Edits       []Edit  `json:"edits" limit:"65536" help:"Changes to the world, applied while it is played."`
	Checkpoints []int   `json:"checkpoints" limit:"65536" range:"0,1000000" help:"Ticks to capture at, besides every sixtieth."`
	Faults      []Fault `json:"faults" limit:"4096"`

	Resume     recovery.Mode `json:"resume" default:"replay" help:"Replay loses no play; rollback continues from the checkpoint."`
	WatchdogMs int           `json:"watchdogMs" default:"3000" range:"1,600000" help:"How long a worker may be silent."`
	Attempts   int           `json:"attempts" default:"2" range:"0,4096" help:"How many recoveries each worker is given."`
	Room       *RoomSize     `json:"room" help:"Runs the drill in a private room."`

	Watch      []string      `json:"watch" limit:"65536" help:"IDs of objects to report at the end."`
	AllowFalls bool          `json:"allowFalls" help:"Lets the traveler fall out of the world without an expectation that counts the falls."`
	Expect     []Expectation `json:"expect" limit:"65536"`
}

// Input is what is held from the step that produces state Tick until the next entry.
type Input struct {
	Tick int `json:"tick" required:"true" range:"0,1000000"`
	state.Input
}

// Park parks a script in the step that produces state Tick.
type Park struct {
	Tick int `json:"tick" required:"true" range:"1,1000000"`
	state.ScriptCall
	Crashed bool `json:"crashed" help:"The worker ended, where otherwise it hung."`
}

// Fault strikes once: after state Tick is complete, or the first time from then on that When holds.
type Fault struct {
	Tick *int            `json:"tick" range:"0,1000000"`
	When fault.Condition `json:"when"`
	Kind fault.Kind      `json:"kind" required:"true"`
}

// Edit changes the world once state Tick is complete.
type Edit struct {
	Tick    int               `json:"tick" required:"true" range:"0,1000000"`
	World   string            `json:"world" limit:"4096" help:"A file, relative to the drill, that the world becomes."`
	Patch   *Patch            `json:"patch" help:"The change itself, as the editor records it."`
	Scripts map[string]string `json:"scripts" limit:"4096" help:"New text for script files, by path, as if they had been saved."`
}

// Patch is a recorded change to a world.
type Patch struct{ patch edit.Patch }

// PatchBetween records the change from one world to another.
func PatchBetween(from, to *world.World) *Patch { return &Patch{edit.Between(from, to)} }

// MarshalJSON writes the patch.
func (p Patch) MarshalJSON() ([]byte, error) { return p.patch.Marshal() }

// UnmarshalJSON reads a patch.
func (p *Patch) UnmarshalJSON(data []byte) (err error) {
	p.patch, err = edit.ParsePatch(data)
	return err
}

// RoomSize is how many travelers share a drill's room, the scripted one included.
type RoomSize struct {
	Travelers int `json:"travelers" default:"2" range:"1,32"`
}

// Parse reads a drill, without its world. file names it in the problems. It is nil unless they are all warnings.
func Parse(file string, data []byte) (*Drill, diag.Problems) {
	d := new(Drill)
	problems := jsonfile.Read(file, data, d, (*Drill).check)
	if problems.Err() != nil {
		return nil, problems
	}
	return d, problems
}

// Marshal writes a drill in canonical form. It refuses one that Parse would.
func Marshal(d *Drill) ([]byte, error) {
	ordered := *d
	ordered.Inputs = d.orderedInputs()
	ordered.Checkpoints = slices.Compact(slices.Sorted(slices.Values(d.Checkpoints)))
	text, err := jsonfile.Encode(&ordered)
	if err != nil {
		return nil, err
	}
	if _, problems := Parse("", text); problems.Err() != nil {
		return nil, fmt.Errorf("the drill could not be opened again: %w", problems)
	}
	return text, nil
}

func at(list string, index int, field ...string) string {
	return diag.Join(append([]string{list, strconv.Itoa(index)}, field...)...)
}

func (d *Drill) check() (problems diag.Problems) {
	if d.World == "" {
		problems.Addf("world", "name the world's file")
	}
	if d.Journey != nil && (d.Place != "" || d.Spawn != nil) {
		problems.Addf("journey", `a journey says where play begins, so leave out "place" and "spawn"`)
	}
	seen := map[int]bool{}
	for i, input := range d.Inputs {
		if seen[input.Tick] {
			problems.Addf(at("inputs", i, "tick"), "there is already an entry for tick %d", input.Tick)
		}
		seen[input.Tick] = true
	}
	for i, fault := range d.Faults {
		if fault.Tick == nil && fault.When == "" {
			problems.Addf(at("faults", i), `a fault needs a "tick", a "when" or both`)
		} else if fault.Tick != nil && *fault.Tick > d.Ticks {
			problems.Warnf(at("faults", i, "tick"), "the run ends at tick %d, so this fault will never fire", d.Ticks)
		}
	}
	for i, change := range d.Edits {
		if change.World != "" && change.Patch != nil || change.World == "" && change.Patch == nil && len(change.Scripts) == 0 {
			problems.Addf(at("edits", i), `an edit needs either a "world" or a "patch", or "scripts"`)
		}
		if change.Tick > d.Ticks {
			problems.Addf(at("edits", i, "tick"), "the run ends at tick %d", d.Ticks)
		} else if i > 0 && change.Tick < d.Edits[i-1].Tick {
			problems.Addf(at("edits", i, "tick"), "edits build on one another, so list them in order of tick")
		}
	}
	for i, expectation := range d.Expect {
		problems = append(problems, expectation.check(d.Ticks).Under(at("expect", i))...)
	}
	return problems
}

// Watched lists the objects that the drill reports or has an expectation of.
func (d *Drill) Watched() []string {
	ids := slices.Clone(d.Watch)
	for _, x := range d.Expect {
		ids = slices.AppendSeq(ids, maps.Keys(x.Objects))
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// InputLog returns the inputs in order of tick.
func (d *Drill) InputLog() (log state.InputLog) {
	for _, in := range d.orderedInputs() {
		log = append(log, state.Entry{Tick: state.Tick(in.Tick), Input: in.Input})
	}
	return log
}

func (d *Drill) orderedInputs() []Input {
	return slices.SortedFunc(slices.Values(d.Inputs), func(a, b Input) int { return cmp.Compare(a.Tick, b.Tick) })
}

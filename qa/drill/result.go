package drill

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/play/fault"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/worker/simproto"
)

// Result is how one drill went, in the form that --json prints.
type Result struct {
	Drill    string    `json:"drill"`
	Passed   bool      `json:"passed"`
	Failures []Failure `json:"failures"`
	// Problems says why the drill was refused, and never ran.
	Problems   diag.Problems         `json:"problems,omitempty"`
	Final      *Final                `json:"final,omitempty"`
	Falls      []play.Fall           `json:"falls"`
	Parked     []state.Parked        `json:"parked"`
	Faults     []Fired               `json:"faults"`
	Recoveries []play.RecoveryReport `json:"recoveries"`
	// TryAgain says why the run ended in Try again, if it did.
	TryAgain string       `json:"tryAgain,omitempty"`
	Room     *RoomResult  `json:"room,omitempty"`
	Sweep    *SweepResult `json:"sweep,omitempty"`
	Seconds  float64      `json:"seconds"`

	plan      *Plan
	room      Room
	recording *play.Recording
}

// Failure is one reason that a drill did not pass.
type Failure struct {
	Tick    state.Tick `json:"tick"`
	Message string     `json:"message"`
}

func (f Failure) String() string { return fmt.Sprintf("tick %d: %s", f.Tick, f.Message) }

// Final is the last state that the run reached.
type Final struct {
	Tick      state.Tick `json:"tick"`
	Digest    string     `json:"digest"`
	Place     string     `json:"place"`
	Position  [3]float64 `json:"position"`
	Grounded  bool       `json:"grounded"`
	Inventory []string   `json:"inventory"`
	Flags     []string   `json:"flags"`
	OpenDoors []string   `json:"openDoors"`
	// Objects has an entry for each watched object, which is nil if it is gone.
	Objects map[string]*simproto.Object `json:"objects"`
	Shared  jsontext.Value              `json:"shared"`
	Status  string                      `json:"status,omitempty"`
	Ending  *state.Ending               `json:"ending,omitempty"`
}

// Fired is a fault that struck.
type Fired struct {
	Tick state.Tick `json:"tick"`
	Kind fault.Kind `json:"kind"`
	// Outcome says how a fault that needed no recovery ended.
	Outcome string `json:"outcome,omitempty"`
}

// RoomResult says whether all the travelers of the room ended with the same shared state.
type RoomResult struct {
	Converged bool `json:"converged"`
}

// Refused returns the result of a drill that could not be read.
func Refused(name string, problems diag.Problems) *Result {
	return &Result{Drill: name, Problems: problems}
}

func (r *Result) fail(tick state.Tick, format string, args ...any) {
	r.Passed, r.Failures = false, append(r.Failures, Failure{Tick: tick, Message: fmt.Sprintf(format, args...)})
}

func firedIn(qa engine.QA) (fired []Fired) {
	outcomes := map[fault.Kind][]string{}
	for _, event := range qa.Timeline {
		if event.Survived != "" {
			outcomes[event.Survived] = append(outcomes[event.Survived], event.Text)
		}
	}
	for _, fault := range qa.Fired {
		struck := Fired{Tick: state.Tick(*fault.Tick), Kind: fault.Kind}
		if waiting := outcomes[fault.Kind]; len(waiting) > 0 {
			struck.Outcome, outcomes[fault.Kind] = waiting[0], waiting[1:]
		}
		fired = append(fired, struck)
	}
	return fired
}

func finalOf(play play.State, watch []string) *Final {
	now := play.State
	if now == nil {
		return nil
	}
	final := &Final{
		Tick: now.Tick, Digest: play.Digest, Place: now.Place,
		Position: now.Traveler.Position, Grounded: now.Traveler.Grounded, Flags: now.Story.Flags,
		Objects: map[string]*simproto.Object{}, Status: now.Story.Status, Ending: now.Story.Ending,
		Shared: choose(len(now.Scripts.Shared) == 0, jsontext.Value("{}"), now.Scripts.Shared),
	}
	for _, id := range watch {
		final.Objects[id] = nil
		if object, present := now.Objects[id]; present {
			final.Objects[id] = &object
		}
	}
	for _, item := range now.Story.Inventory {
		final.Inventory = append(final.Inventory, item.ID)
	}
	for _, door := range now.Story.OpenDoors {
		final.OpenDoors = append(final.OpenDoors, drillfile.DoorName(door))
	}
	return final
}

// String gives the verdict on one line, and the details indented below it.
func (r *Result) String() string {
	headline := choose(r.Passed, "PASS ", "FAIL ") + r.Drill
	if r.Final != nil {
		headline += fmt.Sprintf(": tick %d at %v, digest %.12s", r.Final.Tick, thousandths(r.Final.Position), r.Final.Digest)
	}
	return strings.Join(append([]string{headline}, append(r.notes(), r.reasons()...)...), "\n  ")
}

// notes tells what happened on the way.
func (r *Result) notes() (lines []string) {
	for _, fault := range r.Faults {
		line := fmt.Sprintf("%s struck at tick %d", fault.Kind, fault.Tick)
		lines = append(lines, line+choose(fault.Outcome == "", "", ". ")+fault.Outcome)
	}
	for _, recovered := range r.Recoveries {
		if recovered.Error != "" || r.Sweep != nil {
			continue
		}
		how := fmt.Sprintf("restored tick %d and resumed at %d", recovered.RestoredTick, recovered.ResumedTick)
		if recovered.Parked != "" {
			how = "parked " + recovered.Parked + ", " + how
		}
		if recovered.Resume == "" {
			how = "replaced the renderer"
		}
		lines = append(lines, fmt.Sprintf("%s noticed in %.0f ms; %s in %.0f ms, %s",
			recovered.Fault, recovered.DetectMs, how, recovered.RecoverMs, choose(recovered.FrameVerified, "frame verified", "no frame verified")))
	}
	if r.Final != nil {
		for _, id := range sortedKeys(r.Final.Objects) {
			lines = append(lines, describeObject(id, r.Final.Objects[id]))
		}
	}
	for _, parked := range choose(r.Passed, r.Parked, nil) {
		lines = append(lines, fmt.Sprintf("as expected, at tick %d %s", parked.Tick, describeParked(parked)))
	}
	if r.TryAgain != "" && r.Passed {
		lines = append(lines, "ended in Try again, as expected: "+r.TryAgain)
	}
	if r.Room != nil && r.Room.Converged {
		lines = append(lines, "the room converged")
	}
	if s := r.Sweep; s != nil {
		lines = append(lines, fmt.Sprintf("%s at each tick from %d to %d: %d of %d runs match the clean one", s.Fault, s.From, s.To, s.Runs-len(s.Mismatches), s.Runs))
	}
	return lines
}

func describeObject(id string, object *simproto.Object) string {
	if object == nil {
		return id + " is absent"
	}
	return fmt.Sprintf("%s is at %v, with the rotation %v", id, thousandths(object.Position), thousandths(object.Rotation))
}

// reasons tells why the drill did not pass.
func (r *Result) reasons() (lines []string) {
	for _, problem := range r.Problems {
		lines = append(lines, problem.Error())
	}
	for _, failure := range r.Failures {
		lines = append(lines, failure.String())
	}
	return lines
}

package scripts

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/scripting/vm"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/surface"
)

func (s *System) look(r *vm.Request) error {
	id := ""
	if given := intendedOr(s, "look", "", s.with.Looks.Current()); given != nil {
		id = given.Recipe
	} else if own := s.kernel.Place().Atmosphere.Look; own != nil {
		id = own.Graph
	}
	if id == "" {
		return r.Return(data.Value(data.Null))
	}
	return r.ReturnText(id)
}

func (s *System) setLook(r *vm.Request) error {
	var look *state.Look
	if r.Spend(querySteps); r.Has(0) {
		look = &state.Look{}
	}
	if look != nil && r.Data(0).Kind() != data.Null {
		place, given := s.kernel.Place(), data.EmptyObject
		if look.Recipe = r.Text(0); !place.HasLook(look.Recipe) {
			return fmt.Errorf("the place has no look %.60q: add it in the inspector, under Picture", look.Recipe)
		}
		if r.Has(1) {
			given = r.Object(1)
		}
		var err error
		if look.Values, err = lookValues(place.SurfaceGraphs[look.Recipe].Parameters(), given); err != nil {
			return err
		}
	}
	s.intend("look", "", look)
	return s.later(func() { s.with.Looks.Set(look) })
}

// lookValues holds each value to its parameter's range, so that an animation which overshoots parks no script.
func lookValues(parameters []surface.Parameter, given data.Value) (values []state.LookValue, err error) {
	var names []string
	for _, p := range parameters {
		names = append(names, p.Name)
		value := given.Get(p.Name)
		if value == "" {
			continue
		}
		xyz, isVector := value.Vector()
		var color world.Color
		switch triple := p.Default.Type == surface.Vec3; {
		case value.Kind() == data.Number:
			xyz = [3]float64{value.Number(), value.Number(), value.Number()}
		case triple && isVector:
		case triple && value.Kind() == data.String && json.Unmarshal(value.JSON(), &color) == nil:
			// Rounding hides that the processor decides the last bit of a power.
			for i, x := range color.Linear() {
				xyz[i] = float64(int(x*1e6+0.5)) / 1e6
			}
		default:
			return nil, fmt.Errorf("the parameter %s is a %s, and cannot be %.60s", p.Name, p.Default.Type, value)
		}
		for i, x := range xyz {
			xyz[i] = min(max(x, p.Min), p.Max)
		}
		values = append(values, state.LookValue{Name: p.Name, XYZ: xyz})
	}
	for name := range given.Members() {
		if !slices.Contains(names, name) {
			return nil, diag.Problem{Message: fmt.Sprintf("the look has no parameter %.60q", name), Suggestion: diag.Suggest(name, names)}
		}
	}
	return values, nil
}

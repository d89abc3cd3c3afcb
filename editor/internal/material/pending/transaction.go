package pending

import (
	"fmt"
	"maps"
	"slices"

	"github.com/atelier/atelier/internal/fields"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/surface"
)

// Transaction commits the catalog and the assignment together. Place is the committed one.
func (e Edit) Transaction(place *world.Place) edit.Transaction {
	tx := edit.New("Change the material of " + e.Subject(place))
	if e.Extend {
		tx.Ops = append(tx.Ops, edit.UpdatePlace(e.Place, func(p *world.Place) { p.Budget = world.Extended }))
	}
	if id, source := e.Recipe(place); e.Surface != nil && e.Surface.Source != nil {
		changes := e.portChanges(place)
		for _, group := range slices.Sorted(maps.Keys(changes)) {
			tx.Ops = append(tx.Ops, edit.RenameGroupPorts(e.Place, group, changes[group]))
		}
		tx.Ops = append(tx.Ops, edit.RenameParameters(e.Place, id, e.Surface.Renamed), edit.SetRecipe(e.Place, id, source))
	}
	if len(e.Objects) == 0 {
		tx.Label = "Edit " + e.Subject(place)
		if e.surface(place).New {
			tx.Label = "Add " + e.Subject(place)
		}
	}
	change := e.objectChange(place)
	for _, object := range e.Targets(place) {
		// The change starts from the saved values, which the operations above have renamed by then.
		tx.Ops = append(tx.Ops, edit.Update(e.Place, object.ID, func(o *world.Object) {
			o.Material = fields.Clone(object.Material)
			change(o)
		}))
	}
	return tx
}

// Subject names what the edit is about.
func (e Edit) Subject(place *world.Place) string {
	switch targets := e.Targets(place); len(targets) {
	case 0:
		id, _ := e.Recipe(place)
		return "the recipe " + id
	case 1:
		return targets[0].Label()
	default:
		return fmt.Sprintf("%d objects", len(targets))
	}
}

// Changes reports whether saving would change the place.
func (e Edit) Changes(place *world.Place) bool {
	if id, source := e.Recipe(place); e.Surface != nil && e.Surface.Source != nil {
		if saved := place.SurfaceGraphs[id]; saved == nil || !saved.Equal(source) {
			return true
		}
	}
	change := e.objectChange(place)
	return slices.ContainsFunc(e.Targets(place), func(before *world.Object) bool {
		after := *before
		change(&after)
		return !fields.Equal(before.Material, after.Material)
	})
}

// Overruns says by how much saving would pass the place's limits on recipes.
func (e Edit) Overruns(place *world.Place) error {
	id, source := e.Recipe(place)
	if source == nil || e.Extend {
		return nil
	}
	trial := *place
	trial.SurfaceGraphs = map[string]*surface.Recipe{}
	maps.Copy(trial.SurfaceGraphs, place.SurfaceGraphs)
	trial.SurfaceGraphs[id] = source
	return place.Budget.Exceeded(trial.Usage()).Err()
}

// objectChange returns the change to one object. It alters nothing that a shallow copy shares.
func (e Edit) objectChange(place *world.Place) func(*world.Object) {
	id, source := e.Recipe(place)
	return func(o *world.Object) {
		m := &o.Material
		set(&m.Color, e.Color)
		set(&m.Roughness, e.Roughness)
		set(&m.Metalness, e.Metalness)
		if e.Glowing != nil {
			m.Emission, m.Glow = world.Color{}, 1
			if *e.Glowing {
				m.Emission, m.Glow = m.Color, finishGlow
			}
		}
		if e.Surface != nil {
			if m.Graph != id && m.Graph != e.Surface.CopyOf {
				m.Parameters = nil
			}
			m.Graph = id
		}
		if m.Graph == id && source != nil && e.changesParameters() {
			m.Parameters = e.parameters(m.Parameters, source)
		}
	}
}

func set[T any](field, to *T) {
	if to != nil {
		*field = *to
	}
}

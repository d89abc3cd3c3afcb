package status

import (
	"context"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/content/expand"
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/world"
)

// reportLeftOut offers the extended budget when an edit leaves objects undrawn. Instances, scatters and models are
// measured only once they are expanded, so such an edit is not refused.
func reportLeftOut(s *session.Session) {
	reported := 0
	s.OnChange(func(change session.Change) {
		state := s.State()
		if change.Place {
			reported = 0
		}
		if state.Document.Shown != state.Document.World {
			return
		}
		count := countLeftOut(state.Problems)
		if count > reported {
			offerRoom(s, state.Document.World, state.Document.World.Place(state.Place))
		}
		reported = count
	})
}

func countLeftOut(problems diag.Problems) (count int) {
	for _, problem := range problems {
		if problem.Suggestion == world.ExtendAdvice {
			count++
		}
	}
	return count
}

func offerRoom(s *session.Session, w *world.World, place *world.Place) {
	var needed world.Usage
	library, serial := s.State().Library, s.State().Document.Serial
	s.Background("Measuring "+session.PlaceName(place), func(context.Context, func(float64)) (err error) {
		needed, err = fullUsage(w, place, library)
		return err
	}, func(err error) {
		overruns := place.Budget.Overruns(needed)
		if err != nil || len(overruns) == 0 || s.State().Document.Serial != serial || countLeftOut(s.State().Problems) == 0 {
			return
		}
		s.Offer("Some objects are not shown", session.DescribeOverruns(place, overruns), session.ExtendTitle, func() {
			if s.State().Document.Serial == serial {
				extendBudget(s, place.ID)
			}
		})
	})
}

// fullUsage measures a place as it would be with the extended budget.
func fullUsage(w *world.World, place *world.Place, library *loader.Library) (world.Usage, error) {
	roomy := *place
	roomy.Budget = world.Extended
	w = w.WithPlace(&roomy)
	effective, _ := expand.New().Using(library.Products()).Place(w, &roomy)
	scene, err := projection.New(library).Project(projection.Input{World: w, Place: place.ID})
	if err != nil {
		return world.Usage{}, err
	}
	return withDrawn(effective.Usage(), scene), nil
}

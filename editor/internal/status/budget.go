package status

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/workshop/controls"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const nearlyFull = 0.85

type reading struct {
	name        string
	used, limit int
}

// withDrawn corrects a place's usage by its scene, which knows what models really take.
func withDrawn(used world.Usage, scene *presentation.Scene) world.Usage {
	drawn := scene.Usage()
	used.Instances, used.Lights, used.SkinMatrices = max(used.Instances, drawn.Instances), max(used.Lights, drawn.Lights), drawn.SkinMatrices
	return used
}

// readings measures the place being edited.
func readings(s *session.Session) []reading {
	place := s.Place()
	used, limit := place.Usage(), place.Budget.Limits()
	if state := s.State(); !state.Play.Phase.Active() {
		used = withDrawn(used, state.Scene)
	}
	return []reading{
		{"Instances", used.Instances, limit.Instances - world.TravelerInstances},
		{"Lights", used.Lights, limit.Lights},
		{"Recipes", used.Recipes, limit.Recipes},
		{"Recipe nodes", used.Nodes, limit.Nodes},
		{"Recipe cost", used.Cost, limit.Cost},
		{"Skin matrices", used.SkinMatrices, limit.SkinMatrices},
	}
}

// RegisterBudget adds the commands that show the place's budget and extend it.
func RegisterBudget(s *session.Session) {
	s.Register(session.Command{
		ID: "place.budget", Title: "Budget…", Menu: session.EditMenu, Group: "places", Icon: theme.Icon("gauge"), Run: func() { showBudget(s) },
	}, session.Command{
		ID: "place.extend", Title: session.ExtendTitle, Icon: theme.Icon("gauge"),
		Enabled: func() bool { return s.Place().Budget != world.Extended },
		Run:     func() { extendBudget(s, s.State().Place) },
	})
	reportLeftOut(s)
}

func extendBudget(s *session.Session, place string) {
	s.Apply(edit.New(session.ExtendTitle, session.Extend(place)))
}

func showBudget(s *session.Session) {
	meters := widgets.Column(8)
	for _, r := range readings(s) {
		meter := controls.NewMeter(r.name)
		meter.Set(r.used, r.limit)
		meters.Add(meter)
	}
	actions := []widgets.Action{{Title: "Close", Primary: true}}
	if extend := s.Command("place.extend"); s.Available(extend) {
		actions = slices.Insert(actions, 0, widgets.Action{Title: extend.Title, Run: extend.Run})
	}
	title := fmt.Sprintf("%s: %s budget", session.PlaceName(s.Place()), s.Place().Budget)
	widgets.ShowDialog(s.Window, widgets.Dialog{Title: title, Content: widgets.Sized(widgets.MessageWidth, 0, meters), Actions: actions})
}

// budgetSummary shows the main counts, and offers the extended budget once any limit is near.
func budgetSummary(s *session.Session) fyne.CanvasObject {
	printer := message.NewPrinter(language.English)
	summary := widgets.NewButton(theme.Icon("gauge"), "", func() { s.Run("place.budget") }).With(widgets.Quiet)
	summary.SetTip("This place's budget")
	extend := widgets.NewButton(nil, "Extend", func() { s.Run("place.extend") }).With(widgets.Quiet)
	extend.SetTip("A limit is near. Move this place to the extended budget.")
	extend.SetActive(true)
	s.OnChange(func(change session.Change) {
		if state := s.State(); !change.World && (state.Scene == change.Before.Scene || state.Play.Phase.Active()) {
			return
		}
		all := readings(s)
		summary.SetText(printer.Sprintf("%d / %d instances  ·  %d / %d lights  ·  %d / %d recipes",
			all[0].used, all[0].limit, all[1].used, all[1].limit, all[2].used, all[2].limit))
		near := false
		for _, r := range all {
			near = near || float64(r.used) >= nearlyFull*float64(r.limit)
		}
		widgets.SetVisible(extend, near && s.Place().Budget != world.Extended)
	})
	return widgets.Line(2, summary, extend)
}

package viewportpanel

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/engine/survey"
	"github.com/atelier/atelier/play/state"
)

// navigation is the mesh around the camera's target, for as long as it is on show.
type navigation struct {
	surveyor *survey.Surveyor
	asked    survey.Question
	shown    *state.Survey
	// failure is the last one that the user was told of.
	failure string
}

// followNavigation asks for the mesh again when the place has changed, or the camera has moved on.
func (vp *panel) followNavigation() {
	n, now := &vp.navigation, vp.State()
	if !vp.view.Settings().Navigation || now.Library == nil || vp.Place() == nil {
		vp.closeNavigation()
		return
	}
	question := survey.Question{
		World: now.Document.World, Folder: now.Document.Folder, Products: now.Library.Products(), Place: vp.Place().ID, Around: mgl64.Vec3(vp.view.Camera().Target),
	}
	if question.Place != n.asked.Place {
		n.shown = nil
	}
	const farEnough = survey.Radius / 4
	if vp.playing() || question.SameDocument(n.asked) && question.Around.Sub(n.asked.Around).Len() < farEnough {
		return
	}
	if n.surveyor == nil {
		n.surveyor = survey.Start(func(question survey.Question, found state.Survey, err error) {
			fyne.Do(func() { vp.surveyed(question, &found, err) })
		})
	}
	n.asked = question
	n.surveyor.Ask(question)
}

func (vp *panel) surveyed(question survey.Question, found *state.Survey, err error) {
	n := &vp.navigation
	if question.Place != n.asked.Place {
		return
	}
	if err != nil && err.Error() != n.failure {
		n.failure = err.Error()
		vp.Fail("The navigation mesh cannot be made", err)
	}
	n.shown = found
	vp.view.SetContent(vp.content())
}

func (vp *panel) closeNavigation() {
	if vp.navigation.surveyor != nil {
		vp.navigation.surveyor.Close()
	}
	vp.navigation = navigation{}
}

package simworker

import (
	"errors"

	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation"
	"github.com/atelier/atelier/worker/simproto"
)

func (l *loop) survey(request *simproto.Survey) {
	survey, err := l.takeSurvey(request)
	if err != nil {
		l.refuse(0, err)
		return
	}
	l.send(simproto.Reply{Surveyed: &survey})
}

// takeSurvey enters the place and never steps, so no script runs.
func (l *loop) takeSurvey(request *simproto.Survey) (state.Survey, error) {
	if document := request.Document; document != nil {
		content, err := load(*document, l.library(document.Folder))
		if err != nil {
			return state.Survey{}, err
		}
		if l.surveyed != nil {
			l.surveyed.Close()
		}
		if l.surveyed, err = simulation.New(content, simulation.Start{Place: request.Place}); err != nil {
			return state.Survey{}, err
		}
	}
	if l.surveyed == nil {
		return state.Survey{}, errors.New("there is no document to survey")
	}
	return l.surveyed.Survey(request.Around, request.Radius)
}

package inspector

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/scripting/data"
	"github.com/atelier/atelier/worker/simproto"
	"github.com/atelier/atelier/workshop/form"
)

// mostLiveRows bounds the rows of one state, which may hold thousands of keys.
const mostLiveRows = 24

// watch has a play report the active object.
func (in *inspector) watch(change session.Change) {
	s := in.session
	phase, before := s.State().Play.Phase, change.Before.Play.Phase
	if phase.Active() && (change.Selection || phase != before && (before == play.Stopped || before == play.Starting)) {
		s.Play.Watch(s.Selection()[max(len(s.Selection())-1, 0):]...)
	}
}

// followScript shows a script that has been saved, or else the newest tick.
func (in *inspector) followScript() {
	if in.scriptSources() != in.source || in.faults() != in.fault || in.session.State().Library.TextureVersion() != in.textures {
		in.update()
	} else if in.live.View != nil {
		in.live.Update()
	}
}

// status returns the play's newest state while one object is selected, or nil.
func (in *inspector) status() *simproto.Status {
	if run := in.session.State().Play; run.Phase.Active() && len(in.selected) == 1 {
		return run.State
	}
	return nil
}

// parked says why the selected object's script no longer runs.
func (in *inspector) parked() diag.Problem {
	for _, parked := range in.status().Scripts.Parked {
		if parked.Object == in.selected[0].ID && parked.Place == in.session.State().Place {
			return diag.Problem{File: parked.File, Line: parked.Line, Message: fmt.Sprintf("at tick %d, %s", parked.Tick, parked.Message)}
		}
	}
	return diag.Problem{}
}

func (in *inspector) liveRows() form.Part {
	in.live = form.When(func() bool { return in.status() != nil }, func() form.Part {
		return form.Stack(
			form.Keyed(in.parked, func(fault diag.Problem) form.Part { return in.faultRows("Parked", fault) }),
			dataRows("State", func() jsontext.Value {
				if in.status().Place != in.session.State().Place {
					return nil
				}
				return in.status().Objects[in.selected[0].ID].State
			}),
			dataRows("Shared", func() jsontext.Value { return in.status().Scripts.Shared }),
		)
	})
	return in.live
}

// member is one value within a script's data.
type member struct{ path, value string }

// members lists a value's members, and theirs in place of an object at the top.
func members(text jsontext.Value) (list []member) {
	whole, _ := data.FromJSON(text) // There is none before the script has run.
	if whole == "" {
		return nil
	}
	for key, value := range whole.Members() {
		count := len(list)
		if value.Kind() == data.Object {
			for inner, part := range value.Members() {
				list = append(list, member{key + "." + inner, fmt.Sprintf("%.300s", part)})
			}
		}
		if len(list) == count {
			list = append(list, member{key, fmt.Sprintf("%.300s", value)})
		}
		if len(list) > mostLiveRows {
			return append(list[:mostLiveRows], member{"…", "and more"})
		}
	}
	return list
}

// dataRows shows a script's data, which cannot be edited.
func dataRows(title string, read func() jsontext.Value) form.Part {
	var text jsontext.Value
	var list []member
	rows := []form.Part{form.Fixed(widgets.NewLabel(title+" in this play", theme.Cool).Small()), form.When(func() bool { return len(list) == 0 }, func() form.Part {
		return form.Fixed(widgets.NewLabel("Nothing", theme.Faint))
	})}
	for i := range mostLiveRows + 1 {
		rows = append(rows, form.When(func() bool { return i < len(list) }, func() form.Part {
			name, value := widgets.NewLabel("", theme.Muted), widgets.NewLabel("", theme.Text)
			return form.Across(form.Fixed(name), form.Fixed(value)).Then(func() {
				name.Set(list[i].path, theme.Muted)
				value.Set(list[i].value, theme.Text)
			})
		}))
	}
	whole := form.Stack(rows...)
	return form.Part{View: whole.View, Update: func() {
		if now := read(); !slices.Equal(now, text) {
			text, list = now, members(now)
		}
		whole.Update()
	}}
}

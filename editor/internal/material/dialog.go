package material

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/atelier/atelier/editor/internal/material/catalog"
	"github.com/atelier/atelier/editor/internal/material/pending"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/workshop/form"
	"github.com/atelier/atelier/world"
)

// dialog edits the material of some objects. It replaces the inspector, and the viewport is its preview.
type dialog struct {
	*manager
	edit pending.Edit
	// procedural shows the recipes on offer before one has been chosen.
	procedural bool
	// previewed is the world that the last preview gave, and refusal why there is none.
	previewed *world.World
	refusal   error
	// typed is source text that Escape put aside, and typedOver the text that it was an edit of.
	typed, typedOver string

	form          form.Part
	frame, footer *fyne.Container
	save, discard *widgets.ToolButton
	// footerNote is the text that the footer was last built for.
	footerNote string
	closeAside func()
}

func (m *manager) showDialog(e pending.Edit) {
	if e.Place != m.State().Place {
		m.closeDialog()
		m.Document.ShowPlace(e.Place)
		m.Sync()
	}
	if m.dialog == nil {
		d := &dialog{manager: m, footer: widgets.Column(6)}
		d.form = form.Keyed(d.outline, d.build)
		d.save, d.discard = widgets.NewButton(nil, "Save", d.commit).With(widgets.Primary), widgets.NewButton(nil, "Discard", d.finish)
		d.frame = widgets.Frame(nil, container.NewVScroll(widgets.Inset(8, 10, d.form.View)), widgets.Backed(theme.Header, widgets.Inset(8, 10, d.footer)))
		d.closeAside = m.Aside("Material", widgets.NewNamed("Material dialog", d.frame), m.closeDialog)
		m.dialog = d
	}
	m.dialog.procedural = false
	m.dialog.set(e)
}

// closeDialog ends the preview. The values stay for the next time.
func (m *manager) closeDialog() {
	if d := m.dialog; d != nil {
		m.FinishTyping()
		m.dialog = nil
		d.closeAside()
		m.Document.EndPreview()
		m.Sync()
	}
}

// committed returns the place without the preview; an empty one once it has gone.
func (d *dialog) committed() *world.Place {
	if place := d.place(d.edit); place != nil {
		return place
	}
	return world.NewPlace(d.edit.Place)
}

// alive reports whether the dialog is open and its objects exist. A picker or a field can commit after either has gone.
func (d *dialog) alive() bool { return d.dialog == d && len(d.edit.Targets(d.committed())) > 0 }

// set makes a change, which is kept and previewed.
func (d *dialog) set(e pending.Edit) {
	if d.edit = e; d.alive() {
		d.work.Keep(e)
		d.keep()
		d.preview(e)
	}
}

// preview shows an edit in the viewport. One in progress is not kept.
func (d *dialog) preview(e pending.Edit) {
	if !d.alive() {
		return
	}
	if place := d.committed(); e.Changes(place) {
		d.refusal = d.Preview(e.Transaction(place))
	} else {
		d.refusal = nil
		d.Document.EndPreview()
	}
	d.previewed = d.Document.State().Shown
	d.refresh()
	d.Sync()
}

// follow keeps up with the editor. With nothing unsaved, the dialog moves on to whatever is selected.
func (d *dialog) follow(change session.Change) {
	document := d.State().Document
	switch {
	case d.State().Place != d.edit.Place || !d.alive():
		d.closeDialog()
	case change.Selection && !d.edit.Changes(d.committed()) && len(d.selected().Objects) > 0:
		d.showDialog(d.selected())
	case change.World && document.Shown == document.World && document.Shown != d.previewed:
		// Some other edit has ended the preview.
		d.preview(d.edit)
	}
}

func (d *dialog) commit() {
	d.FinishTyping()
	catalog.Commit(d.Session, d.edit, d.finish)
}

// finish closes the dialog and forgets its edit.
func (d *dialog) finish() {
	d.closeDialog()
	d.work.Forget(d.edit)
	d.keep()
}

func (d *dialog) refresh() {
	d.form.Update()
	d.refreshFooter()
}

func (d *dialog) refreshFooter() {
	place := d.committed()
	changes, overrun := d.edit.Changes(place), d.edit.Overruns(place)
	d.save.SetEnabled(changes && d.refusal == nil)
	d.discard.SetText(map[bool]string{true: "Discard", false: "Close"}[changes])
	note, ink := "Nothing has changed yet.", theme.Faint
	switch {
	case overrun != nil:
		note = catalog.OverrunText(overrun)
	case d.refusal != nil:
		note = d.Explain(diag.From(d.refusal)[0]).String()
	case changes:
		note, ink = "A preview, until you save.", theme.Accent
	}
	if note == d.footerNote {
		return
	}
	d.footerNote, d.footer.Objects = note, nil
	var beside fyne.CanvasObject = widgets.NewLabel(note, ink).Small()
	if d.refusal != nil {
		d.footer.Add(widgets.Card(theme.Fade(theme.Bad, 0x28), theme.Bad, widgets.Inset(6, 8, widgets.Lines(note, 236))))
		if beside = widgets.Gap(0, 0); overrun != nil && place.Budget == world.Standard {
			beside = widgets.Line(0, widgets.NewButton(nil, catalog.ExtendTitle, func() {
				d.edit.Extend = true
				d.set(d.edit)
			}))
		}
	}
	d.footer.Add(container.NewBorder(nil, nil, nil, widgets.Line(6, d.discard, widgets.Sized(56, 0, d.save)), beside))
	widgets.Arrange(d.frame)
}

package document

import (
	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/engine/shared"
	"github.com/atelier/atelier/world/edit"
)

// Apply commits a transaction as one step of the history, and ends any preview. During Play it applies live.
func (c *Controller) Apply(transaction edit.Transaction) error {
	return c.loop.Call(func() error { return c.workspace.apply(transaction) })
}

// ApplyWithScripts is Apply, together with some text that stands in for script files until they next change on
// disk. That replaces any earlier such text. A play takes on both at the same tick.
func (c *Controller) ApplyWithScripts(transaction edit.Transaction, texts map[string]string) error {
	return c.loop.Call(func() error {
		w := c.workspace
		err := w.apply(transaction)
		if err == nil {
			if changed := w.library.Draft(texts); len(changed) > 0 {
				w.assetsChanged(changed)
			}
		}
		return err
	})
}

// Preview shows a transaction on top of the committed world, in place of the last preview.
// A refused one leaves the last preview up.
func (c *Controller) Preview(transaction edit.Transaction) error {
	return c.loop.Call(func() error {
		w := c.workspace
		if w.history == nil {
			return ErrNoWorld
		}
		candidate, err := edit.Apply(w.history.World(), transaction)
		if err == nil {
			err = w.checkDrawable(candidate)
		}
		if err == nil {
			w.show(w.history, candidate)
		}
		return err
	})
}

// EndPreview shows the committed world again.
func (c *Controller) EndPreview() {
	c.loop.Do(func() {
		if w := c.workspace; w.preview != nil {
			w.show(w.history, nil)
		}
	})
}

// Undo takes back the latest step.
func (c *Controller) Undo() error { return c.revise((*edit.History).Undo) }

// Redo repeats the latest undone step.
func (c *Controller) Redo() error { return c.revise((*edit.History).Redo) }

// GoTo undoes or redoes until that many steps are done.
func (c *Controller) GoTo(done int) error {
	return c.revise(func(history *edit.History) (*edit.History, error) { return history.GoTo(done) })
}

// Revert takes back one earlier step alone, as a new step.
func (c *Controller) Revert(step int) error {
	return c.revise(func(history *edit.History) (*edit.History, error) { return history.Revert(step) })
}

func (c *Controller) revise(step func(*edit.History) (*edit.History, error)) error {
	return c.loop.Call(func() error { return c.workspace.revise(step) })
}

// ShowPlace changes the place being edited. An unknown ID changes nothing.
func (c *Controller) ShowPlace(id string) {
	c.loop.Do(func() {
		if w := c.workspace; w.history != nil && id != w.place && w.Shown().Place(id) != nil {
			w.place = id
			w.Mark(shared.PlaceChanged)
			w.project()
		}
	})
}

// PreviewClip shows one moment of a clip while editing. The zero value ends that.
func (c *Controller) PreviewClip(preview projection.ClipPreview) {
	c.loop.Do(func() {
		if w := c.workspace; w.history != nil {
			w.clipPreview = preview
			w.project()
		}
	})
}

// SetRouteTime poses routes and clips, while editing, as they are that many seconds into play.
func (c *Controller) SetRouteTime(seconds float64) {
	c.loop.Do(func() {
		if w := c.workspace; w.history != nil {
			w.routeTime = seconds
			w.project()
		}
	})
}

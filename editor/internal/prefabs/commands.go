// Package prefabs holds the commands, the assets and the inspector's rows for prefabs and their instances.
package prefabs

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/atelier/atelier/editor/internal/browser"
	"github.com/atelier/atelier/editor/internal/objects"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

type commands struct{ *session.Session }

// Mount adds the commands, the browser's prefabs, and the frame that shows while a prefab is being edited.
func Mount(s *session.Session, b *browser.Browser) {
	c := commands{s}
	s.Register(session.Command{
		ID: "prefab.make", Title: "Make a prefab…", Menu: session.ObjectMenu, Group: "prefabs", Keys: "Ctrl+M", Icon: theme.Icon("prefab"),
		Enabled: s.HasSelection, Run: c.askToMake,
	}, session.Command{
		ID: "prefab.edit", Title: "Edit the prefab", Menu: session.ObjectMenu, Group: "prefabs", Keys: "Ctrl+Shift+M", Icon: theme.Icon("rename"),
		Enabled: func() bool { return c.instance() != nil && c.instance().ID != s.View().Inside }, Run: func() { s.Enter(c.instance().ID) },
	}, session.Command{
		ID: "prefab.leave", Title: "Finish editing the prefab", Menu: session.ObjectMenu, Group: "prefabs", Icon: theme.Icon("check"),
		Enabled: func() bool { return s.View().Inside != "" }, Run: c.leave,
	}, session.Command{
		ID: "prefab.unpack", Title: "Unpack the instance", Menu: session.ObjectMenu, Group: "prefabs", Icon: theme.Icon("blank"),
		Enabled: func() bool { return slices.ContainsFunc(s.Selected(), isInstance) }, Run: c.unpack,
	})
	c.listIn(b)
	mountFrame(s)
}

func isInstance(o *world.Object) bool { return o.Prefab != "" }

// instance returns the active object if it is an instance, or else the one that it is a part of, or nil.
func (c commands) instance() *world.Object {
	selection := c.Selection()
	if len(selection) == 0 {
		return nil
	}
	id := selection[len(selection)-1]
	if o := c.Place().Objects.Get(id); isInstance(o) {
		return o
	}
	return c.Place().Objects.Get(path.Dir(id))
}

// askID asks for a prefab's ID. Any text will do, and is made into one.
func (c commands) askID(title, initial, verb string, chosen func(id string)) {
	widgets.AskText(c.Window, title, "Name", initial, verb, func(name string) error {
		id := edit.FreePrefabID(&world.World{}, strings.TrimSpace(name))
		switch {
		case strings.TrimSpace(name) == "":
			return errors.New("give the prefab a name")
		case id != initial && c.World().Prefabs[id] != nil:
			return fmt.Errorf("there is already a prefab %q", id)
		}
		chosen(id)
		return nil
	})
}

func (c commands) askToMake() {
	name := c.Selected()[0].Label()
	if len(c.Place().Objects.Roots(c.Selection()...)) > 1 || uuid.Validate(name) == nil {
		name = ""
	}
	c.askID("Make a prefab", edit.FreePrefabID(c.World(), strings.ToLower(name)), "Make", func(id string) {
		op, instance, err := edit.MakePrefab(c.Viewed(), c.Place().ID, id, c.Selection()...)
		if err != nil {
			c.Refuse("Cannot make a prefab", err)
		} else if c.Apply(edit.New("Make the prefab "+id, op)) {
			c.Select(instance)
		}
	})
}

func (c commands) place(prefab string) {
	op, id := edit.AddInstance(c.Place().ID, prefab, objects.Spot(c.Session))
	if c.Apply(edit.New("Add "+prefab, op)) {
		c.Select(id)
	}
}

// leave goes out to the prefab that the edited instance is nested in, or else to the place.
func (c commands) leave() {
	inside, outer := c.View().Inside, ""
	if strings.Contains(inside, "/") {
		outer = path.Dir(inside)
	}
	c.Enter(outer)
	c.Select(inside)
}

func (c commands) unpack() {
	c.Apply(edit.New("Unpack "+objects.Describe(c.Place(), c.Selection()), edit.Unpack(c.Place().ID, c.Selection()...)))
}

// edit enters an instance of a prefab, preferring one in this place, and brings it into view.
func (c commands) edit(prefab string) {
	w := c.World()
	for _, p := range append([]*world.Place{w.Place(c.Place().ID)}, w.Places...) {
		if id := firstInstance(w, p, prefab, map[string]bool{}); id != "" {
			c.Reveal(p.ID, id)
			c.Enter(id)
			return
		}
	}
	c.Notify("A prefab is edited through one of its instances: place one first.")
}

// firstInstance returns the ID of an instance of a prefab in a place, which may be a nested one, or "".
func firstInstance(w *world.World, p *world.Place, prefab string, searched map[string]bool) string {
	if own := edit.Instances(p, prefab); len(own) > 0 {
		return own[0].ID
	}
	for _, outer := range p.Objects.Named(world.PrefabRef) {
		if holders := edit.Instances(p, outer); len(holders) > 0 && !searched[outer] {
			searched[outer] = true
			if id := firstInstance(w, w.Prefabs[outer].AsPlace(outer), prefab, searched); id != "" {
				return holders[0].ID + "/" + id
			}
		}
	}
	return ""
}

func (c commands) rename(from string, renamed func(to string)) {
	c.askID("Rename the prefab", from, "Rename", func(to string) {
		if c.ApplyAsStored(edit.New("Rename the prefab "+from, edit.RenamePrefab(from, to))) {
			renamed(to)
		}
	})
}

func (c commands) remove(id string) {
	label, count := "Delete the prefab "+id, instanceCount(c.World(), id)
	if count == 0 {
		c.ApplyAsStored(edit.New(label, edit.DeletePrefab(id)))
		return
	}
	widgets.Ask(c.Window, label+"?", fmt.Sprintf("It has %s. Unpacking keeps their parts as ordinary objects.", counted(count, "instance")), widgets.Cancel,
		widgets.Action{Title: "Delete them too", Danger: true, Run: func() { c.ApplyAsStored(edit.New(label, edit.DeletePrefab(id))) }},
		widgets.Action{Title: "Unpack them", Primary: true, Run: func() { c.ApplyAsStored(edit.New(label, edit.UnpackAll(id), edit.DeletePrefab(id))) }})
}

// instanceCount counts the objects that name a prefab, in every place and in the other prefabs.
func instanceCount(w *world.World, prefab string) (count int) {
	for _, p := range w.Holders() {
		for range p.Objects.Naming(world.PrefabRef, prefab) {
			count++
		}
	}
	return count
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

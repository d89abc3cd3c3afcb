package workshop

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/workshop/internal/draft"
	"github.com/atelier/atelier/world/surface"
)

// LibraryGroup is a group from outside the recipe's place, which the search for a node offers.
type LibraryGroup struct {
	// Origin is the category that it is listed under.
	Origin string
	// ID is its ID among Groups, which also holds those that it uses.
	ID     string
	Groups surface.Groups
	// View may hold its layout.
	View []byte
	// Fetch, unless it is nil, is called when the group is chosen. It gives the group again once its images are in place.
	Fetch func(fetched func(LibraryGroup))
}

func (l LibraryGroup) offer() draft.Offer {
	offer := draft.GroupOffer(l.Origin, l.ID, l.Groups)
	view, _ := draft.ParseView(l.View)
	if offer.Sheets = view.Sheets; l.Fetch != nil {
		offer.Fetch = func(fetched func(draft.Offer)) { l.Fetch(func(again LibraryGroup) { fetched(again.offer()) }) }
	}
	return offer
}

// offers lists all that can be added. A library's group is left out once the place has it unchanged.
func (w *Workshop) offers() []draft.Offer {
	graph := w.state.Graph()
	offers := graph.Offers()
	if w.options.Library != nil {
		for _, each := range w.options.Library() {
			if !each.Groups[each.ID].Equal(graph.Groups()[each.ID]) {
				offers = append(offers, each.offer())
			}
		}
	}
	return offers
}

func (w *Workshop) searchGroups() {
	groups := slices.DeleteFunc(w.offers(), func(o draft.Offer) bool { return o.Node.Op != surface.GroupOp })
	w.offer("Add a group", groups, w.view.Spot(), draft.Loose{})
}

// PortRenames is Renames for the inputs and outputs of each group, by its ID. A host gives them to
// edit.RenameGroupPorts, so that other recipes keep their wires.
func (w *Workshop) PortRenames() map[string]map[string]string { return w.state.Draft().PortRenames() }

// GroupViews returns Options.GroupViews with the layouts and unused nodes of the recipe's groups brought up to date.
func (w *Workshop) GroupViews() ([]byte, error) {
	all, _ := draft.ParseView(w.options.GroupViews)
	own, stored := w.state.Draft().View().Sheets, w.state.Draft().Stored()
	maps.DeleteFunc(own, func(id string, _ draft.Sheet) bool { return stored.Groups[id] == nil })
	return draft.View{Sheets: overlaid(knownSheets(all, w.options.Groups), own)}.Marshal()
}

// knownSheets drops the sheets of groups that have gone, whose IDs others may take.
func knownSheets(view draft.View, known surface.Groups) map[string]draft.Sheet {
	maps.DeleteFunc(view.Sheets, func(id string, _ draft.Sheet) bool { return known[id] == nil })
	return view.Sheets
}

func overlaid(under, over map[string]draft.Sheet) map[string]draft.Sheet {
	both := map[string]draft.Sheet{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// selectedGroup returns the group of the selected node, or "" unless that is an instance of one.
func (w *Workshop) selectedGroup() string {
	graph := w.state.Graph()
	if node, _ := graph.Node(w.Selected()); graph.Groups()[node.Group] != nil {
		return node.Group
	}
	return ""
}

func (w *Workshop) collapse() {
	selection, window := w.state.Selection(), widgets.WindowOf(w.view)
	if err := w.state.Graph().CanCollapse(selection); err != nil {
		w.state.Refuse(err)
		return
	}
	if window == nil {
		return
	}
	widgets.AskText(window, "Group the nodes", "Other recipes of this place will find the group by its title.", "Group", "Group", func(title string) error {
		edit := func(g *draft.Graph) ([]string, error) {
			instance, err := g.Collapse(strings.TrimSpace(title), selection...)
			return []string{instance}, err
		}
		if err := w.state.Graph().Try(func(g *draft.Graph) error { _, err := edit(g); return err }); err != nil {
			return err
		}
		w.state.Create(edit)
		w.view.Reveal(w.state.Selection()...)
		fyne.Do(w.Focus) // By then the dialog has gone.
		return nil
	})
}

func (w *Workshop) ungroup() {
	instance := w.Selected()
	if w.state.Create(func(g *draft.Graph) ([]string, error) { return g.Ungroup(instance) }) {
		w.view.Reveal(w.state.Selection()...)
	}
}

func (w *Workshop) enter() { w.state.Open(append(slices.Clip(w.state.Draft().Path()), w.Selected())) }

// leaveTo opens a graph on the way to the open one, with the instance that led on from it selected.
func (w *Workshop) leaveTo(depth int) {
	if path := w.state.Draft().Path(); depth >= 0 && depth < len(path) {
		w.state.Open(path[:depth])
		w.state.Select(path[depth])
	}
}

// saveGroup hands the selected group, or else the open one, to the host as a recipe of one instance.
func (w *Workshop) saveGroup() {
	graph := w.state.Graph()
	id := w.selectedGroup()
	if id == "" {
		id = graph.Group()
	}
	offer := draft.GroupOffer("", id, graph.Groups())
	recipe := &surface.Recipe{Format: surface.NewestFormat, Nodes: []surface.Node{offer.Node}, Groups: offer.Groups, Outputs: surface.Outputs{Color: id}}
	view, err := draft.View{Sheets: w.state.Draft().View().Sheets}.Marshal()
	if problems := surface.Validate(recipe); problems.Err() != nil {
		err = errors.New("repair the group first. " + problems[0].Message)
	}
	if err != nil {
		w.state.Refuse(err)
		return
	}
	w.options.SaveGroup(offer.Title, recipe, view)
}

// sharing says whom else an edit to a group reaches, or "".
func (w *Workshop) sharing(group string) string {
	const mostNamed = 3
	if w.options.GroupUsers == nil {
		return ""
	}
	switch users := w.options.GroupUsers(group); {
	case len(users) == 0:
		return ""
	case len(users) > mostNamed:
		return fmt.Sprintf("Editing it also changes %s and %d more.", strings.Join(users[:mostNamed], ", "), len(users)-mostNamed)
	default:
		return "Editing it also changes " + strings.Join(users, ", ") + "."
	}
}

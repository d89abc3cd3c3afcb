package jsonfile

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/go-json-experiment/json"
)

// Comments is a file's comments, each kept with the member that it stands beside, so that they can be put
// into the text of an edited value. A member is known by its name, and an item of a list by its "id" or else
// its content. The comments of a member that has gone are kept for its return. It is immutable.
type Comments struct{ root *note }

// comment includes its slashes. It need not be UTF-8.
type comment []byte

// beside is the comments that belong to one value.
type beside struct {
	// Before and After are above the value and at the end of its line.
	Before []comment `json:"before,omitempty"`
	After  []comment `json:"after,omitempty"`
	// Opening is on the line of an opening bracket, and Closing above the closing one.
	Opening []comment `json:"opening,omitempty"`
	Closing []comment `json:"closing,omitempty"`
}

func (b beside) empty() bool { return len(b.Before)+len(b.After)+len(b.Opening)+len(b.Closing) == 0 }

// note is the comments of one value and of all that it holds. It is nil when there are none.
type note struct {
	beside
	// Null is set when the file spelled the value as null.
	Null bool `json:"null,omitzero"`
	// Members is by name, or for the items of a list by ID.
	Members map[string]*note `json:"members,omitempty"`
	// Items is every item of a list that has no IDs, if any of them has a comment.
	Items []item `json:"items,omitempty"`
}

type item struct {
	// Text is the item in compact canonical form.
	Text string `json:"text"`
	Note *note  `json:"note,omitzero"`
	// Gone marks an item that the file no longer has.
	Gone bool `json:"gone,omitzero"`
}

func (n *note) orNil() *note {
	if n.empty() && len(n.Members)+len(n.Items) == 0 {
		return nil
	}
	return n
}

// clone returns a copy whose members and items may be replaced.
func (n *note) clone() *note {
	copied := note{Members: map[string]*note{}}
	if n != nil {
		copied.beside, copied.Null, copied.Items = n.beside, n.Null, slices.Clone(n.Items)
		maps.Copy(copied.Members, n.Members)
	}
	return &copied
}

// all lists every comment in and around the value.
func (n *note) all() []comment {
	if n == nil {
		return nil
	}
	found := slices.Concat(n.Before, n.Opening)
	for _, name := range slices.Sorted(maps.Keys(n.Members)) {
		found = append(found, n.Members[name].all()...)
	}
	for _, each := range n.Items {
		found = append(found, each.Note.all()...)
	}
	return slices.Concat(found, n.Closing, n.After)
}

// Empty reports whether there are no comments.
func (c Comments) Empty() bool { return c.root == nil }

// ReadComments returns the comments of a file that has been accepted as a t, and those earlier ones whose
// members the file does not have. canonical encodes the file's value, and is called only if there are comments.
func ReadComments(data []byte, t reflect.Type, canonical func() ([]byte, error), earlier Comments) Comments {
	root := collect(data, shapeOf(t))
	if root == nil && earlier.Empty() {
		return earlier
	}
	text, err := canonical()
	if err != nil {
		return Comments{root} // Nothing can be written either, until an edit makes the value smaller.
	}
	// Formatting finds a place for the comments whose members canonical form leaves out.
	if formatted, err := annotate(text, root, shapeOf(t), true); err == nil {
		root = collect(formatted, shapeOf(t))
	}
	return Comments{withGone(root, earlier.root, text, shapeOf(t))}
}

// withGone adds to a value's comments the earlier ones of the members and items that its text lacks.
func withGone(fresh, earlier *note, text []byte, s shape) *note {
	if earlier == nil {
		return fresh
	}
	merged, present := fresh.clone(), map[string][]byte{}
	var unnamed []*placed
	for _, child := range childrenOf(text) {
		if child.named {
			present[child.name] = child.text
		} else {
			unnamed = append(unnamed, child)
		}
	}
	for name, old := range earlier.Members {
		inner := present[name]
		if inner == nil {
			// A field that is left out has its default, and has not gone.
			inner = s.spellDefault(name)
		}
		if inner == nil && merged.Members[name] == nil && old != nil {
			merged.Members[name] = old.clone()
			merged.Members[name].Null = false
		} else if kept := withGone(merged.Members[name], old, inner, s.member(name)); kept != nil {
			merged.Members[name] = kept
		}
	}
	_, lost := matchItems(earlier.Items, unnamed, s)
	for _, old := range lost {
		merged.Items = append(merged.Items, item{Text: old.Text, Note: old.Note, Gone: true})
	}
	return merged.orNil()
}

// Apply puts the comments into the text that Encode wrote for a t. A field with a comment is written even
// when it has its default. Like Encode, it gives up indenting, and then fails, rather than pass MaxBytes.
func (c Comments) Apply(canonical []byte, t reflect.Type) ([]byte, error) {
	return annotate(canonical, c.root, shapeOf(t), false)
}

// Reformat returns the text that Encode wrote for a file's value, with all the file's comments and its "$schema".
func Reformat(source *Source, canonical []byte, t reflect.Type) ([]byte, error) {
	c := collector{text: source.text, clean: source.clean, spans: source.comments}
	return annotate(withSchema(canonical, source.schema()), c.file(shapeOf(t)), shapeOf(t), true)
}

// Renamed gives the member to the comments of the member from, in each object or list that is called group
// and lies below a path. from keeps them too, for when the renaming is undone.
func (c Comments) Renamed(group, from, to string, below ...string) Comments {
	return Comments{c.root.renamed(group, from, to, below)}
}

func (n *note) renamed(group, from, to string, below []string) *note {
	if n == nil || len(below) > 0 && n.Members[below[0]] == nil {
		return n
	}
	next := n.clone()
	if len(below) > 0 {
		next.Members[below[0]] = n.Members[below[0]].renamed(group, from, to, below[1:])
		return next
	}
	for name, member := range n.Members {
		if name != group {
			next.Members[name] = member.renamed(group, from, to, nil)
		} else if member != nil && member.Members[from] != nil {
			next.Members[name] = member.clone()
			next.Members[name].Members[to] = member.Members[from]
		}
	}
	for i, each := range n.Items {
		next.Items[i].Note = each.Note.renamed(group, from, to, nil)
	}
	return next
}

// MarshalJSON writes the comments for keeping.
func (c Comments) MarshalJSON() ([]byte, error) {
	return json.Marshal(c.root, json.Deterministic(true))
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (c *Comments) UnmarshalJSON(data []byte) error {
	var root *note
	if err := json.Unmarshal(data, &root); err != nil {
		return err
	}
	// Any other text would become part of the file that the comments are put into.
	for _, each := range root.all() {
		if len(each) == 0 || endOfComment(each, 0) != len(each) {
			return errors.New("it holds text that is not a comment")
		}
	}
	c.root = root
	return nil
}

// isLine reports whether the comment runs to the end of its line.
func (c comment) isLine() bool { return bytes.HasPrefix(c, []byte("//")) }

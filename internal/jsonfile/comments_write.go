package jsonfile

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// placed is a member or an item of a text, with the comments that it is to be written with.
type placed struct {
	beside
	// name is a member's name or an item's ID, when named is set.
	name  string
	named bool
	text  []byte
	// opened is set when there are comments inside, so that children is written in place of text.
	opened   bool
	children []*placed
}

func (p *placed) commented() bool { return p.opened || !p.empty() }

// nextChild passes over the member or item at the cursor.
func nextChild(at *cursor, list bool) *placed {
	child := &placed{named: true}
	if list {
		child.name = at.textOf("id")
		child.named = child.name != ""
	} else {
		child.name = string(at.key())
	}
	child.text = at.skip()
	return child
}

func childrenOf(text []byte) (children []*placed) {
	at := cursor{text: text}
	if opening := at.peek(); opening == '{' || opening == '[' {
		for at.enter(); at.more(); {
			children = append(children, nextChild(&at, opening == '['))
		}
	}
	return children
}

// annotate puts comments into canonical text. With keepAll, those whose member is not there go to the end
// of what held it; without, they are left out.
func annotate(canonical []byte, root *note, s shape, keepAll bool) ([]byte, error) {
	if root == nil && len(canonical) <= MaxBytes {
		return canonical, nil
	}
	top := &placed{text: (&cursor{text: canonical}).skip()}
	top.attach(root, s, keepAll)
	for _, compact := range []bool{false, true} {
		w := commentWriter{compact: compact, out: make([]byte, 0, len(canonical))}
		if w.file(top); len(w.out) <= MaxBytes {
			return w.out, nil
		}
	}
	return nil, errTooLargeToWrite
}

func (p *placed) attach(n *note, s shape, keepAll bool) {
	if n == nil {
		return
	}
	inside := note{beside: beside{Opening: n.Opening, Closing: n.Closing}, Members: n.Members, Items: n.Items}
	if p.Before, p.After = n.Before, n.After; inside.orNil() == nil {
		return
	}
	if p.text[0] != '{' && p.text[0] != '[' {
		p.Before = slices.Concat(n.Before, inside.all())
		return
	}
	p.Opening, p.Closing, p.children = n.Opening, n.Closing, childrenOf(p.text)
	lost := append(p.attachMembers(n, s, keepAll), p.attachItems(n, s, keepAll)...)
	if keepAll {
		p.Closing = append(lost, p.Closing...)
	}
	p.opened = len(p.Opening)+len(p.Closing) > 0 || slices.ContainsFunc(p.children, (*placed).commented)
}

// attachMembers returns the comments for which there is no member.
func (p *placed) attachMembers(n *note, s shape, keepAll bool) (lost []comment) {
	left := maps.Clone(n.Members)
	for i, child := range p.children {
		if own := n.Members[child.name]; child.named && own != nil {
			child.attach(own, s.child(child, i), keepAll)
			delete(left, child.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(left)) {
		child := &placed{name: name, named: true, text: s.spellDefault(name)}
		if child.text == nil && left[name] != nil && left[name].Null && s.nullable(name) {
			child.text = []byte("null")
		}
		if child.text == nil || p.text[0] != '{' {
			lost = append(lost, left[name].all()...)
			continue
		}
		if child.attach(left[name], s.member(name), keepAll); child.commented() {
			earlier := slices.DeleteFunc(slices.Clone(p.children), func(other *placed) bool { return s.position(other.name) > s.position(name) })
			p.children = slices.Insert(p.children, len(earlier), child)
		}
	}
	return lost
}

// attachItems returns the comments for which there is no item.
func (p *placed) attachItems(n *note, s shape, keepAll bool) (lost []comment) {
	if len(n.Items) == 0 {
		return nil
	}
	unnamed := slices.DeleteFunc(slices.Clone(p.children), func(child *placed) bool { return child.named })
	matched, unmatched := matchItems(n.Items, unnamed, s)
	for i, child := range unnamed {
		child.attach(matched[i], s.child(child, i), keepAll)
	}
	for _, each := range unmatched {
		lost = append(lost, each.Note.all()...)
	}
	return lost
}

// commentWriter gives each member of a group that holds comments a line of its own, unless it is compact.
type commentWriter struct {
	out     []byte
	compact bool
	// mustBreak is set when a comment needs the line to end, compact or not.
	mustBreak bool
}

func (w *commentWriter) file(top *placed) {
	for _, each := range top.Before {
		w.out = append(append(w.out, each...), '\n')
	}
	w.value(top, 0)
	w.out = append(w.out, '\n')
	for _, each := range top.After {
		w.out = append(append(w.out, each...), '\n')
	}
}

func (w *commentWriter) value(p *placed, depth int) {
	if !p.opened {
		w.verbatim(p.text)
		return
	}
	w.out = append(w.out, p.text[0])
	w.trailing(p.Opening, depth+1)
	for i, child := range p.children {
		w.lines(child.Before, depth+1)
		if w.newLine(depth + 1); p.text[0] == '{' {
			w.out, _ = jsontext.AppendQuote(w.out, child.name) // It was read from JSON.
			w.out = append(w.out, ':')
			w.space()
		}
		if w.value(child, depth+1); i < len(p.children)-1 {
			w.out = append(w.out, ',')
		}
		w.trailing(child.After, depth+1)
	}
	w.lines(p.Closing, depth+1)
	w.newLine(depth)
	w.out = append(w.out, p.text[len(p.text)-1])
}

func (w *commentWriter) verbatim(text []byte) {
	if w.compact {
		text = compacted(text)
	}
	w.out = append(w.out, text...)
}

func (w *commentWriter) space() {
	if !w.compact {
		w.out = append(w.out, ' ')
	}
}

func (w *commentWriter) trailing(comments []comment, depth int) {
	for _, each := range comments {
		if w.mustBreak {
			w.newLine(depth)
		} else {
			w.space()
		}
		w.out, w.mustBreak = append(w.out, each...), each.isLine()
	}
	// Only the end of the line tells these comments from those of the next member.
	w.mustBreak = len(comments) > 0
}

func (w *commentWriter) lines(comments []comment, depth int) {
	for _, each := range comments {
		w.mustBreak = true
		w.newLine(depth)
		w.out, w.mustBreak = append(w.out, each...), true
	}
}

func (w *commentWriter) newLine(depth int) {
	if !w.compact {
		w.out = appendLine(w.out, depth)
	} else if w.mustBreak {
		w.out = append(w.out, '\n')
	}
	w.mustBreak = false
}

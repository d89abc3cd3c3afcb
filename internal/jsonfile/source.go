package jsonfile

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/atelier/atelier/internal/diag"
)

// maxIndexed bounds the memory spent on finding a place in one object or list.
const maxIndexed = 1 << 19

// Source is a file's text, kept for turning source paths into positions. It is for one goroutine.
type Source struct {
	file string
	// text is the file in UTF-8, and clean the same with comments and trailing commas blanked.
	text, clean []byte
	comments    []span
	readable    bool
	refused     map[string]bool
	groups      map[int]*group
}

// group is the members of an object or the items of a list.
type group struct {
	children []child
	// byName gives the last of the children that share a name, which is the one to blame for it.
	byName map[string]int
	list   bool
}

type child struct {
	name              string
	start, value, end int
}

// Readable is false when the file is not JSON, is past a limit, or has a newer format.
func (s *Source) Readable() bool { return s.readable }

// Keys lists the names in the file's outermost object.
func (s *Source) Keys() []string {
	var keys []string
	if top := s.groupAt(s.start()); !top.list {
		for _, member := range top.children {
			keys = append(keys, member.name)
		}
	}
	return keys
}

// schema returns the file's "$schema", or "".
func (s *Source) schema() string {
	return (&cursor{text: s.clean}).textOf(schemaKey)
}

// Locate returns the problems with their file, line and column. It leaves out those at or below a path
// that the reader has refused, since they only follow from that.
func (s *Source) Locate(problems diag.Problems) diag.Problems {
	var faults []fault
	for _, problem := range problems {
		if !s.follows(problem.Path) {
			faults = append(faults, fault{s.offsetOf(problem.Path), problem})
		}
	}
	if len(faults) > maxProblems {
		// Errors come first, so that the cut never turns a refused file into an accepted one.
		sort.SliceStable(faults, func(i, j int) bool { return !faults[i].problem.Warning && faults[j].problem.Warning })
		rest := diag.Problem{
			Message: strconv.Itoa(len(faults)-maxProblems) + " more problems are not listed",
			Warning: faults[maxProblems].problem.Warning,
		}
		faults = append(faults[:maxProblems], fault{len(s.text), rest})
	}
	return s.position(faults)
}

func (s *Source) refuse(path string) {
	if s.refused == nil {
		s.refused = map[string]bool{}
	}
	s.refused[path] = true
}

func (s *Source) follows(path string) bool {
	for !s.refused[path] {
		dot := strings.LastIndexByte(path, '.')
		if dot < 0 {
			return false
		}
		path = path[:dot]
	}
	return true
}

// report completes the reader's own faults.
func (s *Source) report(faults []fault) diag.Problems {
	var independent []fault
	for _, f := range faults {
		below := f.problem.Path
		f.problem.Path = diag.Join(s.pathAt(f.offset), below)
		if below != "" && s.refused[f.problem.Path] {
			continue
		}
		if !f.problem.Warning {
			s.refuse(f.problem.Path)
		}
		independent = append(independent, fault{s.descend(f.offset, below), f.problem})
	}
	return s.position(independent)
}

// position gives each fault its line and column, in one pass over the text.
func (s *Source) position(faults []fault) (problems diag.Problems) {
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(a.offset, b.offset) })
	at, line, column := 0, 1, 1
	for _, f := range faults {
		for ; at < min(f.offset, len(s.text)); at++ {
			switch char := s.text[at]; {
			case char == '\n', char == '\r' && (at+1 == len(s.text) || s.text[at+1] != '\n'):
				line, column = line+1, 1
			case utf8.RuneStart(char):
				column++
			}
		}
		f.problem.File, f.problem.Line, f.problem.Column = s.file, line, column
		problems = append(problems, f.problem)
	}
	return problems
}

func (s *Source) start() int {
	c := cursor{text: s.clean}
	c.peek()
	return c.at
}

// pathAt names the value, or the member, that begins at an offset.
func (s *Source) pathAt(offset int) string {
	var names []string
	for at := s.start(); at < offset; {
		children := s.groupAt(at).children
		i := sort.Search(len(children), func(i int) bool { return children[i].end > offset })
		if i == len(children) || children[i].start > offset {
			break
		}
		names, at = append(names, shorten(children[i].name)), children[i].value
	}
	return diag.Join(names...)
}

func (s *Source) offsetOf(path string) int { return s.descend(s.start(), path) }

// descend follows a path from the value at an offset, as far as the file spells it out.
func (s *Source) descend(at int, path string) int {
	for path != "" {
		found, rest, ok := s.groupAt(at).step(path)
		if !ok {
			break
		}
		at, path = found.value, rest
	}
	return at
}

// step finds the child that a path begins with. Its name may itself hold dots.
func (g *group) step(path string) (found child, rest string, ok bool) {
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if i, known := g.byName[path[:end]]; known {
			return g.children[i], strings.TrimPrefix(path[end:], "."), true
		}
	}
	first, rest, _ := strings.Cut(path, ".")
	if i, err := strconv.Atoi(first); err == nil && g.list && i >= 0 && i < len(g.children) {
		return g.children[i], rest, true
	}
	return child{}, "", false
}

func (s *Source) groupAt(offset int) *group {
	if known, ok := s.groups[offset]; ok {
		return known
	}
	c := cursor{text: s.clean, at: offset}
	g := &group{list: c.peek() == '[', byName: map[string]int{}}
	if !g.list && c.peek() != '{' {
		return g
	}
	for c.enter(); len(g.children) < maxIndexed && c.more(); {
		next := child{start: c.at}
		if g.list {
			next.name = cmp.Or(c.textOf("id"), strconv.Itoa(len(g.children)))
		} else {
			next.name = string(c.key())
		}
		next.value = c.at
		c.skip()
		next.end = c.at
		g.byName[next.name] = len(g.children)
		g.children = append(g.children, next)
	}
	if s.groups == nil {
		s.groups = map[int]*group{}
	}
	s.groups[offset] = g
	return g
}

// find moves into the object at the cursor, to the value of the named member.
func (c *cursor) find(name string) bool {
	if c.peek() != '{' {
		return false
	}
	for c.enter(); c.more(); c.skip() {
		if string(c.key()) == name {
			return true
		}
	}
	return false
}

// textOf returns the text in the named member of the object at the cursor, or "", without moving.
func (c *cursor) textOf(name string) string {
	if ahead := *c; ahead.find(name) && ahead.peek() == '"' {
		return string(unquote(ahead.skip()))
	}
	return ""
}

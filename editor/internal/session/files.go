package session

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/atelier/atelier/editor/internal/chooser"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/output"
)

type files struct {
	// lastFolders is by the chooser's title, so that a world is not saved where a model came from.
	lastFolders map[string]string
	openers     map[string]func(path string)
	droppedAt   *fyne.Position
}

// ChooseFile asks for a file that exists and ends in one of the suffixes.
func (s *Session) ChooseFile(title string, suffixes []string, chosen func(path string)) {
	s.choose(chooser.Request{Title: title, Suffixes: suffixes, Chosen: chosen})
}

// ChooseSavePath asks where to write, and before replacing anything. The path keeps the suggested name's suffix.
// It takes none that OutputGuard refuses. A name with no suffix is a folder, whose files the caller must check.
func (s *Session) ChooseSavePath(title, suggestedName string, chosen func(path string)) {
	request := chooser.Request{Title: title, Name: suggestedName, Chosen: chosen}
	suffix := filepath.Ext(suggestedName)
	if suffix == ".json" {
		suffix = filepath.Ext(strings.TrimSuffix(suggestedName, suffix)) + suffix
	}
	if suffix != "" {
		request.Suffixes = []string{suffix}
		request.Check = func(path string) error { return s.OutputGuard(jsonfile.KindOfName(suffix)).Check(path) }
	}
	s.choose(request)
}

// OutputGuard protects the open world, its assets and every authored file, except those of a kind that is
// being saved. For a world, that includes the open one.
func (s *Session) OutputGuard(savedKind string) *output.Guard {
	guard, state := &output.Guard{Confirmed: savedKind}, s.State()
	if savedKind != "world" {
		guard.Protect(state.Document.Path)
	}
	if state.Document.World != nil {
		for _, asset := range state.Document.World.Assets() {
			guard.ProtectIn(state.Library.Folder(), state.Library.Dependencies(string(asset))...)
		}
	}
	return guard
}

func (s *Session) choose(request chooser.Request) {
	chosen := request.Chosen
	if s.files.lastFolders == nil {
		s.files.lastFolders = map[string]string{}
	}
	request.Folder = cmp.Or(s.files.lastFolders[request.Title], s.worldFolder())
	request.Chosen = func(path string) {
		s.files.lastFolders[request.Title] = filepath.Dir(path)
		chosen(path)
	}
	chooser.Show(s.Window, request)
}

func (s *Session) worldFolder() string {
	if path := s.state.Document.Path; path != "" {
		return filepath.Dir(path)
	}
	if folder, err := os.Getwd(); err == nil {
		return folder
	}
	return string(filepath.Separator)
}

// OnDrop says what to do with a file that is dropped on the window, by the end of its name. The longest suffix wins.
func (s *Session) OnDrop(suffix string, open func(path string)) {
	if s.files.openers == nil {
		s.files.openers = map[string]func(string){}
	}
	s.files.openers[suffix] = open
}

// Drop opens files that were dropped at a point of the window.
func (s *Session) Drop(at fyne.Position, uris []fyne.URI) {
	if s.page() != nil || s.Window.Canvas().Overlays().Top() != nil {
		s.Notify("Finish what is open first, then drop the file again.")
		return
	}
	s.DropWith(at, func() {
		for _, uri := range uris {
			s.OpenFile(uri.Path())
		}
	})
}

// DropWith uses something that was dropped at a point of the window, which DroppedAt gives meanwhile.
func (s *Session) DropWith(at fyne.Position, use func()) {
	s.files.droppedAt = &at
	defer func() { s.files.droppedAt = nil }()
	use()
}

// DroppedAt returns where in the window the file or asset that is being used was dropped, if it was.
func (s *Session) DroppedAt() (at fyne.Position, dropped bool) {
	if s.files.droppedAt == nil {
		return at, false
	}
	return *s.files.droppedAt, true
}

// OpenFile does what dropping the file on the window does.
func (s *Session) OpenFile(path string) {
	suffixes := slices.Sorted(maps.Keys(s.files.openers))
	best := ""
	for _, suffix := range suffixes {
		if strings.HasSuffix(strings.ToLower(path), suffix) && len(suffix) > len(best) {
			best = suffix
		}
	}
	if best == "" {
		s.toasts.Refuse("Cannot open "+filepath.Base(path), "The editor opens files that end in "+strings.Join(suffixes, ", ")+".")
		return
	}
	s.files.openers[best](path)
}

// FileName turns a title into a name that is safe for a file, without a suffix.
func FileName(title string) string {
	name := strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return r <= ' ' || strings.ContainsRune(`/\:*?"<>|.`, r)
	}), "-")
	if name == "" {
		return "untitled"
	}
	return name
}

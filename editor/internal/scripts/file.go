package scripts

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/widgets/codeedit"
	"github.com/atelier/atelier/scripting"
)

// file is a script that is open in the panel.
type file struct {
	name   string
	buffer *codeedit.Buffer
	// base is what the disk held when the buffer last agreed with it, and clean is that as the buffer has it.
	base, clean string
	// lost means that the disk no longer has the file, or that it cannot be read.
	lost bool
	// theirs is what another program wrote while the buffer had changes, or nil.
	theirs   *string
	problems diag.Problems
	// lastGood is the last saved version that compiled, where that is known.
	lastGood *scripting.Program
}

func newFile(name, text string) *file {
	f := &file{name: name}
	f.accept(text)
	f.buffer = codeedit.NewBuffer(f.clean)
	return f
}

// usesCRLF reports whether every line of a text ends as on Windows. The buffer then has plain line breaks.
func usesCRLF(text string) bool {
	count := strings.Count(text, "\r\n")
	return count > 0 && count == strings.Count(text, "\n")
}

// accept takes a text as what the disk holds, and leaves the buffer alone.
func (f *file) accept(text string) {
	if f.base, f.clean, f.theirs, f.lost = text, text, nil, false; usesCRLF(text) {
		f.clean = strings.ReplaceAll(text, "\r\n", "\n")
	}
}

// reload replaces the buffer's text, as a step that can be undone.
func (f *file) reload(text string) {
	f.accept(text)
	f.buffer.SetText(f.clean)
	f.lastGood = nil
}

// text is what a save would write.
func (f *file) text() string {
	if usesCRLF(f.base) {
		return strings.ReplaceAll(f.buffer.Text(), "\n", "\r\n")
	}
	return f.buffer.Text()
}

func (f *file) edited() bool { return f.buffer.Text() != f.clean }

func (f *file) dirty() bool { return f.edited() || f.lost || f.theirs != nil }

func (f *file) title() string { return path.Base(f.name) }

// follow compares the file with the disk. It reloads a buffer without changes, and otherwise notes a conflict.
// A file that is merely missing is no error, since writing it again replaces nothing.
func (f *file) follow(in folder) error {
	text, err := in.read(f.name)
	switch f.lost = err != nil; {
	case errors.Is(err, fs.ErrNotExist):
		f.theirs = nil
	case err != nil:
		return err
	case text == f.base || text == f.text():
		f.accept(text)
	case f.edited() || f.theirs != nil:
		f.theirs = &text
	default:
		f.reload(text)
	}
	return nil
}

// Package scriptfile reads a script with the files that it imports, and bundles them. It runs nothing.
package scriptfile

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/world"
)

// The limits on one script with its imports.
const (
	MaxFileBytes  = 1 << 20
	MaxTotalBytes = 4 << 20
	MaxFiles      = 256
)

// Is reports whether a file's name is a script's.
func Is(name string) bool { return world.AssetKindOf(name) == world.ScriptRef }

// Source is a script's text and that of all it imports. It is plain data, and is never changed.
type Source struct {
	Path string
	// Files holds the text of each file, by its path in the world's folder.
	Files map[string]string
	// Unreadable says why each file that was looked for is not in Files.
	Unreadable map[string]string
	// Mentions lists the assets whose paths are written out in the text, which it may therefore spawn.
	Mentions []string
	// Variants lists the textures that are written out with values for their props.
	Variants []string
}

// typeImport finds an import that compiling leaves out, although an editor needs the file.
var typeImport = regexp.MustCompile(`\b(import|export)\s+type\s+([{*])`)

// Read reads a script and follows its imports. What is wrong with it shows when it is bundled.
// Drafts holds text to use in place of files on disk, and may be nil.
func Read(folder fs.FS, name string, drafts map[string]string) *Source {
	s := &Source{Path: name, Files: map[string]string{}, Unreadable: map[string]string{}}
	var mutex sync.Mutex
	total := 0
	build(name, "", func(file string) (string, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if _, known := s.Files[file]; !known && s.Unreadable[file] == "" {
			text, err := readText(folder, file, drafts)
			if err == nil && (len(s.Files) == MaxFiles || total+len(text) > MaxTotalBytes) {
				err = fmt.Errorf("a script with its imports may have %d files and %d MiB", MaxFiles, MaxTotalBytes>>20)
			}
			if err != nil {
				s.Unreadable[file] = err.Error()
			} else {
				s.Files[file], total = text, total+len(text)
			}
		}
		text, err := s.text(file)
		return typeImport.ReplaceAllString(text, "$1 $2"), err
	})
	s.Mentions, s.Variants = mentions(s.Files)
	return s
}

func readText(folder fs.FS, name string, drafts map[string]string) (string, error) {
	if !Is(name) {
		return "", fmt.Errorf("a script's name ends in %s", strings.Join(world.ScriptRef.Extensions(), ", "))
	}
	if draft, drafted := drafts[name]; drafted {
		return draft, nil
	}
	text, err := bounded.ReadFile(folder, name, MaxFileBytes)
	if err == nil && !utf8.Valid(text) {
		err = errors.New("it is not UTF-8 text")
	}
	return string(text), err
}

func (s *Source) text(file string) (string, error) {
	if text, known := s.Files[file]; known {
		return text, nil
	}
	if why := s.Unreadable[file]; why != "" {
		return "", errors.New(why)
	}
	return "", fs.ErrNotExist
}

// Names lists the files that were read, in order.
func (s *Source) Names() []string { return slices.Sorted(maps.Keys(s.Files)) }

// Dependencies lists every path at which a change could change the script, whether or not a file is there.
func (s *Source) Dependencies() []string {
	return append(s.Names(), slices.Sorted(maps.Keys(s.Unreadable))...)
}

// Hash identifies the text of all the files.
func (s *Source) Hash() string {
	hash := sha256.New()
	for _, name := range s.Names() {
		fmt.Fprintf(hash, "%q %d %s", name, len(s.Files[name]), s.Files[name])
	}
	return hex.EncodeToString(hash.Sum(nil))
}

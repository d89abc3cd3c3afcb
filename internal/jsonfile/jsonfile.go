// Package jsonfile reads and writes every authored file. It accepts JSON as people save it, refuses
// whatever a format's types do not describe, reports all independent problems with their positions,
// and writes one canonical form, comments included.
// Package fields explains the tags that describe a format.
package jsonfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"

	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/fields"
)

// The limits on any authored file.
const (
	MaxBytes = 128 << 20
	MaxDepth = 64

	// maxProblems stops a file of the wrong kind from costing a report as large as itself.
	maxProblems = 1000
	// maxDecodedBytes stops a small file of many tiny items from costing a great deal of memory.
	maxDecodedBytes = 384 << 20
)

var (
	tooLarge           = fmt.Sprintf("the file is larger than the limit of %d MiB", MaxBytes>>20)
	errTooManyItems    = fmt.Errorf("the file holds too many items: they would need over %d MiB of memory", maxDecodedBytes>>20)
	errTooLargeToWrite = fmt.Errorf("the file would be larger than the limit of %d MiB, and could not be opened again", MaxBytes>>20)
)

// ReadFile returns a file's bytes. It refuses a file that is too large without reading it.
func ReadFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, diag.Problem{File: path, Message: "this is a folder, not a file"}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	data, err := bounded.ReadOpen(file, MaxBytes)
	switch {
	case errors.Is(err, bounded.ErrTooLarge):
		return nil, diag.Problem{File: path, Message: tooLarge}
	case err != nil:
		return nil, unreadable(path, err)
	}
	return data, nil
}

func unreadable(path string, err error) diag.Problem {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return diag.Problem{File: path, Message: "cannot read the file: " + err.Error()}
}

// Read decodes a file and, unless it is unreadable, checks the result for the problems that only its
// format knows of. The problems come back located and in the file's order. check may be nil.
func Read[T any](file string, data []byte, into *T, check func(*T) diag.Problems) diag.Problems {
	source, problems := Decode(file, data, into)
	if source.Readable() && check != nil {
		problems = append(problems, source.Locate(check(into))...)
	}
	slices.SortStableFunc(problems, func(a, b diag.Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return problems
}

// Decode fills into from data, with defaults for what is left out or refused.
func Decode[T any](file string, data []byte, into *T) (*Source, diag.Problems) {
	target := reflect.ValueOf(into).Elem()
	layout := fields.LayoutOf(target.Type())
	target.Set(layout.Default)
	source, problems := Scan(file, data)
	if !source.readable {
		return source, problems
	}
	d := decoder{cursor: cursor{text: source.clean}, source: source}
	d.peek()
	d.root = d.at
	if !d.value(target, layout, &fields.Field{}) || d.stopped {
		source.readable = false
	}
	if len(d.faults) > 0 {
		if mistake := otherKind(layout, source.Keys()); mistake != "" {
			source.readable = false
			return source, diag.Problems{{File: file, Line: 1, Column: 1, Message: mistake}}
		}
	}
	return source, append(problems, source.report(d.faults)...)
}

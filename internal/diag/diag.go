// Package diag holds diagnostics: values that say what is wrong with some input, and where.
package diag

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Problem is one fault in a file or document. Line and Column count from 1, and are 0 when unknown.
type Problem struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Path names the value, using IDs in place of indices where there are any: "nodes.grain".
	Path       string `json:"path"`
	Message    string `json:"message"`
	Suggestion string `json:"suggestion,omitempty"`
	// Warning marks a problem that does not refuse the input.
	Warning bool `json:"warning,omitzero"`
}

// Error reads "file:line:column: path: message (suggestion)", leaving out what is unknown.
func (p Problem) Error() string {
	var text strings.Builder
	switch {
	case p.File != "" && p.Line > 0:
		fmt.Fprintf(&text, "%s:%d:%d: ", p.File, p.Line, p.Column)
	case p.File != "":
		text.WriteString(p.File + ": ")
	case p.Line > 0:
		fmt.Fprintf(&text, "line %d, column %d: ", p.Line, p.Column)
	}
	if p.Warning {
		text.WriteString("warning: ")
	}
	if p.Path != "" {
		text.WriteString(p.Path + ": ")
	}
	text.WriteString(p.Message)
	if p.Suggestion != "" {
		text.WriteString(" (" + p.Suggestion + ")")
	}
	return text.String()
}

// Problems is every fault found in one pass.
type Problems []Problem

// Error lists the problems, one to a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

// Addf records a problem that refuses the input.
func (ps *Problems) Addf(path, format string, args ...any) {
	*ps = append(*ps, Problem{Path: path, Message: fmt.Sprintf(format, args...)})
}

// Warnf records a problem that lets the input through.
func (ps *Problems) Warnf(path, format string, args ...any) {
	*ps = append(*ps, Problem{Path: path, Message: fmt.Sprintf(format, args...), Warning: true})
}

// Err returns the problems as an error, or nil when there are only warnings.
func (ps Problems) Err() error {
	if slices.ContainsFunc(ps, func(p Problem) bool { return !p.Warning }) {
		return ps
	}
	return nil
}

// Under returns a copy whose paths lie below prefix.
func (ps Problems) Under(prefix string) Problems {
	nested := slices.Clone(ps)
	for i := range nested {
		nested[i].Path = Join(prefix, nested[i].Path)
	}
	return nested
}

// Join builds a source path, skipping empty parts.
func Join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), ".")
}

// From returns the problems that err carries; any other error becomes one problem with no location.
func From(err error) Problems {
	if err == nil {
		return nil
	}
	if many, ok := errors.AsType[Problems](err); ok {
		return many
	}
	if one, ok := errors.AsType[Problem](err); ok {
		return Problems{one}
	}
	return Problems{{Message: err.Error()}}
}

// Package filename compares file names that have passed through other systems.
package filename

import (
	"net/url"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold returns the same text for names that differ only in letter case, Unicode form or percent-encoding.
func Fold(name string) string {
	return norm.NFD.String(cases.Fold().String(norm.NFD.String(Unescape(name))))
}

// Unescape undoes percent-encoding. A percent sign that starts no escape was meant as itself.
func Unescape(name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		return plain
	}
	return name
}

// Package atelier holds what belongs to the whole project. The program is cmd/atelier.
package atelier

import _ "embed"

// License is the text of Atelier's licence, which a packed game carries.
//
//go:embed LICENSE
var License []byte

// Package buildproto is the messages between the builder worker and its parent. Each Job is answered by one Result.
package buildproto

import (
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/diag"
)

// Job asks for one run of a generator. The worker can read no file, so it is sent the script's text.
type Job struct {
	Script  *scriptfile.Source
	Request product.Request
}

// Result is an encoded product, or else why there is none.
type Result struct {
	Product []byte
	Fault   diag.Problem
}

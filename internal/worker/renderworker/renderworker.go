// Package renderworker is the main of the renderer's child process.
package renderworker

import (
	"github.com/atelier/atelier/internal/lack"
	"github.com/atelier/atelier/internal/worker"
	"github.com/atelier/atelier/internal/worker/renderproto"
)

// Main reports that this build cannot draw.
func Main(link *worker.Link[renderproto.Request, renderproto.Reply]) error {
	return link.Send(renderproto.Reply{Opened: &renderproto.Opened{Missing: &lack.Error{What: "this build has no renderer"}}})
}

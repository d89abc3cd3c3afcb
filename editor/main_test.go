package editor_test

import (
	"context"
	"os"
	"testing"

	"github.com/atelier/atelier/editor"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/internal/worker/workertest"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	windowtest.RunIfEditor(func(args []string) error {
		var options editor.Options
		if len(args) > 0 {
			options.World = args[0]
		}
		return editor.Run(context.Background(), options)
	})
	os.Exit(m.Run())
}

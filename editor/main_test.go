package editor_test

import (
	"context"
	"os"
	"testing"

	"github.com/atelier/atelier/editor"
	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/qa/workertest"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	windowtest.RunIfEditor(func(args []string) error {
		if len(args) == 2 && (args[0] == "play" || args[0] == "packed") {
			return editor.Play(context.Background(), editor.PlayOptions{World: args[1], Packed: args[0] == "packed"})
		}
		if len(args) == 3 && args[0] == "join" {
			return editor.Play(context.Background(), editor.PlayOptions{Name: args[1], Room: args[2]})
		}
		var options editor.Options
		if len(args) > 0 {
			options.World = args[0]
		}
		return editor.Run(context.Background(), options)
	})
	os.Exit(m.Run())
}

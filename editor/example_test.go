package editor_test

import (
	"context"
	"log"

	"github.com/atelier/atelier/editor"
)

func ExampleRun() {
	if err := editor.Run(context.Background(), editor.Options{World: "yard.world.json"}); err != nil {
		log.Fatal(err)
	}
}

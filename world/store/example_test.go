package store_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	folder, err := os.MkdirTemp("", "worlds")
	check(err)
	defer os.RemoveAll(folder)
	// The loader lets Save As copy a world's models and images.
	documents := store.New(filepath.Join(folder, "state")).WithLoader(loader.Folders{})
	path := filepath.Join(folder, "yard.world.json")

	document, history, err := documents.Create(world.New("Yard"), nil)
	check(err)
	history, err = history.Apply(edit.New("Add a marker", edit.Put("main", world.NewObject("marker"))))
	check(err)
	check(document.SaveAs(path, history))
	check(document.Close())

	document, history, err = documents.Open(path)
	check(err)
	defer document.Close()
	fmt.Println("Undo:", history.Labels())
	// Output: Undo: [Add a marker]
}

package edit_test

import (
	"fmt"
	"log"

	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

func Example() {
	crate := world.NewObject("crate")
	crate.Shape = world.Box
	history, err := edit.NewHistory(world.New("Yard")).Apply(
		edit.New("Add a crate", edit.Put("main", crate), edit.MoveBy("main", world.Vec3{2, 0.5, 0}, "crate")))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(history.Labels(), history.World().StartPlace().Objects.Get("crate").Position)

	if history, err = history.Undo(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(history.World().StartPlace().Objects.Len(), "objects")
	// Output:
	// [Add a crate] [2 0.5 0]
	// 0 objects
}

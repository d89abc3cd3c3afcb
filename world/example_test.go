package world_test

import (
	"fmt"

	"github.com/atelier/atelier/world"
)

func Example() {
	yard, problems := world.Parse("yard.world.json", []byte(`{"format": 1, "places": [{"id": "yard", "objects": [
		{"id": "table", "shape": "box", "position": [2, 0.5, 0]},
		{"id": "cup", "parent": "table", "shape": "cylinder", "position": [0, 1, 0]}]}]}`))
	if problems.Err() != nil {
		fmt.Println(problems)
		return
	}
	before := yard.StartPlace()
	table := *before.Objects.Get("table")
	table.Position[0] = 5
	after := before.WithObject(&table)

	fmt.Println(before.WorldMatrix("cup").Col(3), after.WorldMatrix("cup").Col(3))
	fmt.Println(world.Diff(before, after).Objects[0].ID)
	// Output:
	// [2 1.5 0 1] [5 1.5 0 1]
	// table
}

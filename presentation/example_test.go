package presentation_test

import (
	"fmt"

	"github.com/atelier/atelier/presentation"
)

func Example() {
	source := presentation.NewSource(1)
	place := func(x float64) *presentation.Message {
		crate := &presentation.Object{ID: "crate", Matrix: presentation.Identity, Mesh: presentation.Mesh{Shape: "box"}}
		crate.Matrix[12] = x
		message, err := source.Patch(presentation.Patch{
			Environment: &presentation.Environment{Limits: presentation.StandardLimits},
			Objects:     []*presentation.Object{crate},
		})
		if err != nil {
			panic(err)
		}
		return message
	}
	var receiver presentation.Receiver
	deliver := func(message *presentation.Message) {
		receipt, err := receiver.Receive(message)
		if err != nil {
			panic(err)
		}
		fmt.Printf("%s: %s, x = %v\n", message.Kind, receipt.Outcome, receiver.Scene().Object("crate").Matrix[12])
	}

	deliver(place(1))
	deliver(place(2))
	place(3) // This message is lost.
	deliver(place(4))
	deliver(source.Baseline())
	// Output:
	// baseline: applied, x = 1
	// delta: applied, x = 2
	// delta: baseline-required, x = 2
	// baseline: applied, x = 4
}

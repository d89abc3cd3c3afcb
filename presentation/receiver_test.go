package presentation

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/atelier/atelier/world/surface"
)

func TestOlderMessagesAreIgnored(t *testing.T) {
	l := newLink(t)
	oldBaseline := l.source.Baseline()
	oldMotion := l.patch(Patch{Actors: cast(walker("you", 1))})
	delta := l.patch(objects(box("a", 1)))
	first, second := l.patch(Patch{Actors: cast(walker("you", 2))}), l.patch(Patch{Actors: cast(walker("you", 3))})
	l.expect(delta, Applied)
	l.expect(second, Applied)
	for _, stale := range []*Message{oldBaseline, oldMotion, delta, first, second, NewSource(4).Publish(fullScene(t))} {
		l.expect(stale, Ignored)
	}
	l.expectAgreement()
}

func TestAGapParksDeltasAndMotionUntilABaseline(t *testing.T) {
	l := newLink(t)
	motion := l.patch(Patch{Actors: cast(walker("you", 1))})
	lost := l.patch(Patch{Removed: []string{"a"}})
	l.expect(l.patch(objects(box("a", 7))), BaselineRequired)
	l.expect(motion, BaselineRequired)
	l.expect(lost, BaselineRequired)
	l.expect(l.source.Baseline(), Applied)
	l.expect(lost, Ignored)
	l.expect(l.patch(objects(box("b", 1))), Applied)
	l.expectAgreement()
}

func TestUpdatesBeforeAnyBaselineAskForOne(t *testing.T) {
	l := newLink(t)
	l.receiver = Receiver{}
	l.expect(&Message{Kind: DeltaMessage, Revision: 1}, BaselineRequired)
	l.expect(l.patch(objects(box("b", 1))), BaselineRequired)
	l.expect(l.source.Baseline(), Applied)
}

func TestMotionCannotCreateActors(t *testing.T) {
	l := newLink(t)
	l.patch(Patch{Actors: cast(walker("you", 0), walker("guest", 0))})
	future := l.patch(Patch{Actors: cast(walker("you", 1), walker("guest", 1))})
	l.expect(future, BaselineRequired)

	l = newLink(t)
	future.Revision = l.receiver.revision
	l.expect(future, BaselineRequired)
}

func TestAFutureGenerationRetiresTheOldOne(t *testing.T) {
	l := newLink(t)
	successor := NewSource(7)
	baseline := successor.Publish(fullScene(t))
	l.expect(must(successor.Patch(objects(box("b", 0))))(t), BaselineRequired)
	l.expect(l.patch(objects(box("a", 1))), Ignored)
	l.expect(l.source.Baseline(), Ignored)
	l.expect(NewSource(6).Publish(fullScene(t)), Ignored)
	l.expect(baseline, Applied)
	if l.receiver.Scene().Object("a") != nil {
		t.Error("an object of the retired generation survived")
	}
}

func TestABaselineNeverMovesACounterBackward(t *testing.T) {
	l := newLink(t)
	beforeMotion := l.source.Baseline()
	l.expect(l.patch(Patch{Actors: cast(walker("you", 1))}), Applied)
	equal := l.source.Baseline()
	l.expect(equal, Ignored)

	l.patch(objects(box("a", 1)))
	l.expect(l.patch(objects(box("a", 2))), BaselineRequired)
	l.expect(beforeMotion, Ignored)
	rewound := l.source.Baseline()
	rewound.Sequence--
	l.expect(rewound, Ignored)
	l.expect(equal, Applied)
	l.expect(equal, Ignored)
}

func TestCountersStayExactPast2To53(t *testing.T) {
	l := newLink(t)
	l.source.generation, l.source.revision, l.source.sequence = 1<<53+1, 1<<53, math.MaxUint64-3
	viaJSON := func(m *Message) *Message {
		var read Message
		if err := read.UnmarshalJSON(must(m.MarshalJSON())(t)); err != nil {
			t.Fatal(err)
		}
		return &read
	}
	l.expect(viaJSON(l.source.Baseline()), Applied)
	l.expect(viaJSON(l.patch(objects(box("a", 1)))), Applied)
	first, second := l.patch(Patch{Actors: cast(walker("you", 1))}), l.patch(Patch{Actors: cast(walker("you", 2))})
	l.expect(viaJSON(second), Applied)
	l.expect(viaJSON(first), Ignored)
	l.expect(viaJSON(NewSource(1<<53).Publish(fullScene(t))), Ignored)
}

func many(count int, build func(id string) *Object) []*Object {
	list := make([]*Object, count)
	for i := range list {
		list[i] = build(fmt.Sprint("n", i))
	}
	return list
}

func anyBox(id string) *Object { return box(id, 0) }

func TestADeltaThatDoesNotFitAsksForABaseline(t *testing.T) {
	dressed := box("b", 0)
	dressed.Material.Recipe = "absent"
	you := []Actor{walker("you", 0)}
	for name, content := range map[string]body{
		"unknown removal":          {Objects: []*Object{box("a", 9)}, Removed: []string{"ghost"}},
		"unknown recipe":           {Objects: []*Object{dressed}},
		"unknown recipe removal":   {Environment: &environmentChange{Limits: StandardLimits, RemovedRecipes: []string{"x"}}},
		"instances with travelers": {Objects: many(4096-25, anyBox), Actors: you},
		"lights":                   {Objects: many(9, lamp)},
		"skin matrices":            {Objects: many(65, func(id string) *Object { return skinned(id, 64) })},
		"limits lowered":           {Environment: &environmentChange{Limits: Limits{Instances: 25}}, Actors: you},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLink(t)
			l.expect(l.next(content), BaselineRequired)
		})
	}
	l := newLink(t)
	l.expect(l.next(body{Objects: many(4096-26, anyBox), Actors: you}), Applied)
}

func TestAnInadmissibleBaselineKeepsTheScene(t *testing.T) {
	l := newLink(t)
	baseline := NewSource(9).Publish(l.source.Scene())
	baseline.body.Objects = many(9, lamp)
	l.expectRefusal(baseline)
	l.expect(l.patch(objects(box("a", 1))), Applied)
}

func TestMalformedMessagesChangeNothing(t *testing.T) {
	terrain := func(rows ...terrainRow) body {
		return body{Environment: &environmentChange{Terrain: &terrainChange{Settings: Terrain{Size: 4, Cells: 1}, Rows: rows}}}
	}
	for name, message := range map[string]Message{
		"unknown kind":           {Kind: "snapshot"},
		"bare baseline":          {Kind: BaselineMessage},
		"poses in a delta":       {Kind: DeltaMessage, body: body{Poses: []pose{{ID: "you"}}}},
		"objects in a motion":    {Kind: MotionMessage, body: body{Objects: []*Object{box("a", 0)}}},
		"a pose at NaN":          {Kind: MotionMessage, body: body{Poses: []pose{{ID: "you", Yaw: math.NaN()}}}},
		"a stamp with no stream": {Kind: MotionMessage, body: body{Poses: []pose{{ID: "you", Stamp: &Stamp{}}}}},
		"a stamp before time":    {Kind: DeltaMessage, body: body{Actors: []Actor{{ID: "you", Stamp: &Stamp{Stream: "s", TimeMs: -1}}}}},
		"a traveler twice":       {Kind: DeltaMessage, body: body{Actors: []Actor{{ID: "you"}, {ID: "you"}}}},
		"33 travelers":           {Kind: DeltaMessage, body: body{Actors: make([]Actor, 33)}},
		"updated and removed":    {Kind: DeltaMessage, body: body{Objects: []*Object{box("a", 1)}, Removed: []string{"a"}}},
		"a null object":          {Kind: DeltaMessage, body: body{Objects: []*Object{nil}}},
		"a row off the terrain":  {Kind: DeltaMessage, body: terrain(terrainRow{Z: 2})},
		"foliage that is absent": {Kind: DeltaMessage, body: terrain(terrainRow{Layer: 4})},
		"a short row":            {Kind: DeltaMessage, body: terrain(terrainRow{Samples: []int16{1}})},
		"paint over 255":         {Kind: DeltaMessage, body: terrain(terrainRow{Layer: 1, Samples: []int16{0, 256}})},
		"limits over extended":   {Kind: DeltaMessage, body: body{Environment: &environmentChange{Limits: Limits{Lights: 257}}}},
		"a broken recipe": {Kind: DeltaMessage, body: body{Environment: &environmentChange{
			Recipes: map[string]encodedRecipe{"r": {&surface.Recipe{Format: 1}}},
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			// From a future generation, a well-formed message would at least raise the floor.
			message.Generation = 99
			newLink(t).expectRefusal(&message)
		})
	}
}

func TestActorReservationsShareTheSkinBudget(t *testing.T) {
	l := newLink(t)
	l.expect(l.patch(Patch{Objects: many(63, func(id string) *Object { return skinned(id, 64) })}), Applied)
	if err := l.receiver.ReserveActors(40); err != nil {
		t.Fatal(err)
	}
	l.expect(l.patch(Patch{Actors: cast(walker("you", 0), walker("guest", 0))}), BaselineRequired)
	l.expectRefusal(l.source.Baseline())
	if err := l.receiver.ReserveActors(32); err != nil {
		t.Fatal(err)
	}
	l.expect(l.source.Baseline(), Applied)
	if l.receiver.ReserveActors(33) == nil || l.receiver.matricesPerActor != 32 {
		t.Error("a reservation with no room was taken")
	}
}

func TestPalettesAreCheckedAgainstTheirMeshes(t *testing.T) {
	flung := skinned("fox", 3)
	flung.Matrix[0], flung.Skin[2][12] = 1e6, 1e6
	for name, bad := range map[string]*Object{"a joint short": skinned("fox", 2), "out of bounds": flung} {
		t.Run(name, func(t *testing.T) {
			l := newLink(t)
			l.receiver.CheckMeshes(func(Mesh) (MeshFacts, bool) { return MeshFacts{Joints: 3, Max: Vec3{1, 1, 1}}, true })
			l.expect(l.patch(objects(skinned("fox", 3))), Applied)
			l.expect(l.patch(objects(bad)), BaselineRequired)
			l.expectRefusal(l.source.Baseline())
		})
	}
}

// randomScene changes one thing about a scene.
func randomScene(t *rapid.T, scene *Scene) *Scene {
	id, number := rapid.SampledFrom([]string{"a", "b", "c", "d"}).Draw(t, "id"), rapid.IntRange(0, 3).Draw(t, "number")
	environment := *scene.Environment()
	var patch Patch
	switch rapid.IntRange(0, 7).Draw(t, "change") {
	case 0:
		patch.Objects = []*Object{box(id, float64(number))}
	case 1:
		patch.Removed = []string{id}
	case 2, 3:
		patch.Actors = cast(walker("you", float64(number)))
	case 4:
		patch.Actors = cast(walker("you", 0), walker(id, float64(number)))
	case 5:
		environment.Terrain, patch.Environment = nil, &environment
		if number > 0 {
			environment.Terrain = land(1 << (number / 2))
			environment.Terrain.Heights[1][1] = int16(id[0])
		}
		if number == 3 {
			environment.Terrain.Foliage = &Foliage{Cleared: Grid{nil, {0, int16(id[0]), 0}, nil}}
		}
	case 6:
		environment.Sky.Ambient, patch.Environment = float32(number), &environment
		environment.Recipes = map[string]*surface.Recipe{id: greyRecipe(float64(number))}
	case 7:
		shuffled, err := NewScene(environment, rapid.Permutation(scene.Objects()).Draw(t, "order"), scene.Actors())
		if err != nil {
			t.Fatal(err)
		}
		return shuffled
	}
	if next, err := scene.Apply(patch); err == nil {
		return next
	}
	return scene
}

func overTheWire(t *rapid.T, message *Message) *Message {
	var read Message
	data, _ := message.AppendBinary(nil)
	if err := read.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	return &read
}

func TestTheReceiverHoldsAPublishedSceneAndConverges(t *testing.T) {
	start := newLink(t).source.Scene()
	rapid.Check(t, func(t *rapid.T) {
		var receiver Receiver
		var inFlight []*Message
		source, scene, published := NewSource(1), start, map[string]bool{}
		publish := func() {
			published[describe(scene)] = true
			if message := source.Publish(scene); message != nil {
				inFlight = append(inFlight, message)
			}
		}
		deliver := func(message *Message) Outcome {
			receipt, err := receiver.Receive(overTheWire(t, message))
			if err != nil {
				t.Fatal(err)
			}
			if held := receiver.Scene(); held != nil && !published[describe(held)] {
				t.Fatalf("the receiver holds a scene that was never published: %s", describe(held))
			}
			return receipt.Outcome
		}
		// take favours the oldest message, so that runs of deltas get applied.
		take := func(t *rapid.T, keep bool) *Message {
			if len(inFlight) == 0 {
				t.Skip()
			}
			i := max(rapid.IntRange(-2*len(inFlight), len(inFlight)-1).Draw(t, "which"), 0)
			message := inFlight[i]
			if !keep {
				inFlight = append(inFlight[:i], inFlight[i+1:]...)
			}
			return message
		}
		change := func(t *rapid.T) { scene = randomScene(t, scene); publish() }
		receive := func(t *rapid.T) {
			if deliver(take(t, false)) == BaselineRequired {
				inFlight = append(inFlight, source.Baseline())
			}
		}
		publish()
		t.Repeat(map[string]func(*rapid.T){
			"change": change, "change again": change, "deliver": receive, "deliver again": receive,
			"duplicate": func(t *rapid.T) { deliver(take(t, true)) },
			"drop":      func(t *rapid.T) { take(t, false) },
			"restart": func(t *rapid.T) {
				if rapid.IntRange(0, 3).Draw(t, "rarely") == 3 {
					source = NewSource(source.generation + 1)
					publish()
				}
			},
		})
		if deliver(source.motion()) == BaselineRequired {
			deliver(source.Baseline())
		}
		for _, late := range inFlight {
			deliver(late)
		}
		if got, want := describe(receiver.Scene()), describe(scene); got != want {
			t.Fatalf("the receiver ended with\n%s\nand the source with\n%s", got, want)
		}
	})
}

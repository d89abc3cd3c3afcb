package editor_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/atelier/atelier/editor/internal/windowtest"
	"github.com/atelier/atelier/engine"
	"github.com/atelier/atelier/room"
	"github.com/atelier/atelier/room/protocol"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
	"github.com/atelier/atelier/world/store"
)

// meetingYard is grey but for a glowing red wall, whose recipe turns green with its blend. Kerbs stop a
// traveler 1.5 m to either side of the spawn.
const meetingYard = `{"format": 1, "name": "Yard", "places": [{"id": "yard", "spawn": {"position": [0, 0, 0]},
 "surfaceGraphs": {"paint": {"format": 1, "nodes": [
  {"id": "red", "op": "constant", "value": [0.6, 0, 0]}, {"id": "green", "op": "constant", "value": [0, 0.6, 0]},
  {"id": "blend", "op": "constant", "value": 0}, {"id": "tint", "op": "mix", "a": "red", "b": "green", "factor": "blend"},
  {"id": "black", "op": "constant", "value": [0, 0, 0]}, {"id": "one", "op": "constant", "value": 1}],
  "outputs": {"color": "black", "roughness": "one", "metalness": "one", "emission": "tint"}}},
 "objects": [
 {"id": "floor", "shape": "box", "position": [0, -0.5, 0], "scale": [60, 1, 60], "material": {"color": "#8a8578"}},
 {"id": "wall", "name": "Wall", "shape": "box", "position": [0, 10, -6], "scale": [60, 20, 1], "material": {"graph": "paint"}},
 {"id": "left", "shape": "box", "position": [-1.9, 0.4, 0], "scale": [0.2, 0.8, 2], "material": {"color": "#8a8578"}},
 {"id": "right", "shape": "box", "position": [1.9, 0.4, 0], "scale": [0.2, 0.8, 2], "material": {"color": "#8a8578"}}]}]}`

// The coats of a room's first and second travelers, and the wall's two colours.
func blueCoat(c color.RGBA) bool  { return int(c.B) > int(c.R)+45 }
func pinkCoat(c color.RGBA) bool  { return int(c.R) > int(c.G)+40 && int(c.B) > int(c.G)+12 && c.G > 50 }
func redWall(c color.RGBA) bool   { return int(c.R) > int(c.G)+80 }
func greenWall(c color.RGBA) bool { return int(c.G) > int(c.R)+60 }

// waitFigure waits until the pixels of a coat lie, on average, some share of the picture's height to the right of its middle.
func waitFigure(w *windowtest.Window, picture image.Rectangle, coat func(color.RGBA) bool, what string, is func(share float64) bool) {
	w.Until(what, func() bool {
		screen, sum, count := w.Screenshot(), 0, 0
		// The names in the top corner are in the same colours.
		for y := picture.Min.Y + picture.Dy()*2/5; y < picture.Max.Y; y++ {
			for x := picture.Min.X; x < picture.Max.X; x++ {
				if coat(screen.RGBAAt(x, y)) {
					sum, count = sum+x, count+1
				}
			}
		}
		return count > 20 && is(float64(sum/count-windowtest.Centre(picture).X)/float64(picture.Dy()))
	})
}

func waitWall(w *windowtest.Window, picture image.Rectangle, what string, is func(color.RGBA) bool) {
	w.Until("the wall to be "+what, func() bool { return is(w.Screenshot().RGBAAt(picture.Max.X-20, picture.Min.Y+picture.Dy()/8)) })
}

func TestTwoWindowsSeeEachOtherMoveAndARecipeChange(t *testing.T) {
	host := windowtest.Start(t, windowtest.Options{World: windowtest.WriteWorld(t, meetingYard)})
	host.Menu("Room", "Host a room…")
	host.Wait("Your name")
	host.Enter("Hosta")
	invitation := host.WaitPrefix("atelier://127.0.0.1:")
	host.Click("Done")
	host.Wait("Revision 1")

	guestPicture := image.Rect(0, 0, 480, 300)
	guest := windowtest.Start(t, windowtest.Options{Args: []string{"join", "Guido", invitation}, Size: guestPicture.Max})
	guest.Wait("Hosta")
	waitWall(guest, guestPicture, "red", redWall)

	host.ClickIn("Outliner", "Wall")
	host.Key("m")
	host.Fill("Blend", "1")
	host.ClickIn("Material dialog", "Save")
	host.Wait("Revision 1, with your edits")
	waitWall(guest, guestPicture, "red until it is published", redWall)
	host.Click("Publish")
	waitWall(guest, guestPicture, "green", greenWall)

	host.Key("F5")
	host.Wait("Simulation running")
	hostPicture := host.Find("Viewport")
	host.Hold("d")
	waitFigure(guest, guestPicture, blueCoat, "the host to walk right", func(share float64) bool { return share > 0.2 })
	guest.Hold("a")
	waitFigure(host, hostPicture, pinkCoat, "the guest to walk left", func(share float64) bool { return share < -0.43 })
	guest.Release("a")
	host.Release("d")

	guest.Key("t")
	guest.Wait("Say something")
	guest.Type("Nice wall")
	guest.Key("Return")
	host.Wait("Guido: Nice wall")

	host.Click("Leave")
	host.Click("Close the room")
	guest.Wait("No longer in the room")
	host.Wait("Join a room…")
	guest.Quit()
}

func TestAnEditorJoinsAndSettlesAConflict(t *testing.T) {
	hosted, err := room.Host(t.Context(), false)
	mustDo(t, err)
	defer hosted.Close()
	other := engine.New(engine.Options{NoGraphics: true, Store: store.New(t.TempDir())})
	defer other.Close()
	mustDo(t, other.Document.Open(t.Context(), windowtest.WriteWorld(t, pillarYard)))
	invitations, err := hosted.Invitations(t.Context())
	mustDo(t, err)
	olga, err := room.Join(t.Context(), other, hosted.Options("Olga"))
	mustDo(t, err)
	defer olga.Leave()
	heightOf := func(id string) float64 { return other.State().Document.World.Places[0].Objects.Get(id).Position[1] }

	w := windowtest.Start(t, windowtest.Options{World: windowtest.WriteWorld(t, meetingYard), NoRenderer: true})
	w.Menu("Room", "Join a room…")
	w.Wait("Invitation")
	w.Enter("hello")
	w.WaitPrefix("This is not an invitation")
	w.Fill("Invitation", invitations.Editor.Reveal())
	w.Wait("Olga")
	w.ClickIn("Outliner", "West")
	w.Fill("Position", "", "5")
	w.Wait("Revision 1, with your edits")

	mustDo(t, other.Document.Apply(edit.New("Raise", edit.MoveBy("yard", world.Vec3{0, 2}, "west"))))
	_, err = olga.Publish(t.Context())
	mustDo(t, err)
	w.Wait("Your edits conflict with Olga's.")
	waitField(w, "Position", 1, "5")
	w.Click("Take the room's…")
	w.Click("Take it")
	waitField(w, "Position", 1, "3")

	w.Click("Live")
	w.Fill("Position", "", "7")
	w.Until("the edit to reach the other editor", func() bool { return heightOf("west") == 7 })
	w.Click("Leave")
	w.Until("the room to see it leave", func() bool { return len(olga.Status().Roster) == 1 })
}

func TestAHostRevokesAnInvitationAndClosesTheRoom(t *testing.T) {
	w := windowtest.Start(t, windowtest.Options{World: windowtest.WriteWorld(t, meetingYard), NoRenderer: true})
	w.Menu("Room", "Host a room…")
	w.Wait("Your name")
	w.Enter("Hosta")
	join := func(text string) (*room.Member, error) {
		invitation, err := protocol.ParseInvitation(text)
		mustDo(t, err)
		e := engine.New(engine.Options{NoGraphics: true, Store: store.New(t.TempDir())})
		t.Cleanup(e.Close)
		member, err := room.Join(t.Context(), e, room.Options{Invitation: invitation, Name: "Guido", StateDir: t.TempDir()})
		if err == nil {
			t.Cleanup(member.Leave)
		}
		return member, err
	}
	waitEnded := func(guest *room.Member, words string) {
		w.Until("the guest to hear that the host has "+words, func() bool { return strings.Contains(fmt.Sprint(guest.Status().Ended), words) })
	}
	old := w.WaitPrefix("atelier://127.0.0.1:")
	guest, err := join(old)
	mustDo(t, err)
	w.Wait("In the room: Guido")
	w.ClickIn("Travelers invitation", "Revoke…")
	w.Wait("Revoke")
	w.Click("Revoke")
	waitEnded(guest, "revoked this invitation")
	if _, err := join(old); !protocol.Is(err, protocol.NotInvited) {
		t.Errorf("the revoked invitation gave %v", err)
	}

	guest, err = join(w.WaitPrefix("atelier://127.0.0.1:"))
	mustDo(t, err)
	w.Wait("In the room: Guido")
	w.Click("Done")
	w.Click("Leave")
	w.Click("Close the room")
	waitEnded(guest, "closed the room")
}

package simulation

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/collider"
	"github.com/atelier/atelier/play/checkpoint"
	"github.com/atelier/atelier/play/state"
	"github.com/atelier/atelier/simulation/motor"
	"github.com/atelier/atelier/world"
)

// Distances in metres from the traveler's body.
const (
	touchReach = 0.1
	useReach   = 1.2
	earshot    = 2.5
)

// nearby is an entity whose zone is within some reach, and the way from it to the traveler.
type nearby struct {
	*entity
	outward mgl64.Vec2
	gap     float64
}

func (s *Simulation) within(reach float64) []nearby {
	feet := s.play.Traveler.Position
	// Reach counts for less upwards and downwards, so that the next storey's doors are left alone.
	rise := min(reach, 0.5)
	var found []nearby
	for _, c := range s.stage.zonesNear(motor.Body(feet).Grown(reach)) {
		outline := c.solid().Slice(feet[1]-rise, feet[1]+state.TravelerHeight+rise)
		if outline == nil {
			continue
		}
		if outward, gap := outline.Gap(collider.Ground(feet)); gap <= state.TravelerRadius+reach {
			found = append(found, nearby{c.owner, outward, gap})
		}
	}
	return found
}

func (s *Simulation) touched() []nearby { return s.within(touchReach) }

func isGateway(n nearby) bool { return n.object.Gateway != nil }

// touch takes the pickups and the gateway that the traveler has walked into.
func (s *Simulation) touch() {
	touched := s.touched()
	for _, n := range touched {
		if n.object.Pickup != nil && !n.absent {
			s.pickUp(n.object)
		}
	}
	wasInside := s.play.InGateway
	gateway := slices.IndexFunc(touched, isGateway)
	if s.play.InGateway = gateway >= 0; s.play.InGateway && !wasInside {
		s.travel(touched[gateway].object.Gateway)
	}
	if talk := s.play.Talk; talk != nil && !slices.ContainsFunc(s.within(earshot), func(n nearby) bool { return n.id == talk.Object }) {
		s.leaveTalk()
	}
}

func (s *Simulation) pickUp(o *world.Object) {
	s.play.Inventory = append(s.play.Inventory, o.ID)
	s.emit(state.PickedUp, o.ID, label(o, "Item"))
	s.room.intend(state.Intent{Claim: o.ID, Sets: o.Pickup.Sets})
	s.setFlag(o.Pickup.Sets)
	s.storyChanged()
}

// target returns the door or speaker that interacting would use: the nearest, favouring what is ahead.
func (s *Simulation) target() *entity {
	sin, cos := math.Sincos(mgl64.DegToRad(s.play.Traveler.Yaw))
	behind := mgl64.Vec2{sin, cos}
	var best *entity
	bestScore := math.Inf(1)
	for _, n := range s.within(useReach) {
		score := max(n.gap, 0) - n.outward.Dot(behind)/2
		if score < bestScore && (n.object.Door != nil || n.dialogue() != nil) {
			best, bestScore = n.entity, score
		}
	}
	return best
}

// Interrupt closes the conversation at once for the player, and in the state with the next tick. That goes
// through the tick's input, so that a rewind, a later recovery and a saved drill all repeat it.
func (s *Simulation) Interrupt() { s.interrupted = s.play.Talk != nil }

func (s *Simulation) talking() bool { return s.play.Talk != nil && !s.interrupted }

func (s *Simulation) interact() {
	if s.interrupted = false; s.input.Leave {
		s.endTalk()
	}
	pressed := s.input.Interact && !s.play.InteractHeld
	if s.play.InteractHeld = s.input.Interact; !pressed {
		return
	}
	if talk := s.play.Talk; talk != nil {
		if talk.Line+1 < len(s.stage.byID[talk.Object].dialogue().Lines) {
			talk.Line++
		} else {
			s.leaveTalk()
		}
		return
	}
	switch e := s.target(); {
	case e == nil:
	case e.object.Door != nil && !s.locked(e.object):
		s.workDoor(e)
	case e.dialogue() != nil:
		s.play.Talk = &checkpoint.Talk{Object: e.id}
		s.emit(state.DialogueBegan, e.id, e.speaker())
	default:
		s.emit(state.DoorLocked, e.id, label(e.object, "Door"))
	}
}

func (e *entity) speaker() string { return cmp.Or(e.dialogue().Speaker, label(e.object, "Someone")) }

// locked reports whether a door is shut and lacks its key or its flag.
func (s *Simulation) locked(o *world.Object) bool {
	lacksKey := o.Door.Key != "" && !slices.Contains(s.play.Inventory, o.Door.Key)
	lacksFlag := o.Door.Flag != "" && !s.hasFlag(o.Door.Flag)
	return (lacksKey || lacksFlag) && !s.door(s.play.Place, o).Open
}

func (s *Simulation) workDoor(e *entity) {
	door := s.door(s.play.Place, e.object)
	if door.Open = !door.Open; door.Travel == 0 {
		door.Reversed = e.object.Door.Opens == world.Swing && e.swingsTowards(s.play.Traveler.Position)
	}
	s.setDoor(door.DoorState)
	s.room.intend(state.Intent{Door: &door.DoorState})
	if door.Open {
		s.emit(state.DoorOpened, e.id, label(e.object, "Door"))
	} else {
		s.emit(state.DoorClosed, e.id, label(e.object, "Door"))
	}
}

// prompt says what interacting would do.
func (s *Simulation) prompt() string {
	e := s.target()
	switch {
	case e == nil || s.talking():
		return ""
	case e.object.Door != nil && s.door(s.play.Place, e.object).Open:
		return "Close " + label(e.object, "the door")
	case e.object.Door != nil && !s.locked(e.object):
		return "Open " + label(e.object, "the door")
	case e.object.Door == nil:
		return "Talk to " + e.speaker()
	}
	return "Try " + label(e.object, "the door")
}

// leaveTalk ends the conversation, and sets its flag if the last line has been heard.
func (s *Simulation) leaveTalk() {
	dialogue := s.stage.byID[s.play.Talk.Object].dialogue()
	heard := s.play.Talk.Line == len(dialogue.Lines)-1
	s.endTalk()
	if heard && s.setFlag(dialogue.Sets) {
		s.room.intend(state.Intent{Flag: dialogue.Sets})
		s.storyChanged()
	}
}

func (s *Simulation) endTalk() {
	if s.play.Talk != nil {
		s.emit(state.DialogueEnded, s.play.Talk.Object, "")
		s.play.Talk = nil
	}
}

func (s *Simulation) talkFits() bool {
	if s.play.Talk == nil {
		return true
	}
	e := s.stage.byID[s.play.Talk.Object]
	return e != nil && !e.absent && e.dialogue() != nil && s.play.Talk.Line >= 0 && s.play.Talk.Line < len(e.dialogue().Lines)
}

func (s *Simulation) hasFlag(flag string) bool {
	_, set := slices.BinarySearch(s.play.Flags, flag)
	return set
}

// setFlag reports whether the flag is new.
func (s *Simulation) setFlag(flag string) bool {
	at, set := slices.BinarySearch(s.play.Flags, flag)
	if flag == "" || set {
		return false
	}
	s.play.Flags = slices.Insert(s.play.Flags, at, flag)
	s.emit(state.FlagSet, flag, flag)
	return true
}

// storyChanged brings the place into line with new flags or pickups.
func (s *Simulation) storyChanged() {
	if s.showVariants() {
		s.wakeAll()
	}
	if !s.talkFits() {
		s.endTalk()
	}
}

// showVariants works out each entity's variant and presence, and reports whether anything solid may have
// come or gone.
func (s *Simulation) showVariants() (solidsChanged bool) {
	for _, e := range s.stage.entities {
		variant := 1 + slices.IndexFunc(e.object.Variants, func(v world.Variant) bool { return s.hasFlag(v.Flag) != v.Unless })
		absent := (variant > 0 && e.object.Variants[variant-1].Absent) || (e.parent != nil && e.parent.absent) ||
			(e.object.Pickup != nil && (slices.Contains(s.play.Inventory, e.id) || slices.Contains(s.play.Taken, e.id)))
		if variant == e.variant && absent == e.absent {
			continue
		}
		solidsChanged = solidsChanged || (absent != e.absent && (e.object.Pickup == nil || e.body != nil))
		e.variant, e.absent = variant, absent
		s.changes.add(e)
	}
	return solidsChanged
}

package world

import "slices"

// The built-in characters, which any world can name as a model without having a file.
const (
	TravelerModel AssetPath = "atelier/traveler.glb"
	VillagerModel AssetPath = "atelier/villager.glb"
	GuardModel    AssetPath = "atelier/guard.glb"
	GuideModel    AssetPath = "atelier/guide.glb"
)

// Characters lists the built-in characters.
func Characters() []AssetPath {
	return []AssetPath{TravelerModel, VillagerModel, GuardModel, GuideModel}
}

// IsCharacter reports whether the path names a built-in character.
func (p AssetPath) IsCharacter() bool { return slices.Contains(Characters(), p) }

// Animation says how a model's clips are played. An unknown clip holds the rest pose.
type Animation struct {
	Clip    string  `json:"clip" ref:"clip" help:"The clip to loop; an unknown one holds the rest pose. A character plays it while it stands."`
	Speed   float64 `json:"speed" default:"1" range:"0,10" step:"0.02" help:"1 is the speed at which the clip was made."`
	Stagger bool    `json:"stagger" help:"Starts the clip at a moment of the object's own, so that a crowd is out of step. NPCs always do."`

	Idle string  `json:"idle" ref:"clip" help:"What a character plays while it stands. Left empty, this and the next five are found by name."`
	Walk string  `json:"walk" ref:"clip" help:"What a character plays at low speed."`
	Run  string  `json:"run" ref:"clip" help:"What a character plays at high speed."`
	Jump string  `json:"jump" ref:"clip" help:"What a character plays once, on the way up."`
	Fall string  `json:"fall" ref:"clip" help:"What a character plays on the way down."`
	Sit  string  `json:"sit" ref:"clip" help:"What the traveler plays in a vehicle."`
	Turn float64 `json:"turn" range:"-360,360" unit:"°" step:"0.5" help:"Turns a character whose model does not face +Z, as glTF asks."`

	Files  []AssetPath `json:"files" ref:"model" limit:"64" label:"Clip files" help:"Other glTF files with the same skeleton, whose clips are added to the model's."`
	Events []ClipEvent `json:"events" limit:"256" help:"Moments of clips at which scripts are called."`
}

// Gaits returns the clips chosen for idle, walk, run, jump, fall and sit, in that order.
func (a *Animation) Gaits() [6]string {
	return [...]string{a.Idle, a.Walk, a.Run, a.Jump, a.Fall, a.Sit}
}

// HasClipEvents reports whether the object's clips call scripts.
func (o *Object) HasClipEvents() bool { return o.Animation != nil && len(o.Animation.Events) > 0 }

// ClipEvent is a named moment of a clip.
type ClipEvent struct {
	Clip string  `json:"clip" required:"true" ref:"clip" help:"The clip that it belongs to."`
	At   float64 `json:"at" range:"0,100000" unit:"s" step:"0.005" help:"Seconds from the clip's start."`
	Name string  `json:"name" default:"event" limit:"64" help:"What onClipEvent is told."`
}

// Attachment makes an object, with its children, follow a bone.
type Attachment struct {
	Bone     string `json:"bone" ref:"bone" help:"A bone of the parent's model, which the object follows from where it lies."`
	Holder   string `json:"holder" ref:"object" help:"In play, the object jumps to the bone of this one instead."`
	Traveler bool   `json:"traveler" help:"In play, the object jumps to the traveler's bone instead."`
	Position Vec3   `json:"position" range:"-1000,1000" step:"0.005" label:"Offset" help:"Metres from the bone of a holder or of the traveler, along its axes."`
	Rotation Vec3   `json:"rotation" range:"-360,360" unit:"°" step:"0.5" label:"Turn" help:"XYZ Euler angles from the bone of a holder or of the traveler."`
}

// Held reports whether the bone is someone's other than the parent's.
func (a *Attachment) Held() bool { return a.Holder != "" || a.Traveler }

func attachmentRules(o *Object) []rule {
	a := o.Attachment
	if a == nil {
		return nil
	}
	return []rule{
		{o.Body == Dynamic, false, "body", "a dynamic body cannot follow a bone: set its body to none or trigger"},
		{o.Door != nil || o.Route != nil || o.NPC != nil || o.Wheel != nil || o.KeyedMotion(), false, "attachment", "a door, a platform, an NPC, a wheel or a keyframed object moves by itself, so it cannot follow a bone"},
		{a.Holder == o.ID, false, "attachment.holder", "an object cannot hold itself"},
		{!a.Held() && o.Parent == "", true, "attachment", "an attachment needs a parent, a holder or the traveler"},
	}
}

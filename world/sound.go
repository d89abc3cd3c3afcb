package world

import "cmp"

// Audio is a sound file, or one of those that Atelier synthesises.
type Audio struct {
	File   AssetPath   `json:"file" ref:"sound" help:"A WAV, Ogg Vorbis or MP3 file."`
	Preset SoundPreset `json:"preset" help:"A built-in sound, in place of a file."`
	Volume float64     `json:"volume" default:"1" range:"0,4" step:"0.01" help:"1 is as loud as it was recorded."`
}

// Source returns the file's path, or else the preset's name, which has no extension. It is empty for silence.
func (a *Audio) Source() string { return cmp.Or(string(a.File), string(a.Preset)) }

// SetSource takes what Source returns.
func (a *Audio) SetSource(source string) {
	if a.File, a.Preset = "", SoundPreset(source); AssetKindOf(source) == SoundRef {
		a.File, a.Preset = AssetPath(source), ""
	}
}

// Sound is an emitter at the object's origin.
type Sound struct {
	Audio
	Loop  bool    `json:"loop" help:"Repeats for ever. Otherwise it plays once each time that the traveler comes within range."`
	Pitch float64 `json:"pitch" default:"1" range:"0.25,4" step:"0.005" help:"2 is an octave up, and twice as fast."`
	Near  float64 `json:"near" default:"2" range:"0.1,10000" unit:"m" step:"0.02" help:"The distance within which it is at full volume."`
	Range float64 `json:"range" default:"20" range:"0.5,10000" unit:"m" step:"0.1" help:"The distance at which it has faded out."`
	Angle float64 `json:"angle" default:"360" range:"10,360" unit:"°" help:"The width of the cone along the object's −Z outside which it is quieter."`
	Bus   Bus     `json:"bus" default:"effects" help:"Which of the volumes governs it."`
}

// Backing is a place's music or ambience, which loops and has no position.
type Backing struct {
	Audio
	Fade float64 `json:"fade" default:"2" range:"0,60" unit:"s" step:"0.02" help:"How long it takes to fade in, and out."`
}

// Mix is the world's volumes, and the sounds that need no emitter.
type Mix struct {
	Master   float64 `json:"master" default:"1" range:"0,2" help:"The volume of everything."`
	Effects  float64 `json:"effects" default:"1" range:"0,2" help:"The volume of the effects bus."`
	Music    float64 `json:"music" default:"1" range:"0,2" help:"The volume of the music bus."`
	Ambience float64 `json:"ambience" default:"1" range:"0,2" help:"The volume of the ambience bus."`
	Footstep *Audio  `json:"footstep" help:"Replaces the sound of steps, jumps and landings. With no file and no preset they are silent."`
	Door     *Audio  `json:"door" help:"Replaces the sounds of doors."`
	Pickup   *Audio  `json:"pickup" help:"Replaces the sound of taking a pickup."`
	Ending   *Audio  `json:"ending" help:"Replaces the sounds of winning and losing."`
}

// Bus is a group of sounds with one volume.
type Bus string

// The buses. Every other one feeds MasterBus.
const (
	MasterBus   Bus = "master"
	EffectsBus  Bus = "effects"
	MusicBus    Bus = "music"
	AmbienceBus Bus = "ambience"
)

// Values lists the buses.
func (Bus) Values() []string { return names(MasterBus, EffectsBus, MusicBus, AmbienceBus) }

// SoundPreset names a sound that Atelier synthesises.
type SoundPreset string

// Values lists the presets, after the empty name for none: those that are heard once, and then those that loop.
func (SoundPreset) Values() []string {
	return []string{
		"", "step", "jump", "land", "door-open", "door-close", "locked", "pickup", "click", "hit", "chime", "win", "lose",
		"wind", "water", "fire", "birds", "hum", "music-calm", "music-lively",
	}
}

// SoundOptions is how a script plays a sound once.
type SoundOptions struct {
	Volume float64 `json:"volume" default:"1" range:"0,4" help:"1 is as loud as it was recorded."`
	Pitch  float64 `json:"pitch" default:"1" range:"0.25,4" help:"2 is an octave up, and twice as fast."`
	At     *Vec3   `json:"position" range:"-1e6,1e6" help:"Where it comes from. Left out, the script's object."`
	Range  float64 `json:"range" default:"20" range:"0,10000" help:"The distance at which it has faded out. With 0 it is heard alike everywhere."`
	Bus    Bus     `json:"bus" default:"effects" help:"Which of the volumes governs it."`
}

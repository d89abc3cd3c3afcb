package api

// ClipOptions is how playClip plays a clip.
type ClipOptions struct {
	Channel string  `json:"channel" default:"main" limit:"64" help:"A channel plays one clip at a time, over the channels that began before it."`
	Loop    bool    `json:"loop" help:"Repeats until it is stopped or replaced."`
	Hold    bool    `json:"hold" help:"Keeps the last frame until it is stopped or replaced."`
	Restart bool    `json:"restart" help:"Begins again even if the channel is playing this clip."`
	Fade    float64 `json:"fade" default:"0.2" range:"0,60" help:"The seconds that it takes to fade in, and out."`
	Speed   float64 `json:"speed" default:"1" range:"0,100" help:"1 is the speed at which the clip was made."`
	Weight  float64 `json:"weight" default:"1" range:"0,1" help:"How much of what lies below it replaces."`
	Mask    string  `json:"mask" limit:"256" help:"Moves only a bone and those that hang from it, or the upper or the lower body."`
}

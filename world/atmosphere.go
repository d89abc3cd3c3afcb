package world

// Atmosphere is a place's sky, sun, weather and camera response.
type Atmosphere struct {
	SunElevation  float64   `json:"sunElevation" default:"42" range:"-30,90" unit:"°" help:"Degrees above the horizon; below 0 is dusk, then night."`
	SunAzimuth    float64   `json:"sunAzimuth" default:"140" range:"-360,360" unit:"°" step:"1" help:"Degrees clockwise from −Z, seen from above."`
	SunColor      Color     `json:"sunColor" default:"#fff4e2" help:"The colour of sunlight."`
	SunIntensity  float64   `json:"sunIntensity" default:"3" range:"0,20" help:"How bright the sun is."`
	SunShadows    bool      `json:"sunShadows" default:"true" help:"Whether the sun casts shadows."`
	SkyImage      AssetPath `json:"skyImage" ref:"sky" help:"A Radiance (.hdr) panorama that is shown as the sky and lights the place. Its own sun and clouds replace those set here."`
	SkyTurn       float64   `json:"skyTurn" range:"-360,360" unit:"°" step:"1" help:"Turns the sky's image clockwise, seen from above."`
	SkyBrightness float64   `json:"skyBrightness" default:"1" range:"0,100" step:"0.05" help:"Multiplies the light of the sky's image."`
	Ambient       float64   `json:"ambient" default:"1" range:"0,8" help:"How strongly the sky lights and reflects."`
	IndirectLight bool      `json:"indirectLight" default:"true" help:"Whether walls keep the sky's light out, and light bounces off surfaces and spreads from those that glow."`
	Clouds        float64   `json:"clouds" default:"0.35" range:"0,1" help:"How much of the sky they cover."`
	Fog           float64   `json:"fog" range:"0,1" step:"0.0001" help:"The share of light that fog takes per metre."`
	FogColor      *Color    `json:"fogColor" help:"The horizon's colour when left out."`
	Occlusion     float64   `json:"occlusion" range:"0,2" help:"Darkens corners, creases and where things touch."`
	Bloom         float64   `json:"bloom" range:"0,2" help:"The halo around very bright things."`
	Exposure      float64   `json:"exposure" range:"-8,8" help:"Brightness in stops."`
	Adaptation    float64   `json:"adaptation" default:"2.5" range:"0,8" help:"How many stops the picture may brighten while the eye is in a dim room. It needs indirect light."`
	Grade         Grade     `json:"grade" default:"neutral" help:"The colour grading preset."`
	Look          *Look     `json:"look" help:"A graph that redraws the finished picture, such as ink or pixel art."`
	WindHeading   float64   `json:"windHeading" default:"60" range:"-360,360" unit:"°" step:"1" help:"Where the wind blows to, in degrees clockwise from −Z."`
	WindStrength  float64   `json:"windStrength" default:"0.4" range:"0,1" help:"How hard the wind bends the foliage."`
	Camera        Camera    `json:"camera" default:"follow" help:"The camera used in play."`
}

// Grade names a colour grading preset.
type Grade string

// The grading presets.
const (
	Neutral Grade = "neutral"
	Warm    Grade = "warm"
	Cool    Grade = "cool"
	Vivid   Grade = "vivid"
	Faded   Grade = "faded"
	Noir    Grade = "noir"
)

// Camera names a way of watching the traveler.
type Camera string

// The play cameras.
const (
	Follow      Camera = "follow"
	FirstPerson Camera = "first-person"
	Overhead    Camera = "overhead"
)

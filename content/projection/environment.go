package projection

import (
	"github.com/atelier/atelier/assets/imagefile"
	"github.com/atelier/atelier/presentation"
	"github.com/atelier/atelier/world"
)

// LocalTraveler is the ID of the actor that this machine's player moves.
const LocalTraveler = "you"

func limitsOf(budget world.Budget) presentation.Limits {
	if budget == world.Extended {
		return presentation.ExtendedLimits
	}
	return presentation.StandardLimits
}

func (w *pass) environment() *presentation.Environment {
	environment := &presentation.Environment{
		Place: w.place.ID, Limits: limitsOf(w.place.Budget),
		Sky:     skyOf(&w.place.Atmosphere),
		Recipes: w.place.SurfaceGraphs, Images: map[string]presentation.Asset{},
	}
	w.addSkyImage(&environment.Sky)
	addTerrain(environment, w.place.Terrain)
	w.problems.images = map[string][]missingFile{}
	for id, recipe := range environment.Recipes {
		for _, path := range recipe.Images() {
			image, err := w.assets.Image(path)
			if err == nil {
				environment.Images[path] = presentation.Asset{Path: path, Hash: image.Hash}
			} else {
				w.problems.images[id] = append(w.problems.images[id], missingFile{path, err})
			}
		}
	}
	return environment
}

func (w *pass) addSkyImage(sky *presentation.Sky) {
	air := &w.place.Atmosphere
	if w.problems.sky = nil; air.SkyImage == "" {
		return
	}
	path := string(air.SkyImage)
	image, err := w.assets.Image(path)
	if err == nil {
		err = imagefile.CheckRadiance(image.Encoded)
	}
	if err != nil {
		w.problems.sky = &missingFile{path, err}
		return
	}
	sky.Image, sky.ImageTurn, sky.ImageScale = presentation.Asset{Path: path, Hash: image.Hash}, float32(air.SkyTurn), float32(air.SkyBrightness)
}

func skyOf(a *world.Atmosphere) presentation.Sky {
	sky := presentation.Sky{
		SunElevation: float32(a.SunElevation), SunAzimuth: float32(a.SunAzimuth),
		SunColor: linear(a.SunColor, 1), SunIntensity: float32(a.SunIntensity), SunShadows: a.SunShadows,
		Ambient: float32(a.Ambient), Clouds: float32(a.Clouds), Fog: float32(a.Fog),
		Occlusion: float32(a.Occlusion), Bloom: float32(a.Bloom), Exposure: float32(a.Exposure), Grade: string(a.Grade),
		WindHeading: float32(a.WindHeading), WindStrength: float32(a.WindStrength), IndirectLight: a.IndirectLight, Adaptation: float32(a.Adaptation),
	}
	if a.FogColor != nil {
		sky.FogColor = new(linear(*a.FogColor, 1))
	}
	return sky
}

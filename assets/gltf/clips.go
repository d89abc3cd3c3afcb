package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

var (
	properties     = map[string]mesh.Property{"translation": mesh.Translation, "rotation": mesh.Rotation, "scale": mesh.Scale}
	interpolations = map[string]mesh.Interpolation{"STEP": mesh.Step, "CUBICSPLINE": mesh.Cubic}
)

func (r *reader) clips(nodes []mesh.Node) ([]mesh.Clip, error) {
	clips := make([]mesh.Clip, len(r.doc.Animations))
	taken := names{}
	for i, source := range r.doc.Animations {
		clip := &clips[i]
		clip.Name = taken.unique(cmp.Or(source.Name, fmt.Sprint("Clip ", i+1)))
		for _, link := range source.Channels {
			if _, moves := properties[link.Target.Path]; !moves || link.Target.Node == nil {
				continue
			}
			track, err := r.track(source, link, fmt.Sprint("animations.", i))
			if err != nil {
				return nil, err
			}
			if nodes[track.Node].Matrix != nil {
				r.warn("a node that is given as a matrix cannot be animated")
			}
			clip.Tracks = append(clip.Tracks, track)
			clip.Duration = max(clip.Duration, track.Times[len(track.Times)-1])
		}
	}
	return clips, nil
}

func (r *reader) track(source animation, link channel, path string) (mesh.Track, error) {
	keys, path, err := entry(source.Samplers, path+".samplers", link.Sampler)
	if err != nil {
		return mesh.Track{}, err
	}
	if _, _, err := entry(r.doc.Nodes, "nodes", *link.Target.Node); err != nil {
		return mesh.Track{}, err
	}
	track := mesh.Track{Node: r.order[*link.Target.Node], Property: properties[link.Target.Path], Interpolation: interpolations[keys.Interpolation]}
	valueType, perKey := "VEC3", 1
	if track.Property == mesh.Rotation {
		valueType = "VEC4"
	}
	if track.Interpolation == mesh.Cubic {
		perKey = 3
	}
	times, err := r.table(keys.Input, "SCALAR")
	if err != nil {
		return track, err
	}
	values, err := r.table(keys.Output, valueType)
	switch {
	case err != nil:
		return track, err
	case times.rows == 0 || values.rows != perKey*times.rows:
		return track, fault(path, "has %d times and %d values", times.rows, values.rows)
	case !slices.IsSorted(times.numbers):
		return track, fault(path, "its times do not increase")
	}
	if err := r.budget.keys.spend(values.rows); err != nil {
		return track, err
	}
	track.Times, track.Values = make([]float64, times.rows), make([]mgl64.Vec4, values.rows)
	widenInto(track.Times, times.numbers)
	for i := range track.Values {
		widenInto(track.Values[i][:], values.row(i))
	}
	return track, nil
}

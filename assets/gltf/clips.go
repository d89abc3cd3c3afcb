package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/assets/mesh"
)

var (
	properties     = map[string]mesh.Property{"translation": mesh.Translation, "rotation": mesh.Rotation, "scale": mesh.Scale, "weights": mesh.Weight}
	valueTypes     = [...]string{mesh.Translation: "VEC3", mesh.Rotation: "VEC4", mesh.Scale: "VEC3", mesh.Weight: "SCALAR"}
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
			tracks, err := r.tracks(source, link, nodes, fmt.Sprint("animations.", i))
			if err != nil {
				return nil, err
			}
			for _, track := range tracks {
				clip.Tracks = append(clip.Tracks, track)
				clip.Duration = max(clip.Duration, track.Times[len(track.Times)-1])
			}
		}
	}
	return clips, nil
}

// tracks returns a channel's track, or one for each morph target.
func (r *reader) tracks(source animation, link channel, nodes []mesh.Node, path string) ([]mesh.Track, error) {
	keys, path, err := entry(source.Samplers, path+".samplers", link.Sampler)
	if err != nil {
		return nil, err
	}
	if _, _, err := entry(r.doc.Nodes, "nodes", *link.Target.Node); err != nil {
		return nil, err
	}
	track := mesh.Track{Node: r.order[*link.Target.Node], Property: properties[link.Target.Path], Interpolation: interpolations[keys.Interpolation]}
	count, perKey := 1, 1
	if track.Property == mesh.Weight {
		count = len(nodes[track.Node].Weights)
	} else if nodes[track.Node].Matrix != nil {
		r.warn("a node that is given as a matrix cannot be animated")
	}
	if track.Interpolation == mesh.Cubic {
		perKey = 3
	}
	if count == 0 {
		return nil, nil
	}
	times, err := r.table(keys.Input, "SCALAR")
	if err != nil {
		return nil, err
	}
	values, err := r.table(keys.Output, valueTypes[track.Property])
	switch {
	case err != nil:
		return nil, err
	case track.Property == mesh.Weight && values.rows != count*perKey*times.rows:
		r.warn("%s is left out: it does not have a weight for each morph target", path)
		return nil, nil
	case times.rows == 0 || values.rows != count*perKey*times.rows:
		return nil, fault(path, "has %d times and %d values", times.rows, values.rows)
	case !slices.IsSorted(times.numbers):
		return nil, fault(path, "its times do not increase")
	}
	if err := r.budget.keys.spend(values.rows); err != nil {
		return nil, err
	}
	track.Times = make([]float64, times.rows)
	widenInto(track.Times, times.numbers)
	tracks := slices.Repeat([]mesh.Track{track}, count)
	for target := range tracks {
		own := make([]mgl64.Vec4, perKey*times.rows)
		for i := range own {
			widenInto(own[i][:], values.row(i*count+target))
		}
		tracks[target].Target, tracks[target].Values = target, own
	}
	return tracks, nil
}

package rig

import (
	"regexp"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/mesh"
)

// Gaits has the clip for each way of moving, or -1.
type Gaits [6]int

// The ways of moving, which index Gaits.
const (
	Idle = iota
	Walk
	Run
	Jump
	Fall
	Sit
)

// gaitWords has what a word in a clip's name begins with, the best first.
var gaitWords = [len(Gaits{})][]string{
	Idle: {"idle", "stand", "breath", "survey", "static"}, Walk: {"walk"}, Run: {"run", "jog", "sprint", "gallop"},
	Jump: {"jump"}, Fall: {"fall", "air"}, Sit: {"driv", "sit", "seat"},
}

var word = regexp.MustCompile(`\p{Lu}?\p{Ll}+|[\p{L}]+|\p{N}+`)

func wordsOf(name string) []string {
	// What comes before these is an armature's name, or a namespace.
	words := word.FindAllString(name[strings.LastIndexAny(name, ":|")+1:], -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

func (r *Rig) findGaits() (gaits Gaits) {
	for gait, stems := range gaitWords {
		gaits[gait] = -1
		for i := 0; i < len(stems) && gaits[gait] < 0; i++ {
			gaits[gait] = r.plainestWith(stems[i], gait)
		}
	}
	if gaits[Walk] < 0 && gaits[Run] < 0 && len(r.Clips) == 1 && gaits[Idle] < 0 && r.Speed(0) > 0 {
		gaits[Walk] = 0
	}
	return gaits
}

// plainestWith returns the clip with the fewest words among those that have one with a stem. So that "Falling Idle" is a
// fall and "Running Jump" a jump, a name counts for the last gait that it mentions.
func (r *Rig) plainestWith(stem string, gait int) int {
	best, fewest, later := -1, 0, slices.Concat(gaitWords[gait+1:]...)
	for i, clip := range r.Clips {
		words := wordsOf(strings.ReplaceAll(clip.Name, "|", " "))
		has := func(stem string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, stem) })
		}
		if has(stem) && !slices.ContainsFunc(later, has) && (best < 0 || len(words) < fewest) {
			best, fewest = i, len(words)
		}
	}
	return best
}

// Clip returns the index of a clip, or -1.
func (r *Rig) Clip(name string) int {
	return slices.IndexFunc(r.Clips, func(clip mesh.Clip) bool { return clip.Name == name })
}

// ClipNames lists the clips.
func (r *Rig) ClipNames() (names []string) {
	for _, clip := range r.Clips {
		names = append(names, clip.Name)
	}
	return names
}

// BoneNames lists the nodes that carry parts, parents first.
func (r *Rig) BoneNames() (names []string) {
	for _, bone := range r.bones() {
		if name := r.Nodes[bone].Name; name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// boneKey is what two spellings of a bone have in common, such as "mixamorig:LeftHand" and "left_hand".
func boneKey(name string) string {
	key := strings.Join(wordsOf(name), "")
	if rest, prefixed := strings.CutPrefix(key, "mixamorig"); prefixed {
		return strings.TrimLeft(rest, "0123456789")
	}
	return key
}

// Bone returns the node with a name, or else with another spelling of it, or -1.
func (r *Rig) Bone(name string) int {
	if exact := slices.IndexFunc(r.Nodes, func(node mesh.Node) bool { return node.Name == name }); exact >= 0 || name == "" {
		return exact
	}
	if key := boneKey(name); key != "" {
		return slices.Index(r.keys(), key)
	}
	return -1
}

func (r *Rig) boneKeys() (keys []string) {
	for _, node := range r.Nodes {
		keys = append(keys, boneKey(node.Name))
	}
	return keys
}

// The masks that need no bone's name.
const (
	UpperBody = "upper"
	LowerBody = "lower"
)

// Mask returns a layer's mask for a bone's name, UpperBody, LowerBody, or "" for the whole body.
func (r *Rig) Mask(name string) (mask int, known bool) {
	if name == "" {
		return 0, true
	}
	if name != UpperBody && name != LowerBody {
		return r.Bone(name) + 1, r.Bone(name) >= 0
	}
	mask = r.waist() + 1
	if name == LowerBody {
		mask = -mask
	}
	return mask, mask != 0
}

// findWaist returns the first bone of the spine that carries no legs, or -1.
func (r *Rig) findWaist() int {
	keys := r.keys()
	named := func(node int, parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(keys[node], part) })
	}
	for node, span := range r.spans {
		if !named(node, "spine", "chest", "torso") {
			continue
		}
		legs := false
		for other, own := range r.spans {
			legs = legs || own.First > span.First && own.First < span.End && named(other, "leg", "thigh")
		}
		if !legs {
			return node
		}
	}
	return -1
}

package main

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/alecthomas/kong"

	"github.com/atelier/atelier/content/pack"
)

const (
	triangle = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "skin.png"}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [0, 0, 0]}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "statue.bin", "byteLength": 36}]}`
	labelled = `{"format": 2, "nodes": [{"id": "uv", "op": "input", "source": "uv"}, {"id": "label", "op": "image", "a": "uv", "path": "label.png"},
		{"id": "half", "op": "constant", "value": 0.5}], "outputs": {"color": "label", "roughness": "half", "metalness": "half", "emission": "uv"}}`
	// The assets are in a place that no command draws.
	twoPlaces = `{"format": 1, "places": [{"id": "yard"},
		{"id": "attic", "surfaceGraphs": {"paint": ` + labelled + `}, "objects": [{"id": "statue", "model": "models/statue.gltf"}]}]}`
)

func project(t *testing.T) fs.FS {
	var pixel bytes.Buffer
	if err := png.Encode(&pixel, image.NewNRGBA(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"yard.world.json": twoPlaces, "paint.recipe.json": labelled, "walk.drill.json": `{"format": 1, "world": "yard.world.json", "ticks": 1}`,
		"bench.arrangement.json": `{"format": 1, "objects": [{"id": "seat"}]}`, "cut.world.json": `{"format": 1, "places": [{"i`,
		"misnamed.txt": "// Mine.\n" + `{"format": 1 "places": []}`, "wide.txt": "\xff\xfe" + strings.Join(strings.Split(labelled, ""), "\x00") + "\x00",
		"models/statue.gltf": triangle, "models/statue.bin": string(make([]byte, 36)), "models/skin.png": pixel.String(), "label.png": pixel.String(),
		"chain.pem": "chain", "key.pem": "key", "nats.creds": "secret", "relay/relay.pem": "own key", "relay/jetstream/1.blk": "rooms",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

var (
	authoredFiles = []string{"yard.world.json", "paint.recipe.json", "walk.drill.json", "bench.arrangement.json", "cut.world.json", "misnamed.txt", "wide.txt"}
	modelFiles    = []string{"models/statue.gltf", "models/statue.bin", "models/skin.png"}
	assetFiles    = append([]string{"label.png"}, modelFiles...)
	relayFiles    = []string{"nats.creds", "relay/relay.pem", "relay/jetstream/1.blk"}
)

const relayFlags = " --store relay --nats nats://127.0.0.1:1 --nats-creds nats.creds"

type outputFlag struct {
	command, arguments, flag string
	// inside is one of the files, when the flag names a folder.
	inside string
	inputs []string
}

// outputs has a row for each flag that names an output.
var outputs = []outputFlag{
	{"export", "yard.world.json", "output", "", assetFiles},
	{"render", "yard.world.json", "output", "", assetFiles},
	{"bench frame", "yard.world.json", "output", "", assetFiles},
	{"recipe preview", "paint.recipe.json", "output", "", []string{"label.png"}},
	{"recipe bake", "paint.recipe.json --mesh models/statue.gltf", "output", "color.png", assetFiles},
	{"recipe bake", "paint.recipe.json --mesh models/statue.gltf", "output", "material.glb", assetFiles},
	{"demo", "", "output", "garden.world.json", nil},
	{"drill", "walk.drill.json", "junit", "", assetFiles},
	{"drill", "walk.drill.json", "capsule", "", assetFiles},
	{"drill", "walk.drill.json", "audio", "", assetFiles},
	{"pack", "yard.world.json", "output", "game.tar.gz", assetFiles},
	{"room serve", "yard.world.json --tls-cert chain.pem --tls-key key.pem" + relayFlags, "invitations", "", slices.Concat(assetFiles, relayFiles, []string{"chain.pem", "key.pem"})},
	{"room invite", "main" + relayFlags, "invitations", "", relayFiles},
	{"room revoke", "main" + relayFlags, "invitations", "", relayFiles},
}

// routes are the ways of naming a file. Each returns the path to write to, given a free one.
var routes = map[string]func(victim, free string) (string, error){
	"its name":      func(victim, _ string) (string, error) { return victim, nil },
	"a detour":      func(victim, _ string) (string, error) { return "./models/../" + victim, nil },
	"a linked root": func(victim, _ string) (string, error) { return "out/root/" + victim, os.Symlink("..", "out/root") },
	"a link":        func(victim, free string) (string, error) { return free, os.Symlink("../"+victim, free) },
	"a hard link":   func(victim, free string) (string, error) { return free, os.Link(victim, free) },
}

func atelier(arguments ...string) (status int, messages string) {
	var out, said bytes.Buffer
	return run(arguments, &console{out: &out, messages: &said}), said.String()
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func TestNoOutputReplacesAnAuthoredFileOrAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.CopyFS(".", project(t)))
	for _, o := range outputs {
		for _, victim := range slices.Concat(authoredFiles, o.inputs) {
			for route := range routes {
				o.wantRefused(t, victim, route)
			}
		}
	}
}

func (o outputFlag) wantRefused(t *testing.T, victim, route string) {
	must(t, os.RemoveAll("out"), os.Mkdir("out", 0o777))
	free, before := filepath.Join("out", cmp.Or(o.inside, "file")), contents(t, victim)
	path, err := routes[route](victim, free)
	must(t, err)
	named := path
	if o.inside != "" {
		if named = "out"; path != free {
			return // Only a link gives the victim the name that the command writes.
		}
		if folder, isArchive := strings.CutSuffix(free, pack.ArchiveExtension); isArchive {
			named = folder
		}
	}
	status, said := atelier(append(strings.Fields(o.command+" "+o.arguments), "--"+o.flag, named)...)
	// Nothing records the other names of a hard link, unless the command was given one of them.
	namesVictim := strings.Contains(said, victim) || route == "a hard link" && slices.Contains(authoredFiles, victim)
	if status != exitRefused || !strings.Contains(said, "writing "+path+" would replace") || !namesVictim || contents(t, victim) != before {
		t.Errorf("%s --%s, reaching %s by %s: exit %d, %s", o.command, o.flag, victim, route, status, said)
	}
}

func TestEveryFlagThatWritesIsTried(t *testing.T) {
	writes := regexp.MustCompile(`^(Write|Save) |to write`)
	must(t, kong.Visit(kong.Must(&commandLine{}, kong.Vars{"version": ""}).Model.Node, func(node kong.Visitable, next kong.Next) error {
		if command, is := node.(*kong.Node); is {
			for _, flag := range command.Flags {
				tried := slices.ContainsFunc(outputs, func(o outputFlag) bool { return o.command == command.Path() && o.flag == flag.Name })
				if wanted := flag.Name == "output" || writes.MatchString(flag.Help); wanted != tried {
					t.Errorf("%s --%s: writes a file: %t, has a row in outputs: %t", command.Path(), flag.Name, wanted, tried)
				}
			}
		}
		return next(nil)
	}))
}

func TestAnEarlierOutputIsReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.CopyFS(".", project(t)))
	for _, line := range []string{"export yard.world.json -o yard.glb", "recipe bake paint.recipe.json --size 4 -o ."} {
		for range 2 {
			if status, said := atelier(strings.Fields(line)...); status != exitDone {
				t.Errorf("%s: %s", line, said)
			}
		}
	}
}

func TestAFileNamedThroughALinkFindsItsNeighbours(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.CopyFS("real", project(t)))
	for _, name := range []string{"yard.world.json", "paint.recipe.json", "walk.drill.json"} {
		must(t, os.Symlink("real/"+name, name))
	}
	for _, line := range []string{
		"validate yard.world.json paint.recipe.json walk.drill.json", "export yard.world.json --place attic -o yard.glb",
		"recipe eval paint.recipe.json", "recipe bake paint.recipe.json --size 4 -o maps",
	} {
		if status, said := atelier(strings.Fields(line)...); status != exitDone {
			t.Errorf("%s: %s", line, said)
		}
	}
}

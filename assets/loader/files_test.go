package loader

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/atelier/atelier/assets/gltf"
)

const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393\nsize 12345\n"

var (
	corners, _ = binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	secret     = []byte("TOKEN=" + strings.Repeat("a", 30))
)

// triangle returns a glTF file with one primitive for each image.
func triangle(buffer string, images ...string) []byte {
	each := func(format string) string {
		var entries []string
		for i, uri := range images {
			entries = append(entries, strings.NewReplacer("INDEX", fmt.Sprint(i), "URI", uri).Replace(format))
		}
		return strings.Join(entries, ",")
	}
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [%s]}],
		"materials": [%s], "textures": [%s], "images": [%s], "buffers": [{"uri": "%s", "byteLength": 36}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}]}`,
		each(`{"attributes": {"POSITION": 0}, "material": INDEX}`), each(`{"pbrMetallicRoughness": {"baseColorTexture": {"index": INDEX}}}`),
		each(`{"source": INDEX}`), each(`{"uri": "URI"}`), buffer)
}

func blankPNG(t *testing.T, side int) []byte {
	t.Helper()
	var file bytes.Buffer
	check(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, side, side))))
	return file.Bytes()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderOf(t *testing.T, files map[string][]byte) string {
	t.Helper()
	folder := t.TempDir()
	for name, data := range files {
		put(t, folder, name, data)
	}
	return folder
}

func expectFiles(t *testing.T, assets *Library, asset string, want ...string) {
	t.Helper()
	if got := assets.Files(asset); !slices.Equal(got, want) {
		t.Errorf("%s has the files %q, want %q; warnings: %q", asset, got, want, assets.Warnings(asset))
	}
}

func TestOnlyWhatLoadsIsCopiedWithAnAsset(t *testing.T) {
	picture := blankPNG(t, 2)
	folder := folderOf(t, map[string][]byte{
		".env": secret, "notes.txt": secret, ".keys/key.bin": secret, "models/text.png": secret, "models/text.glb": secret,
		"models/a.bin": corners, "models/a.png": picture, "models/head.png": slices.Concat(picture[:33], secret),
		"models/images.gltf": triangle("a.bin", "../.env", "a.png", "text.png", "head.png", "../notes.txt", "gone.png"),
		"models/env.gltf":    triangle("../.env", "a.png"),
		"models/notes.gltf":  triangle("../notes.txt", "a.png"),
		"models/key.gltf":    triangle("../.keys/key.bin", "a.png"),
		"models/link.gltf":   triangle("link.bin", "a.png"),
		"models/vault.gltf":  triangle("../vault.db", "a.png"), "vault.db": slices.Concat(corners, secret),
	})
	check(t, os.Symlink("../.env", filepath.Join(folder, "models/link.bin")))
	assets := New(folder)
	expectFiles(t, assets, "models/images.gltf", "models/images.gltf", "models/a.bin", "models/a.png")
	expectFiles(t, assets, "models/a.png", "models/a.png")
	for _, asset := range []string{".env", "models/text.png", "models/text.glb", "models/gone.glb"} {
		expectFiles(t, assets, asset)
	}
	for _, asset := range []string{"models/env.gltf", "models/notes.gltf", "models/key.gltf", "models/link.gltf", "models/vault.gltf"} {
		expectFiles(t, assets, asset)
		if _, err := Inspect(filepath.Join(folder, asset)); err == nil || !strings.Contains(err.Error(), "buffers.0") {
			t.Errorf("importing %s: %v", asset, err)
		}
	}
	if !slices.Contains(assets.Dependencies("models/images.gltf"), "models/gone.png") {
		t.Error("the missing texture's return would go unseen")
	}

	world := t.TempDir()
	copied, err := inspect(t, filepath.Join(folder, "models/images.gltf")).CopyInto(world)
	check(t, err)
	if names, _ := fs.Glob(os.DirFS(world), "models/*/*"); !slices.Equal(names, []string{"models/images/a.bin", "models/images/a.png", copied}) {
		t.Errorf("an import copied %q", names)
	}
	_, original, _ := assets.Model("models/images.gltf")
	if _, hash, _ := New(world).Model(copied); hash != original {
		t.Error("the copy's hash differs, so a replay would take it for another model")
	}
}

func TestABufferMayHaveAnyName(t *testing.T) {
	for name, data := range map[string][]byte{
		"scene.dat": corners, "buffer0": corners, "padded.raw": slices.Concat(corners, []byte{0, 0}), "long.bin": slices.Concat(corners, corners),
	} {
		folder := folderOf(t, map[string][]byte{"m/a.gltf": triangle(name, "a.png"), "m/" + name: data})
		expectFiles(t, New(folder), "m/a.gltf", "m/a.gltf", "m/"+name)
		world := t.TempDir()
		copied, err := inspect(t, filepath.Join(folder, "m/a.gltf")).CopyInto(world)
		check(t, err)
		expectFiles(t, New(world), copied, copied, "models/a/"+name)
	}
}

func TestAMissingFileOrAnLFSPointerIsNamed(t *testing.T) {
	for cause, content := range map[string][]byte{"no such file": nil, "it is a Git LFS pointer": []byte(lfsPointer)} {
		folder := folderOf(t, map[string][]byte{"a.bin": corners, "buffer.gltf": triangle("b.bin", "b.png"), "image.gltf": triangle("a.bin", "b.png")})
		for _, name := range []string{"b.glb", "b.bin", "b.png"} {
			if content != nil {
				put(t, folder, name, content)
			}
		}
		assets := New(folder)
		_, _, ofModel := assets.Model("b.glb")
		_, _, ofBuffer := assets.Model("buffer.gltf")
		_, ofImage := assets.Image("b.png")
		for _, c := range [][2]any{{"b.glb", ofModel}, {"b.bin", ofBuffer}, {"b.png", ofImage}, {"b.png", assets.LostTextures("image.gltf")}} {
			if want := fmt.Sprint(c[0], ": ", cause); !strings.Contains(fmt.Sprint(c[1]), want) {
				t.Errorf("want %q, got %v", want, c[1])
			}
		}
	}
}

func TestARetryReplacesOnlyWhatHasImproved(t *testing.T) {
	folder := folderOf(t, map[string][]byte{"a.gltf": triangle("a.bin", "a.png"), "good.glb": pillar(t, 2)})
	assets := New(folder)
	expectFiles(t, assets, "good.glb", "good.glb")
	expectFiles(t, assets, "a.gltf")
	retry := func(stillFailed bool, want ...string) {
		t.Helper()
		if got := assets.Retry(); !slices.Equal(got, want) || assets.Failed() != stillFailed {
			t.Errorf("a retry improved %q, want %q; failures are left: %v", got, want, assets.Failed())
		}
	}
	retry(true)
	put(t, folder, "a.bin", corners)
	retry(true, "a.gltf")
	retry(true)
	put(t, folder, "a.png", blankPNG(t, 1))
	retry(false, "a.gltf")
	expectFiles(t, assets, "a.gltf", "a.gltf", "a.bin", "a.png")
}

func TestANearMatchOfAFileNameOpens(t *testing.T) {
	for uri, name := range map[string]string{
		"TEXTURES/Wood.PNG": "textures/wood.png", "caf\u00e9.png": "cafe\u0301.png", "Cafe%CC%81.png": "caf\u00e9.png",
		"my%20wood.png": "my%20wood.png", "my wood.png": "My%20Wood.png", "100%.png": "100%.png", "12:30.png": "12:30.png",
	} {
		folder := folderOf(t, map[string][]byte{"m/a.gltf": triangle("A.BIN", uri), "m/a.bin": corners, "m/Textures/other": nil, "m/" + name: blankPNG(t, 1)})
		expectFiles(t, New(folder), "m/a.gltf", "m/a.gltf", "m/a.bin", "m/"+name)
		world := t.TempDir()
		copied, err := inspect(t, filepath.Join(folder, "m/a.gltf")).CopyInto(world)
		check(t, err)
		expectFiles(t, New(world), copied, copied, "models/a/a.bin", "models/a/"+name)
	}
	assets := New(folderOf(t, map[string][]byte{
		"unsure.gltf": triangle("A.BIN", "a.png"), "exact.gltf": triangle("A.bin", "a.png"), "a.bin": corners, "A.bin": corners,
	}))
	expectFiles(t, assets, "exact.gltf", "exact.gltf", "A.bin")
	if _, _, err := assets.Model("unsure.gltf"); !strings.Contains(fmt.Sprint(err), "could mean A.bin or a.bin") {
		t.Errorf("got %v", err)
	}
}

func TestALinkThatStaysInsideTheFolderIsFollowed(t *testing.T) {
	folder := folderOf(t, map[string][]byte{"store/a.glb": pillar(t, 2)})
	entrance := filepath.Join(t.TempDir(), "entrance")
	check(t, os.Symlink(folder, entrance))
	for link, target := range map[string]string{
		"relative.glb": "store/a.glb", "absolute.glb": filepath.Join(folder, "store/a.glb"), "models": filepath.Join(entrance, "store"),
		"round.glb": "../" + filepath.Base(folder) + "/store/a.glb",
	} {
		check(t, os.Symlink(target, filepath.Join(folder, link)))
	}
	assets, links := New(entrance), []string{"absolute.glb", "models/a.glb", "relative.glb", "round.glb"}
	for _, link := range links {
		expectFiles(t, assets, link, link)
	}
	if dropped := assets.Forget("store/a.glb"); !slices.Equal(dropped, links) {
		t.Errorf("a change to the target reloads %q", dropped)
	}
}

func TestNamesThatAreNotUTF8AreImported(t *testing.T) {
	source := filepath.Join(folderOf(t, map[string][]byte{
		"S\xe4ule/S\xe4ule.gltf": triangle("A.bin", "../t/a.png"), "S\xe4ule/a.bin": corners, "t/a.png": blankPNG(t, 1), "S\xe4ule/\xe4.png": blankPNG(t, 1),
	}), "S\xe4ule")
	world := filepath.Join(t.TempDir(), "W\xe4lt")
	model, err := inspect(t, filepath.Join(source, "S\xe4ule.gltf")).CopyInto(world)
	check(t, err)
	expectFiles(t, New(world), model, "models/S_ule/S_ule/S_ule.gltf", "models/S_ule/S_ule/a.bin", "models/S_ule/t/a.png")
	picture, err := ImportImage(filepath.Join(source, "\xe4.png"), world)
	check(t, err)
	expectFiles(t, New(world), picture, "images/_.png")
}

func TestLargeTexturesLoadWithoutBeingDecoded(t *testing.T) {
	maps := func(count int) []byte { return triangle("a.bin", slices.Repeat([]string{"4k.png"}, count)...) }
	folder := folderOf(t, map[string][]byte{"a.bin": corners, "4k.png": blankPNG(t, 4096), "18.gltf": maps(18), "33.gltf": maps(33), "257.gltf": maps(257)})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	assets := New(folder)
	model, _, err := assets.Model("18.gltf")
	check(t, err)
	if size := model.Parts[17].Material.ColorMap.Image.Size(); size != image.Pt(4096, 4096) {
		t.Errorf("the last map measures %v", size)
	}
	_, err = assets.Image("4k.png")
	check(t, err)
	inspect(t, filepath.Join(folder, "18.gltf"))
	_, _, tooMany := assets.Model("257.gltf")
	_, tooManyToDecode := gltf.Read(Dir(folder), "33.gltf")
	for _, err := range []error{tooMany, tooManyToDecode} {
		if !strings.Contains(fmt.Sprint(err), "texture pixels") {
			t.Errorf("got %v", err)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc >= 4096*4096*2 {
		t.Errorf("%d MiB were allocated, half of one map's pixels or more", (after.TotalAlloc-before.TotalAlloc)>>20)
	}
	if small, err := assets.Thumbnail("4k.png"); err != nil || small.Rect.Dx() != thumbnailSide {
		t.Errorf("the thumbnail is not reduced: %v", err)
	}
}

func TestOnlyRecipesObeyAPhotosOrientation(t *testing.T) {
	var file bytes.Buffer
	check(t, jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 2)), nil))
	const quarterTurn = "\xff\xd8\xff\xe1\x00\x1eExif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	assets := New(folderOf(t, map[string][]byte{"a.gltf": triangle("a.bin", "a.jpg"), "a.bin": corners, "a.jpg": append([]byte(quarterTurn), file.Bytes()[2:]...)}))
	inRecipe, err := assets.Pixels("a.jpg")
	check(t, err)
	model, _, err := assets.Model("a.gltf")
	check(t, err)
	inModel, err := model.Parts[0].Material.ColorMap.Image.Decode()
	check(t, err)
	if inRecipe.Rect.Size() != image.Pt(2, 4) || inModel.Rect.Size() != image.Pt(4, 2) {
		t.Errorf("%v in a recipe and %v in a model", inRecipe.Rect, inModel.Rect)
	}
}

func TestA16BitPNGsAlphaLeavesItsColourAlone(t *testing.T) {
	model, _, err := New("testdata").Model("png16-opaque-alpha.glb")
	check(t, err)
	var colors []color.NRGBA
	for _, part := range model.Parts {
		pixels, err := part.Material.ColorMap.Image.Decode()
		check(t, err)
		colors = append(colors, pixels.NRGBAAt(0, 0))
	}
	if len(colors) != 2 || colors[0] != colors[1] || colors[0].R < 128 {
		t.Errorf("the squares are %v, not both red", colors)
	}
}
